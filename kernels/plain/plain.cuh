// The plain build: T is an ordinary number and nothing is recorded. Only this build is ever timed.
// A kernel gets it in place of the recorder when UPSWEEP_PLAIN is defined.
#pragma once

#ifndef RECORDER_NAMESPACE
#define RECORDER_NAMESPACE plain_gpu
#endif

namespace RECORDER_NAMESPACE {

using T = int;
using Index = int;

// In unsigned, where wrapping is defined.
__device__ inline T op(T a, T b) {
  return T(unsigned(a) + unsigned(b));
}
__device__ inline T identity() {
  return 0;
}
__device__ inline T atomic_op(T *cell, T value) {
  return atomicAdd(cell, value);
}

__device__ inline int bank_count() {
  return 32;
}

__device__ inline int take_ticket(Index *counter) {
  return atomicAdd(counter, 1);
}

__device__ inline void publish(Index *flag, int state) {
  __threadfence();
  *(volatile Index *)flag = state;
}

__device__ inline int wait_for(const Index *flag) {
  int state = 0;
  while (state == 0) state = *(const volatile Index *)flag;
  __threadfence();
  return state;
}

}  // namespace RECORDER_NAMESPACE

#define name_shared(array, length)
#define name_tile(array, rows, columns)
#define name_register(variable)
#define name_phase(...)
