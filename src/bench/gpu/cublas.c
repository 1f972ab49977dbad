#include "bench/gpu/cublas.h"

#include <stdio.h>

#include "base/platform/library.h"

typedef int (*Create)(void **handle);
typedef int (*Sgemm)(void *handle, int turn_a, int turn_b, int m, int n, int k, const float *alpha,
                     const void *a, int a_step, const void *b, int b_step, const float *beta,
                     void *c, int c_step);

static void *handle;
static Sgemm sgemm;

bool cublas_is_present(void) {
  char library[32];
  snprintf(library, sizeof library, "libcublas.so.%d", CUDART_VERSION / 1000);
  Create create = (Create)library_function(library, "cublasCreate_v2", &(Error){0});
  sgemm = (Sgemm)library_function(library, "cublasSgemm_v2", &(Error){0});
  return create && sgemm && (handle || create(&handle) == 0);
}

// cuBLAS stores by columns, so our A × B is its B × A. By default it uses no tensor cores for this.
cudaError_t cublas_product(const Work *work) {
  const float one = 1, zero = 0;
  int side = work->columns;
  return sgemm(handle, 0, 0, side, work->rows, side, &one, work->with, side, work->in, side, &zero,
               work->out, side)
             ? cudaErrorUnknown
             : cudaSuccess;
}
