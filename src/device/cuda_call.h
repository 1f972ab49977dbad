// Checking a call to the CUDA runtime.
#pragma once

#include <cuda_runtime_api.h>
#include <stdio.h>

#include "base/error.h"

static inline bool cuda_succeeded(cudaError_t status, const char *what, Error *error) {
  return status == cudaSuccess ||
         error_set(error, ERROR_MACHINE, "CUDA failed in %s: %s", what, cudaGetErrorString(status));
}

// Freeing fails only after a fault that has already been reported, so it is only logged.
static inline void cuda_check_freed(cudaError_t status) {
  if (status != cudaSuccess)
    fprintf(stderr, "upsweep: CUDA could not free memory: %s\n", cudaGetErrorString(status));
}

#define CUDA_CALL(error, function, ...) cuda_succeeded(function(__VA_ARGS__), #function, error)
