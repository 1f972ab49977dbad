// CUDA's atomics, shuffles, votes and fences, on Data.
#pragma once

#include "../atomics.cuh"
#include "../barriers.cuh"
#include "../warps.cuh"
#include "data.cuh"

namespace own {

#ifndef __CUDACC__
using traced::warpSize;
#endif

// NOLINTBEGIN(bugprone-reserved-identifier): CUDA's own names.
// From here on, the thread's atomics publish what it has written.
RECORDER_INLINE void __threadfence() {
  traced::fence();
  traced::thread_notes().fenced = 1;
}
RECORDER_INLINE void __threadfence_block() {
  __threadfence();
}
RECORDER_INLINE void __threadfence_system() {
  __threadfence();
}

template <class N>
RECORDER_INLINE Data<N> __ldg(const Data<N> *cell) {
  return *cell;
}
// NOLINTEND(bugprone-reserved-identifier)

// `update` takes the cell's word and the operand's.
template <class N, class X, class Update>
RECORDER_INLINE Data<N> atomic(Op op, Data<N> *cell, const X &value, Update update) {
  Word operand = read_as<N>(value);
  int flags = traced::thread_notes().fenced ? EVENT_RELEASE : 0;
  Word old = traced::record_atomic(op, &cell->word, operand, line(), flags, [&](Word held) {
    return update(changed(held, word_of(number_of<N>(held))), operand);
  });
  traced::let_others_run();
  return Data<N>(old);
}

#define OWN_ATOMIC(name, code)                                                                \
  template <class N, class X>                                                                 \
  RECORDER_INLINE Data<N> name(Data<N> *cell, const X &value) {                               \
    return atomic(code, cell, value, [](Word a, Word b) {                                     \
      return IS_UNSIGNED<N> ? traced::apply_unsigned(code, a, b) : traced::apply(code, a, b); \
    });                                                                                       \
  }

OWN_ATOMIC(atomicAdd, OP_ADD)
OWN_ATOMIC(atomicAdd_block, OP_ADD)
OWN_ATOMIC(atomicSub, OP_SUB)
OWN_ATOMIC(atomicMax, OP_MAX)
OWN_ATOMIC(atomicMin, OP_MIN)
OWN_ATOMIC(atomicAnd, OP_AND)
OWN_ATOMIC(atomicOr, OP_OR)
OWN_ATOMIC(atomicXor, OP_XOR)

template <class N, class X>
RECORDER_INLINE Data<N> atomicExch(Data<N> *cell, const X &value) {
  return atomic(OP_LAST, cell, value, [](Word, Word b) { return traced::Outcome{b, false}; });
}

template <class N, class Expected, class X>
RECORDER_INLINE Data<N> atomicCAS(Data<N> *cell, const Expected &expected, const X &value) {
  uint32_t wanted = read_as<N>(expected).bits;
  return atomic(OP_LAST, cell, value, [=](Word a, Word b) {
    return traced::Outcome{a.bits == wanted ? b : a, false};
  });
}

template <class N, class X>
RECORDER_INLINE Data<N> atomicInc(Data<N> *cell, const X &last) {
  uint32_t limit = read_as<N>(last).bits;
  return atomic(OP_ADD, cell, 1, [=](Word a, Word) {
    return traced::Outcome{changed(a, word_of(a.bits >= limit ? 0 : a.bits + 1)), false};
  });
}

template <class Mask, class Vote>
RECORDER_INLINE unsigned vote(int source_line, const Mask &mask, const Vote &holds) {
  return traced::ballot(source_line, unsigned(mask), bool(holds));
}

template <class Mask = unsigned>
RECORDER_INLINE void sync_lanes(const Mask &mask = ~0U) {
  vote(line(), mask, false);
}

template <class Mask, class X, class Amount>
RECORDER_INLINE X exchange(traced::ShuffleKind kind, int source_line, const Mask &mask,
                           const X &value, const Amount &amount, int width = WARP_LANES) {
  int source = traced::source_lane_of(kind, int(amount), width);
  Word word = traced::meet(unsigned(mask), read_as<Plain<X>>(value), source, false, source_line,
                           IS_DATA<X> ? VALUE_NONE : VALUE_I32)
                  .word;
  if constexpr (IS_DATA<X>)
    return X(word);
  else
    return number_of<X>(word);
}

}  // namespace own
