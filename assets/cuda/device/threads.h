// A thread's place in its launch, barriers, fences, and loads with cache hints.
#pragma once

#include "../vector_types.h"

// Each coordinate is read from its special register where it is used.
#define UPSWEEP_COORDINATE(special, axis)             \
  __declspec(property(get = __##axis)) unsigned axis; \
  static UPSWEEP_DEVICE unsigned __##axis() {         \
    return __nvvm_read_ptx_sreg_##special##_##axis(); \
  }

#define UPSWEEP_COORDINATES(name, special)  \
  struct __##name##_type {                  \
    UPSWEEP_COORDINATE(special, x)          \
    UPSWEEP_COORDINATE(special, y)          \
    UPSWEEP_COORDINATE(special, z)          \
    UPSWEEP_DEVICE operator uint3() const { \
      return uint3{__x(), __y(), __z()};    \
    }                                       \
    UPSWEEP_DEVICE operator dim3() const {  \
      return dim3(__x(), __y(), __z());     \
    }                                       \
  };                                        \
  extern const __device__ __attribute__((weak)) __##name##_type name;

UPSWEEP_COORDINATES(threadIdx, tid)
UPSWEEP_COORDINATES(blockIdx, ctaid)
UPSWEEP_COORDINATES(blockDim, ntid)
UPSWEEP_COORDINATES(gridDim, nctaid)

__device__ __attribute__((nodebug)) const int warpSize = 32;

// clang has __syncthreads itself.
#define UPSWEEP_BARRIER_VOTE(name, instruction)                            \
  UPSWEEP_DEVICE int name(int condition) {                                 \
    int result;                                                            \
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; " instruction " }" \
                 : "=r"(result)                                            \
                 : "r"(condition)                                          \
                 : "memory");                                              \
    return result;                                                         \
  }
UPSWEEP_BARRIER_VOTE(__syncthreads_count, "bar.red.popc.u32 %0, 0, p;")
UPSWEEP_BARRIER_VOTE(__syncthreads_and, "bar.red.and.pred p, 0, p; selp.u32 %0, 1, 0, p;")
UPSWEEP_BARRIER_VOTE(__syncthreads_or, "bar.red.or.pred p, 0, p; selp.u32 %0, 1, 0, p;")

#define UPSWEEP_STATEMENT(name, instruction)  \
  UPSWEEP_DEVICE void name() {                \
    asm volatile(instruction : : : "memory"); \
  }
UPSWEEP_STATEMENT(__threadfence_block, "membar.cta;")
UPSWEEP_STATEMENT(__threadfence, "membar.gl;")
UPSWEEP_STATEMENT(__threadfence_system, "membar.sys;")
UPSWEEP_STATEMENT(__trap, "trap;")
UPSWEEP_STATEMENT(__brkpt, "brkpt;")

UPSWEEP_DEVICE void __nanosleep(unsigned nanoseconds) {
  asm volatile("nanosleep.u32 %0;" : : "r"(nanoseconds));
}

// The hints choose a cache, and the interpreter has none.
#define UPSWEEP_LOAD(name)                  \
  template <class T>                        \
  UPSWEEP_DEVICE T name(const T *address) { \
    return *address;                        \
  }
#define UPSWEEP_STORE(name)                                                   \
  template <class T>                                                          \
  UPSWEEP_DEVICE void name(T *address, decltype(__ldg((T *)nullptr)) value) { \
    *address = value;                                                         \
  }
// clang-format off
UPSWEEP_LOAD(__ldg) UPSWEEP_LOAD(__ldca) UPSWEEP_LOAD(__ldcg) UPSWEEP_LOAD(__ldcs)
UPSWEEP_LOAD(__ldlu) UPSWEEP_LOAD(__ldcv)
UPSWEEP_STORE(__stwb) UPSWEEP_STORE(__stcg) UPSWEEP_STORE(__stcs) UPSWEEP_STORE(__stwt)
// clang-format on

#define UPSWEEP_SPACE(test, space)                                           \
  UPSWEEP_DEVICE unsigned test(const void *address) {                        \
    unsigned is_there;                                                       \
    asm("{ .reg .pred p; isspacep." #space " p, %1; selp.u32 %0, 1, 0, p; }" \
        : "=r"(is_there)                                                     \
        : "l"(address));                                                     \
    return is_there;                                                         \
  }
            UPSWEEP_SPACE(__isGlobal, global) UPSWEEP_SPACE(__isShared, shared)
                UPSWEEP_SPACE(__isConstant, const) UPSWEEP_SPACE(__isLocal, local)

                    UPSWEEP_DEVICE __SIZE_TYPE__ __cvta_generic_to_shared(const void *address) {
  __SIZE_TYPE__ offset;
  asm("cvta.to.shared.u64 %0, %1;" : "=l"(offset) : "l"(address));
  return offset;
}
