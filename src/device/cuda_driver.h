// NVIDIA's driver, loaded when it is first wanted. So the program starts without one, and needs no
// CUDA Toolkit to use a GPU, on any system.
#pragma once

#include <stddef.h>

#include "base/error.h"

// Numbers from cuda.h.
enum {
  CUDA_NO_DEVICE = 100,
  CUDA_NOT_READY = 600,
  CUDA_HOST_MAPPED = 2,
  CUDA_DYNAMIC_SHARED_BYTES = 8,  // An attribute of a function; the rest are of a device.
  CUDA_MULTIPROCESSORS = 16,
  CUDA_L2_BYTES = 38,
  CUDA_MAJOR = 75,
  CUDA_MINOR = 76,
};

// Handles and device addresses are all `void *` here.
#define CUDA_SHAPE unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned
#define CUDA_FUNCTIONS(X)                                                      \
  X(cuInit, (unsigned))                                                        \
  X(cuDriverGetVersion, (int *))                                               \
  X(cuGetErrorName, (int, const char **))                                      \
  X(cuGetErrorString, (int, const char **))                                    \
  X(cuDeviceGet, (int *, int))                                                 \
  X(cuDeviceGetName, (char *, int, int))                                       \
  X(cuDeviceGetAttribute, (int *, int, int))                                   \
  X(cuDeviceTotalMem_v2, (size_t *, int))                                      \
  X(cuDevicePrimaryCtxRetain, (void **, int))                                  \
  X(cuCtxSetCurrent, (void *))                                                 \
  X(cuCtxSynchronize, (void))                                                  \
  X(cuStreamQuery, (void *))                                                   \
  X(cuModuleLoadData, (void **, const void *))                                 \
  X(cuModuleGetFunction, (void **, void *, const char *))                      \
  X(cuModuleGetGlobal_v2, (void **, size_t *, void *, const char *))           \
  X(cuFuncSetAttribute, (void *, int, int))                                    \
  X(cuOccupancyMaxActiveBlocksPerMultiprocessor, (int *, void *, int, size_t)) \
  X(cuMemGetInfo_v2, (size_t *, size_t *))                                     \
  X(cuMemAlloc_v2, (void **, size_t))                                          \
  X(cuMemFree_v2, (void *))                                                    \
  X(cuMemHostAlloc, (void **, size_t, unsigned))                               \
  X(cuMemHostGetDevicePointer_v2, (void **, void *, unsigned))                 \
  X(cuMemFreeHost, (void *))                                                   \
  X(cuMemsetD8Async, (void *, unsigned char, size_t, void *))                  \
  X(cuMemcpyHtoD_v2, (void *, const void *, size_t))                           \
  X(cuMemcpyDtoH_v2, (void *, const void *, size_t))                           \
  X(cuMemcpyDtoDAsync_v2, (void *, const void *, size_t, void *))              \
  X(cuLaunchKernel, (void *, CUDA_SHAPE, void *, void *const *, void **))      \
  X(cuLaunchCooperativeKernel, (void *, CUDA_SHAPE, void *, void *const *))    \
  X(cuEventCreate, (void **, unsigned))                                        \
  X(cuEventDestroy_v2, (void *))                                               \
  X(cuEventRecord, (void *, void *))                                           \
  X(cuEventQuery, (void *))                                                    \
  X(cuEventSynchronize, (void *))                                              \
  X(cuEventElapsedTime, (float *, void *, void *))

// NOLINTNEXTLINE(bugprone-macro-parentheses): these are parts of a declaration.
#define CUDA_DECLARE(name, parameters) int(*name) parameters;

typedef struct {
  CUDA_FUNCTIONS(CUDA_DECLARE)
  int version;  // 13000 is CUDA 13.0.
  int device;   // The first GPU.
} CudaDriver;

// NULL if there is no driver, or no GPU. It is looked for once.
const CudaDriver *cuda_driver(Error *error);
// Gives this thread the GPU's primary context, which NVIDIA's runtime also uses.
bool cuda_enter(Error *error);
bool cuda_succeeded(int status, const char *what, Error *error);

#define CUDA_CALL(error, function, ...) \
  (cuda_enter(error) && cuda_succeeded(cuda_driver(error)->function(__VA_ARGS__), #function, error))

// Queued on the default stream, as launches are.
bool cuda_fill(void *memory, unsigned char byte, size_t size, Error *error);
void cuda_free(void *memory);  // It may be NULL.
