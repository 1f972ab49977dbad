#pragma once

#include "recorder/record.h"

#ifdef __cplusplus
extern "C" {
#endif

// Like CUDA_KERNELS, for T = int and the operator add.
extern const KernelEntry PLAIN_KERNELS[];

#ifdef __cplusplus
}
#endif
