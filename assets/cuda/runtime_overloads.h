// The forms that the runtime's calls take in C++.
#pragma once

#include "cuda_runtime_api.h"

template <class T>
cudaError_t cudaMalloc(T **memory, size_t size) {
  return cudaMalloc((void **)memory, size);
}

template <class T>
cudaError_t cudaMallocAsync(T **memory, size_t size, cudaStream_t stream) {
  return cudaMallocAsync((void **)memory, size, stream);
}

template <class T>
cudaError_t cudaMallocPitch(T **memory, size_t *pitch, size_t width, size_t height) {
  return cudaMallocPitch((void **)memory, pitch, width, height);
}

template <class T>
cudaError_t cudaMallocManaged(T **memory, size_t size, unsigned flags = cudaMemAttachGlobal) {
  return cudaMallocManaged((void **)memory, size, flags);
}

template <class T>
cudaError_t cudaHostAlloc(T **memory, size_t size, unsigned flags) {
  return cudaHostAlloc((void **)memory, size, flags);
}

template <class T>
cudaError_t cudaMallocHost(T **memory, size_t size, unsigned flags = 0) {
  return cudaHostAlloc((void **)memory, size, flags);
}

template <class T>
cudaError_t cudaHostGetDevicePointer(T **device, void *host, unsigned flags) {
  return cudaHostGetDevicePointer((void **)device, host, flags);
}

template <class T>
cudaError_t cudaMemcpyToSymbol(const T &symbol, const void *from, size_t size, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return cudaMemcpyToSymbol((const void *)&symbol, from, size, offset, kind);
}

template <class T>
cudaError_t cudaMemcpyFromSymbol(void *to, const T &symbol, size_t size, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return cudaMemcpyFromSymbol(to, (const void *)&symbol, size, offset, kind);
}

template <class T>
cudaError_t cudaMemcpyToSymbolAsync(const T &symbol, const void *from, size_t size,
                                    size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                    cudaStream_t stream = 0) {
  return cudaMemcpyToSymbolAsync((const void *)&symbol, from, size, offset, kind, stream);
}

template <class T>
cudaError_t cudaMemcpyFromSymbolAsync(void *to, const T &symbol, size_t size, size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                      cudaStream_t stream = 0) {
  return cudaMemcpyFromSymbolAsync(to, (const void *)&symbol, size, offset, kind, stream);
}

template <class T>
cudaError_t cudaGetSymbolAddress(void **address, const T &symbol) {
  return cudaGetSymbolAddress(address, (const void *)&symbol);
}

template <class T>
cudaError_t cudaGetSymbolSize(size_t *size, const T &symbol) {
  return cudaGetSymbolSize(size, (const void *)&symbol);
}

inline cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags) {
  return cudaEventCreateWithFlags(event, flags);
}

// Before CUDA 13, these two took a device's number.
inline cudaMemLocation __upsweep_location(int device) {
  if (device == cudaCpuDeviceId) return {cudaMemLocationTypeHost, 0};
  return {cudaMemLocationTypeDevice, device};
}

inline cudaError_t cudaMemPrefetchAsync(const void *memory, size_t size, int device,
                                        cudaStream_t stream = 0) {
  return cudaMemPrefetchAsync(memory, size, __upsweep_location(device), 0, stream);
}

inline cudaError_t cudaMemAdvise(const void *memory, size_t size, cudaMemoryAdvise advice,
                                 int device) {
  return cudaMemAdvise(memory, size, advice, __upsweep_location(device));
}

template <class T>
cudaError_t cudaLaunchKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t shared_bytes = 0, cudaStream_t stream = 0) {
  return cudaLaunchKernel((const void *)kernel, grid, block, arguments, shared_bytes, stream);
}

template <class T>
cudaError_t cudaLaunchCooperativeKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t shared_bytes = 0, cudaStream_t stream = 0) {
  return cudaLaunchCooperativeKernel((const void *)kernel, grid, block, arguments, shared_bytes,
                                     stream);
}

template <class T>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, T *kernel) {
  return cudaFuncGetAttributes(attributes, (const void *)kernel);
}

template <class T>
cudaError_t cudaFuncSetAttribute(T *kernel, cudaFuncAttribute attribute, int value) {
  return cudaFuncSetAttribute((const void *)kernel, attribute, value);
}

template <class T>
cudaError_t cudaFuncSetCacheConfig(T *kernel, cudaFuncCache choice) {
  return cudaFuncSetCacheConfig((const void *)kernel, choice);
}

template <class T>
cudaError_t cudaFuncSetSharedMemConfig(T *kernel, cudaSharedMemConfig choice) {
  return cudaFuncSetSharedMemConfig((const void *)kernel, choice);
}

template <class T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, T *kernel, int threads,
                                                          size_t shared_bytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, (const void *)kernel,
                                                                threads, shared_bytes, 0);
}

// The largest of the block sizes that keep the most threads on a multiprocessor.
template <class T, class Function>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *grid, int *block, T *kernel,
                                                           Function shared_bytes_for,
                                                           int most_threads = 0) {
  int processors = 0, best = 0;
  cudaFuncAttributes attributes;
  cudaError_t status = cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0);
  if (!status) status = cudaFuncGetAttributes(&attributes, kernel);
  if (status) return status;
  if (!most_threads || most_threads > attributes.maxThreadsPerBlock)
    most_threads = attributes.maxThreadsPerBlock;
  *grid = *block = 0;
  for (int threads = most_threads; threads > 0; threads = (threads - 1) / 32 * 32) {
    int blocks = 0;
    status = cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads,
                                                           shared_bytes_for(threads));
    if (status) return status;
    if (blocks * threads <= best) continue;
    best = blocks * threads;
    *grid = blocks * processors;
    *block = threads;
  }
  return cudaSuccess;
}

template <class T>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int *grid, int *block, T *kernel,
                                               size_t shared_bytes = 0, int most_threads = 0) {
  return cudaOccupancyMaxPotentialBlockSizeVariableSMem(
      grid, block, kernel, [=](int) { return shared_bytes; }, most_threads);
}
