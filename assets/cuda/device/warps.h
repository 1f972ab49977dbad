// What the lanes of a warp do together: votes, shuffles, matches and reductions.
#pragma once

#include "instruction.h"

UPSWEEP_DEVICE void __syncwarp(unsigned mask = 0xFFFFFFFF) {
  asm volatile("bar.warp.sync %0;" : : "r"(mask) : "memory");
}

UPSWEEP_DEVICE unsigned __activemask() {
  unsigned mask;
  asm volatile("activemask.b32 %0;" : "=r"(mask));
  return mask;
}

#define UPSWEEP_VOTE(T, name, instruction)                                 \
  UPSWEEP_DEVICE T name(unsigned mask, int condition) {                    \
    T result;                                                              \
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; " instruction " }" \
                 : "=r"(result)                                            \
                 : "r"(condition), "r"(mask));                             \
    return result;                                                         \
  }
UPSWEEP_VOTE(unsigned, __ballot_sync, "vote.sync.ballot.b32 %0, p, %2;")
UPSWEEP_VOTE(int, __all_sync, "vote.sync.all.pred p, p, %2; selp.u32 %0, 1, 0, p;")
UPSWEEP_VOTE(int, __any_sync, "vote.sync.any.pred p, p, %2; selp.u32 %0, 1, 0, p;")
UPSWEEP_VOTE(int, __uni_sync, "vote.sync.uni.pred p, p, %2; selp.u32 %0, 1, 0, p;")

// The third operand holds the mask that splits the warp into segments, and the last lane to read.
#define UPSWEEP_SHUFFLE(name, mode, Lane, last_lane, T, in, instructions)                \
  UPSWEEP_DEVICE T name(unsigned mask, T value, Lane lane, int width = 32) {             \
    T result;                                                                            \
    asm volatile(instructions(mode)                                                      \
                 : "=" in(result)                                                        \
                 : in(value), "r"(lane), "r"((32 - width) << 8 | last_lane), "r"(mask)); \
    return result;                                                                       \
  }
#define UPSWEEP_WORD(mode) "shfl.sync." mode ".b32 %0, %1, %2, %3, %4;"
#define UPSWEEP_TWO_WORDS(mode)                                  \
  "{ .reg .b32 low, high; mov.b64 {low, high}, %1; "             \
  "shfl.sync." mode ".b32 low, low, %2, %3, %4; shfl.sync." mode \
  ".b32 high, high, %2, %3, %4; "                                \
  "mov.b64 %0, {low, high}; }"

#define UPSWEEP_WARP_FUNCTIONS(T, in, bits, instructions)                                     \
  UPSWEEP_SHUFFLE(__shfl_sync, "idx", int, 31, T, in, instructions)                           \
  UPSWEEP_SHUFFLE(__shfl_up_sync, "up", unsigned, 0, T, in, instructions)                     \
  UPSWEEP_SHUFFLE(__shfl_down_sync, "down", unsigned, 31, T, in, instructions)                \
  UPSWEEP_SHUFFLE(__shfl_xor_sync, "bfly", int, 31, T, in, instructions)                      \
  UPSWEEP_DEVICE unsigned __match_any_sync(unsigned mask, T value) {                          \
    unsigned peers;                                                                           \
    asm volatile("match.any.sync." bits " %0, %1, %2;" : "=r"(peers) : in(value), "r"(mask)); \
    return peers;                                                                             \
  }                                                                                           \
  UPSWEEP_DEVICE unsigned __match_all_sync(unsigned mask, T value, int *all_match) {          \
    unsigned peers;                                                                           \
    asm volatile("match.all.sync." bits " %0, %1, %2;" : "=r"(peers) : in(value), "r"(mask)); \
    *all_match = peers != 0;                                                                  \
    return peers;                                                                             \
  }
UPSWEEP_WARP_FUNCTIONS(int, "r", "b32", UPSWEEP_WORD)
UPSWEEP_WARP_FUNCTIONS(unsigned, "r", "b32", UPSWEEP_WORD)
UPSWEEP_WARP_FUNCTIONS(float, "f", "b32", UPSWEEP_WORD)
UPSWEEP_WARP_FUNCTIONS(long, "l", "b64", UPSWEEP_TWO_WORDS)
UPSWEEP_WARP_FUNCTIONS(unsigned long, "l", "b64", UPSWEEP_TWO_WORDS)
UPSWEEP_WARP_FUNCTIONS(long long, "l", "b64", UPSWEEP_TWO_WORDS)
UPSWEEP_WARP_FUNCTIONS(unsigned long long, "l", "b64", UPSWEEP_TWO_WORDS)
UPSWEEP_WARP_FUNCTIONS(double, "d", "b64", UPSWEEP_TWO_WORDS)

#define UPSWEEP_REDUCTION(operation, T, type)                            \
  UPSWEEP_DEVICE T __reduce_##operation##_sync(unsigned mask, T value) { \
    T result;                                                            \
    asm volatile("redux.sync." #operation "." type " %0, %1, %2;"        \
                 : "=r"(result)                                          \
                 : "r"(value), "r"(mask));                               \
    return result;                                                       \
  }
UPSWEEP_REDUCTION(add, int, "s32")
UPSWEEP_REDUCTION(min, int, "s32")
UPSWEEP_REDUCTION(max, int, "s32")
UPSWEEP_REDUCTION(add, unsigned, "u32")
UPSWEEP_REDUCTION(min, unsigned, "u32")
UPSWEEP_REDUCTION(max, unsigned, "u32")
UPSWEEP_REDUCTION(and, unsigned, "b32")
UPSWEEP_REDUCTION(or, unsigned, "b32")
UPSWEEP_REDUCTION(xor, unsigned, "b32")
