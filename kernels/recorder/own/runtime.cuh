// The CUDA runtime, for a user's launcher. Memory and launches come from the program that loaded
// the file. Copies into device memory are small launches, so that they are recorded like any other.
#pragma once

#include "library.cuh"
#include "watch.cuh"

namespace own {

inline const OwnHost *host;
inline int host_line;

struct dim3 {
  unsigned x, y, z;
  dim3(unsigned along = 1, unsigned across = 1, unsigned deep = 1) : x(along), y(across), z(deep) {}
};

enum cudaError_t { cudaSuccess };
enum cudaMemcpyKind {
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault
};
using cudaError = cudaError_t;
using cudaStream_t = int;
using cudaEvent_t = int;

struct Shape {
  dim3 grid, block;
  size_t shared_bytes;
  Shape(dim3 blocks, dim3 threads, size_t bytes = 0, cudaStream_t = 0)
      : grid(blocks), block(threads), shared_bytes(bytes) {}
};

#ifdef __CUDACC__
#define OWN_SHAPE <<<own_shape.grid.x, own_shape.block.x, 2 * own_shape.shared_bytes>>>
#else
#define OWN_SHAPE
#endif

// On the CPU `call` is one thread; on the GPU it starts the grid.
template <class Call>
void launch(const char *name, int source_line, Shape shape, Call call) {
  auto run = [&] { call(shape); };
  OwnLaunch request = {{name, nullptr, "", nullptr, nullptr, nullptr},
                       &run,
                       shape.grid.x,
                       shape.block.x,
                       shape.grid.y * shape.grid.z * shape.block.y * shape.block.z == 1,
                       shape.shared_bytes,
                       source_line};
  using Run = decltype(run);
#ifdef __CUDACC__
  request.kernel.start = [](void *const *values, const Recorder *recorder) {
    ::cudaError_t status =
        ::cudaMemcpyToSymbol(traced::launch_recorder, recorder, sizeof *recorder);
    if (status == ::cudaSuccess) (*(Run *)values[0])();
    return int(status == ::cudaSuccess ? ::cudaGetLastError() : status);
  };
#else
  request.kernel.call = [](void *const *values) { (*(Run *)values[0])(); };
#endif
  host->launch(&request);
}

// Converts to whichever pointer the kernel takes.
struct AnyPointer {
  void *cells;
  template <class X>
  operator X *() const {
    return (X *)cells;
  }
};

struct HostLaps {
  int count = 0;
  bool go(int source_line) {
    if (++count > 1 << 24) host->stop(STOP_ENDLESS_HOST_LOOP, source_line);
    return true;
  }
};

OWN_ANYWHERE void require(bool holds, int source_line) {
  if (holds) return;
#if defined(__CUDA_ARCH__)
  stop(STOP_ASSERTION, source_line);
#else
  host->stop(STOP_ASSERTION, source_line);
#endif
}

inline void exit(int) {
  host->stop(STOP_EXIT, host_line);
}
#ifndef EXIT_FAILURE
#define EXIT_FAILURE 1
#endif

template <class N>
__global__ void copy_cells(Data<N> *to, const Data<N> *from, size_t count, int source_line) {
  at(source_line);
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) to[i] = from[i];
}

template <class N>
__global__ void fill_cells(Data<N> *to, N value, size_t count, int source_line) {
  at(source_line);
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) to[i] = value;
}

inline Shape shape_for(size_t count) {
  unsigned threads = count < 256 ? unsigned(count) : 256;
  return Shape(unsigned((count - 1) / threads + 1), threads);
}

template <class N>
cudaError_t cudaMalloc(const char *name, Data<N> **pointer, size_t bytes, unsigned = 0) {
  *pointer = (Data<N> *)host->allocate(name, bytes / sizeof(N), nullptr, host_line);
  return cudaSuccess;
}

inline cudaError_t cudaFree(const void *cells) {
  host->release(cells);
  return cudaSuccess;
}

// A buffer that starts with `count` plain numbers, or with zeros if there are none.
template <class N>
Data<N> *upload(const char *name, const N *numbers, size_t count) {
  Word *words = (Word *)calloc(count + 1, sizeof(Word));
  for (size_t i = 0; i < count; i++) words[i] = word_of(numbers ? numbers[i] : N());
  void *cells = host->allocate(name, count, words, host_line);
  ::own::free(words);
  return (Data<N> *)cells;
}

template <class N>
cudaError_t cudaMemcpy(Data<N> *to, const Data<N> *from, size_t bytes, cudaMemcpyKind,
                       cudaStream_t = 0) {
  size_t count = bytes / sizeof(N);
  if (count)
    launch("cudaMemcpy", host_line, shape_for(count), [&]([[maybe_unused]] Shape own_shape) {
      copy_cells OWN_SHAPE(to, from, count, host_line);
    });
  return cudaSuccess;
}

template <class N>
cudaError_t cudaMemcpy(Data<N> *to, const N *from, size_t bytes, cudaMemcpyKind kind,
                       cudaStream_t = 0) {
  Data<N> *staged = upload("host", from, bytes / sizeof(N));
  ::own::cudaMemcpy(to, staged, bytes, kind);
  return ::own::cudaFree(staged);
}

template <class N>
cudaError_t cudaMemcpy(N *to, const Data<N> *from, size_t bytes, cudaMemcpyKind, cudaStream_t = 0) {
  size_t count = bytes / sizeof(N);
  Word *words = (Word *)calloc(count + 1, sizeof(Word));
  host->read(words, from, count, host_line);
  for (size_t i = 0; i < count; i++) to[i] = number_of<N>(words[i]);
  ::own::free(words);
  return cudaSuccess;
}

template <class N>
cudaError_t cudaMemset(Data<N> *to, int byte, size_t bytes, cudaStream_t = 0) {
  N value;
  __builtin_memset(&value, byte, sizeof value);
  size_t count = bytes / sizeof(N);
  if (count)
    launch("cudaMemset", host_line, shape_for(count), [&]([[maybe_unused]] Shape own_shape) {
      fill_cells OWN_SHAPE(to, value, count, host_line);
    });
  return cudaSuccess;
}

// Takes what a launcher returns as its output.
template <class N>
void keep_result(void *cells, N result, int source_line) {
  host_line = source_line;
  ::own::cudaMemcpy((Data<N> *)cells, &result, sizeof result, cudaMemcpyHostToDevice);
}

inline const char *cudaGetErrorString(cudaError_t) {
  return "no error";
}

// Every launch has ended before the next statement, and none fails unseen.
OWN_IGNORED(cudaError_t, cudaDeviceSynchronize)
OWN_IGNORED(cudaError_t, cudaThreadSynchronize)
OWN_IGNORED(cudaError_t, cudaStreamSynchronize)
OWN_IGNORED(cudaError_t, cudaGetLastError)
OWN_IGNORED(cudaError_t, cudaPeekAtLastError)
OWN_IGNORED(cudaError_t, cudaEventCreate)
OWN_IGNORED(cudaError_t, cudaEventRecord)
OWN_IGNORED(cudaError_t, cudaEventSynchronize)
OWN_IGNORED(cudaError_t, cudaEventElapsedTime)
OWN_IGNORED(cudaError_t, cudaEventDestroy)
// From the headers that courses hand out.
OWN_IGNORED(void, checkCudaErrors)
OWN_IGNORED(void, getLastCudaError)
OWN_IGNORED(void, gpuErrchk)
OWN_IGNORED(void, CUDA_CHECK)
OWN_IGNORED(void, CHECK)
OWN_IGNORED(void, HANDLE_ERROR)

}  // namespace own
