// The machine under the recorder, on the GPU.
#pragma once

#include "cpu_runtime.h"

#define RECORDER_NAMESPACE traced_gpu
#define RECORDER_INLINE __device__ __forceinline__
#define RECORDER_CALL __device__ __noinline__ inline

#include "numbering.cuh"

// Outside the namespace, so that the host finds it by this name.
__constant__ Recorder launch_recorder;

namespace RECORDER_NAMESPACE {

RECORDER_INLINE const Recorder &recorder() {
  return launch_recorder;
}
RECORDER_INLINE ThreadClock &thread_clock() {
  return recorder().clocks[grid_thread()];
}
RECORDER_INLINE ThreadNotes &thread_notes() {
  return recorder().notes[grid_thread()];
}
RECORDER_INLINE BlockState &block_state() {
  return recorder().blocks[grid_block()];
}

RECORDER_INLINE void sync_block() {
  __syncthreads();
}
RECORDER_INLINE void let_others_run() {}
RECORDER_INLINE void allow_interruption() {}
RECORDER_INLINE void fence() {
  __threadfence();
}

RECORDER_INLINE void stop_if_cancelled() {
  if (*recorder().cancelled) asm volatile("exit;");
}

RECORDER_INLINE unsigned long long packed(Word word) {
  return (unsigned long long)word.tag << 32 | word.bits;
}

RECORDER_INLINE Word unpacked(unsigned long long both) {
  return {(uint32_t)both, (uint32_t)(both >> 32)};
}

RECORDER_INLINE void sync_warp(WarpExchange &exchange) {
  uint32_t mask = exchange.mask, own_level = exchange.level;
  __syncwarp(mask);
  exchange.lanes = __ballot_sync(mask, 1);
  exchange.votes = __ballot_sync(mask, exchange.votes);
  // Hardware gives an undefined value for a lane that takes no part; we keep the lane's own.
  bool source_present = exchange.lanes >> exchange.source_lane & 1;
  int source = source_present ? exchange.source_lane : block_thread() % WARP_LANES;
  exchange.word = unpacked(__shfl_sync(mask, packed(exchange.word), source));
  for (uint32_t rest = exchange.lanes; rest; rest &= rest - 1)
    exchange.level = max(exchange.level, __shfl_sync(mask, own_level, __ffs(rest) - 1));
}

template <class Number>
RECORDER_INLINE Number swap_in(Number *place, Number value) {
  return atomicExch(place, value);
}

template <class Number>
RECORDER_INLINE Number swap_if(Number *place, Number expected, Number value) {
  return atomicCAS(place, expected, value);
}

RECORDER_INLINE uint32_t add_to(uint32_t *place, uint32_t amount) {
  return atomicAdd(place, amount);
}

RECORDER_INLINE void raise_to(uint32_t *place, uint32_t value) {
  atomicMax(place, value);
}

RECORDER_INLINE void add_float_to(uint32_t *place, float amount) {
  atomicAdd((float *)place, amount);
}

// Atomic in shared memory, where compute-sanitizer would take a plain read beside an atomic for a
// race.
RECORDER_INLINE Word read_cell(const Word *cell) {
  if (__isShared(cell)) return unpacked(atomicCAS((unsigned long long *)cell, 0, 0));
  return unpacked(*(const volatile unsigned long long *)cell);
}

// Atomic in global memory, so that colliding writes are recorded in the order that they landed.
// Shared memory keeps plain accesses, which compute-sanitizer's racecheck can judge.
RECORDER_INLINE Word swap_cell(Word *cell, Word word) {
  if (__isGlobal(cell)) return unpacked(atomicExch((unsigned long long *)cell, packed(word)));
  Word old = *cell;
  *cell = word;
  return old;
}

RECORDER_INLINE bool replace_cell(Word *cell, Word expected, Word word) {
  return atomicCAS((unsigned long long *)cell, packed(expected), packed(word)) == packed(expected);
}

}  // namespace RECORDER_NAMESPACE
