// Stands in for traced.cuh in the PTX that the
// interpreter runs. T is UPSWEEP_TYPE, and each launch
// gives its other choices in %envreg3 to %envreg5.
#pragma once

#include "trace/event.h"

#define RECORDER_NAMESPACE interpreted

typedef UPSWEEP_TYPE T;
typedef int Index;

#define name_shared(array, length)
#define name_tile(array, rows, columns)
#define name_register(variable)
#define name_phase(...)

__device__ inline int chosen_op() {
  int chosen;
  asm("mov.u32 %0, %%envreg3;" : "=r"(chosen));
  return chosen;
}

__device__ inline T identity() {
  union {
    int bits;
    T number;
  } both;
  asm("mov.u32 %0, %%envreg4;" : "=r"(both.bits));
  return both.number;
}

__device__ inline int bank_count() {
  int banks;
  asm("mov.u32 %0, %%envreg5;" : "=r"(banks));
  return banks;
}

__device__ inline float last_of(float a, float b) {
  return b != 0 ? b : a;
}

// A branch on whether an int is 0 would not be work.
__device__ inline int last_of(int a, int b) {
  asm("{ .reg .pred p; setp.ne.s32 p, %1, 0;"
      "selp.s32 %0, %1, %0, p; }"
      : "+r"(a)
      : "r"(b));
  return a;
}

__device__ inline T op(T a, T b) {
  int chosen;
  asm("mov.u32 %0, %%envreg3;" : "=r"(chosen));
  if (chosen == OP_ADD) return a + b;
  if (chosen == OP_MUL) return a * b;
  if (chosen == OP_MAX) return a < b ? b : a;
  if (chosen == OP_MIN) return b < a ? b : a;
  if (chosen == OP_SUB) return a - b;
  return last_of(a, b);
}

__device__ inline T atomic_op(T *cell, T value) {
  if (chosen_op() == OP_ADD)
    return atomicAdd(cell, value);
  union {
    T number;
    int bits;
  } seen, wanted;
  seen.number = *(volatile T *)cell;
  for (;;) {
    wanted.number = op(seen.number, value);
    int held =
        atomicCAS((int *)cell, seen.bits, wanted.bits);
    if (held == seen.bits) return seen.number;
    seen.bits = held;
  }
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
  while (state == 0)
    state = *(const volatile Index *)flag;
  __threadfence();
  return state;
}
