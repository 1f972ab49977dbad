// cuBLAS's product, if this machine has it. It is loaded by hand, being far too large to bring.
#pragma once

#include "bench/gpu/work.h"

bool cublas_is_present(void);
cudaError_t cublas_product(const Work *work);
