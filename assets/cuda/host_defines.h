// CUDA's qualifiers. In a .c or .cpp file they mean nothing.
#pragma once

#ifdef __CUDA__
#define __CUDACC__ 1
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#ifdef __CUDA_ARCH__
#define __managed__ __device__
#elif defined(_WIN32)
#define __managed__ __device__ __attribute__((section(".managed$m"), aligned(4096)))
#else
// clang has no managed variables for CUDA. The shim knows them by their section. Each has
// pages of its own, which the runtime closes while the device may be using them.
#define __managed__ __device__ __attribute__((section("upsweep_managed"), aligned(4096)))
#endif
#else
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#endif

#define __align__(bytes) __attribute__((aligned(bytes)))
#define __grid_constant__
// A call stays a call, so that the function's lines and variables can be shown.
#define __forceinline__ __inline__
#if !__has_feature(cuda_noinline_keyword)
// Empty, since the C++ library writes __attribute__((__noinline__)).
#define __noinline__
#endif

// Our own functions leave only their instructions, at the line of their caller.
#define UPSWEEP_INLINE __inline__ __attribute__((always_inline, nodebug))
#define UPSWEEP_DEVICE __device__ UPSWEEP_INLINE
#define UPSWEEP_BOTH __host__ __device__ UPSWEEP_INLINE

#ifdef __cplusplus
#define UPSWEEP_DEFAULT(value) = value
#else
#define UPSWEEP_DEFAULT(value)
#endif
