#pragma once

#include "recorder/record.h"

#ifdef __cplusplus
extern "C" {
#endif

// Like CUDA_KERNELS, for T = int and the operator add.
extern const KernelEntry PLAIN_KERNELS[];
// The same, skipping the __syncthreads() on the line that the symbol, an int, holds.
extern const KernelEntry DROPPABLE_KERNELS[];
const void *droppable_line_symbol(void);

#ifdef __cplusplus
}
#endif
