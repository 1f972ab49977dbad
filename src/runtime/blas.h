// cuBLAS's matrix product, which programs use as a yardstick. It is worked out by the host's CPU,
// and is one step.
#pragma once

void blas_reset(void);
