// The rungs between the catalog's kernels and the tuned
// ones. Each adds one idea. They are timed, not drawn.
#pragma once

#include "tuned/tuned.h"

#ifdef __cplusplus
extern "C" {
#endif

cudaError_t histogram_coarse(const unsigned char *in,
                             unsigned *bins, int n,
                             int multiprocessors);
// `memory` holds 3n keys.
cudaError_t sort_by_bit(const unsigned *in,
                        unsigned *out, int n,
                        void *memory,
                        TunedScratch *scratch);
cudaError_t sort_by_digit(const unsigned *in,
                          unsigned *out, int n,
                          void *memory,
                          TunedScratch *scratch);
cudaError_t product_patches(const float *a,
                            const float *b, float *c,
                            int rows, int inner,
                            int columns);

#ifdef __cplusplus
}
#endif
