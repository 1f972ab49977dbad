// The machine under the recorder, on the CPU. Threads take turns, so nothing needs to be atomic.
#pragma once

#include "cpu_runtime.h"

// NOLINTBEGIN(bugprone-reserved-identifier): these are CUDA's own names.
#define __global__
#define __device__
#define __host__
#define __shared__ thread_local
// NOLINTEND(bugprone-reserved-identifier)
#define threadIdx (cpu_thread.thread_index)
#define blockIdx (cpu_thread.block_index)
#define blockDim (cpu_thread.block_size)
#define gridDim (cpu_thread.grid_size)

#define RECORDER_NAMESPACE traced_cpu
#define RECORDER_INLINE inline
#define RECORDER_CALL __attribute__((noinline)) inline

#include "numbering.cuh"

namespace RECORDER_NAMESPACE {

constexpr int warpSize = WARP_LANES;

inline const Recorder &recorder() {
  return cpu_thread.recorder;
}
inline ThreadClock &thread_clock() {
  return *cpu_thread.clock;
}
inline ThreadNotes &thread_notes() {
  return *cpu_thread.notes;
}
inline BlockState &block_state() {
  return cpu_thread.block;
}

inline void sync_block() {
  cpu_sync_block();
}
inline void sync_warp(WarpExchange &exchange) {
  cpu_sync_warp(&exchange);
}
inline void let_others_run() {
  cpu_yield();
}
inline void allow_interruption() {
  if (cpu_thread.interrupts) cpu_interrupt();
}
inline void fence() {}
// The scheduler looks between blocks, which is often enough.
inline void stop_if_cancelled() {}

template <class Number>
Number swap_in(Number *place, Number value) {
  Number old = *place;
  *place = value;
  return old;
}

template <class Number>
Number swap_if(Number *place, Number expected, Number value) {
  return *place == expected ? swap_in(place, value) : *place;
}

template <class Number>
Number add_to(Number *place, Number amount) {
  return swap_in(place, *place + amount);
}

inline void raise_to(uint32_t *place, uint32_t value) {
  if (*place < value) *place = value;
}

inline void add_float_to(uint32_t *place, float amount) {
  float sum;
  __builtin_memcpy(&sum, place, sizeof sum);
  sum += amount;
  __builtin_memcpy(place, &sum, sizeof sum);
}

inline Word read_cell(const Word *cell) {
  return *cell;
}
inline Word swap_cell(Word *cell, Word word) {
  return swap_in(cell, word);
}

inline bool replace_cell(Word *cell, Word /* expected */, Word word) {
  *cell = word;
  return true;
}

}  // namespace RECORDER_NAMESPACE
