// What a user's file is compiled against, once its data has been retyped to Data<N>. The file goes
// in a namespace inside `own`, so that these names hide CUDA's and the file's own hide these.
#pragma once

#include <float.h>
#include <limits.h>

#include "intrinsics.cuh"
#include "library.cuh"
#include "runtime.cuh"
#include "watch.cuh"

// NOLINTBEGIN(bugprone-reserved-identifier): CUDA's own names.
#ifndef __CUDACC__
#define __forceinline__ inline
#define __noinline__
#define __constant__
#define __launch_bounds__(...)
#define __align__(bytes)
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define HUGE_VAL __builtin_huge_val()
#define HUGE_VALF INFINITY
#endif
#define CUDART_INF_F INFINITY

#undef assert
#define assert(holds) ::own::require(bool(holds), __LINE__)
#define __syncthreads() ::own::traced::barrier(__LINE__)
#define __syncwarp(...) (::own::at(__LINE__), ::own::sync_lanes(__VA_ARGS__))
#define __ballot_sync(...) ::own::vote(__LINE__, __VA_ARGS__)
#define __any_sync(...) int(::own::vote(__LINE__, __VA_ARGS__) != 0)
#define __all_sync(mask, holds) int(::own::vote(__LINE__, mask, !(holds)) == 0)
#define __shfl_sync(...) ::own::exchange(::own::traced::SHUFFLE_FROM, __LINE__, __VA_ARGS__)
#define __shfl_up_sync(...) ::own::exchange(::own::traced::SHUFFLE_UP, __LINE__, __VA_ARGS__)
#define __shfl_down_sync(...) ::own::exchange(::own::traced::SHUFFLE_DOWN, __LINE__, __VA_ARGS__)
#define __shfl_xor_sync(...) ::own::exchange(::own::traced::SHUFFLE_XOR, __LINE__, __VA_ARGS__)
#ifndef __CUDACC__
#define __activemask() ::own::vote(__LINE__, ~0U, true)
#endif
// NOLINTEND(bugprone-reserved-identifier)

namespace own {
namespace std = ::own;
}
