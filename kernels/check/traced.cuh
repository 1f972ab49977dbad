// Stands in for traced.cuh, so that a copy of a catalog
// kernel can be edited and checked. The check defines
// UPSWEEP_TYPE, UPSWEEP_OP and UPSWEEP_IDENTITY.
#pragma once

typedef UPSWEEP_TYPE T;
typedef int Index;

#define name_shared(array, length)
#define name_tile(array, rows, columns)
#define name_register(variable)
#define name_phase(...)
#define identity() T(UPSWEEP_IDENTITY)
#define bank_count() 32
#define take_ticket(counter) atomicAdd(counter, 1)
#define publish(flag, state) \
  (__threadfence(), atomicExch(flag, state))

__device__ inline T op(T a, T b) {
  return UPSWEEP_OP;
}

__device__ inline T atomic_op(T *cell, T value) {
#ifdef UPSWEEP_ATOMIC
  return UPSWEEP_ATOMIC(cell, value);
#else
  union {
    T number;
    int bits;
  } seen, wanted;
  seen.bits = atomicOr((int *)cell, 0);
  for (;;) {
    wanted.number = op(seen.number, value);
    int held =
        atomicCAS((int *)cell, seen.bits, wanted.bits);
    if (held == seen.bits) return seen.number;
    seen.bits = held;
  }
#endif
}

__device__ inline int wait_for(const Index *flag) {
  int state = 0;
  while (state == 0)
    state = *(const volatile Index *)flag;
  __threadfence();
  return state;
}
