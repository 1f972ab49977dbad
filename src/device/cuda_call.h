// Checking a call to the CUDA runtime.
#pragma once

#include <cuda_runtime_api.h>

#include "base/error.h"

static inline bool cuda_succeeded(cudaError_t status, const char *what, Error *error) {
  return status == cudaSuccess ||
         error_set(error, ERROR_MACHINE, "CUDA failed in %s: %s", what, cudaGetErrorString(status));
}

#define CUDA_CALL(error, function, ...) cuda_succeeded(function(__VA_ARGS__), #function, error)
