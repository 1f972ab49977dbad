// Stands in for traced.cuh, so that a copy of a catalog kernel can be edited and checked. It is
// rewritten with the file that includes it. The check defines OWN_TYPE, OWN_OP and OWN_IDENTITY.
#pragma once

typedef OWN_TYPE T;
typedef int Index;

#define name_shared(array, length)
#define name_register(variable)
#define name_phase(...)
#define identity() T(OWN_IDENTITY)
#define take_ticket(counter) atomicAdd(counter, 1)
#define publish(flag, state) (__threadfence(), atomicExch(flag, state))

__device__ T op(T a, T b) {
  return OWN_OP;
}

__device__ int wait_for(const Index *flag) {
  int state = 0;
  while (state == 0) state = atomicOr((Index *)flag, 0);
  return state;
}
