// Shuffles, ballots and __syncwarp(). Each is one meeting of the lanes, who agree on a level.
#pragma once

#include "number.cuh"

namespace RECORDER_NAMESPACE {

RECORDER_INLINE int bank_count() {
  return int(recorder().banks);
}

RECORDER_INLINE int own_lane() {
  return int(block_thread() % WARP_LANES);
}

// A lane that takes no part gives a value with no type, which names the event. A plain number
// cannot carry that, so its event gets a type to say so.
RECORDER_CALL WarpExchange meet(uint32_t mask, Word word, int source_lane, bool vote, int line,
                                ValueType plain_type = VALUE_NONE) {
  WarpExchange exchange = {mask, source_lane, word, vote, thread_clock().level, 0};
  sync_warp(exchange);
  thread_clock().level = exchange.level;
  if (recorder().with_events) {
    uint32_t id = new_event(EVENT_WARP, line);
    EventRecord &event = event_at(id);
    event.bits = mask;
    event.index = source_lane;
    event.type = uint8_t(plain_type);
    if (!(exchange.lanes >> source_lane & 1)) {
      event.flags = EVENT_INACTIVE_LANE;
      if (!plain_type) exchange.word = {0, id};
    }
  }
  return exchange;
}

enum ShuffleKind { SHUFFLE_FROM, SHUFFLE_UP, SHUFFLE_DOWN, SHUFFLE_XOR };

// A source outside the lane's group of `width` means the lane itself.
RECORDER_INLINE int source_lane_of(ShuffleKind kind, int amount, int width) {
  int lane = own_lane(), first = lane & ~(width - 1);
  if (kind == SHUFFLE_FROM) return first + (amount & (width - 1));
  amount &= WARP_LANES - 1;
  if (kind == SHUFFLE_UP) return lane - amount >= first ? lane - amount : lane;
  int source = kind == SHUFFLE_DOWN ? lane + amount : lane ^ amount;
  return source < first + width ? source : lane;
}

RECORDER_INLINE T shuffle(ShuffleKind kind, int line, uint32_t mask, const T &value, int amount,
                          int width = WARP_LANES) {
  Word word = load(&value.word, line);
  return T(meet(mask, word, source_lane_of(kind, amount, width), false, line).word);
}

RECORDER_INLINE int shuffle(ShuffleKind kind, int line, uint32_t mask, int value, int amount,
                            int width = WARP_LANES) {
  return as_int(
      meet(mask, int_word(value), source_lane_of(kind, amount, width), false, line, VALUE_I32)
          .word);
}

RECORDER_INLINE uint32_t ballot(int line, uint32_t mask = ~0U, bool vote = false) {
  return meet(mask, {0, 0}, own_lane(), vote, line).votes;
}

RECORDER_INLINE int count_bits(uint32_t bits) {
  int count = 0;
  for (; bits; bits &= bits - 1) count++;
  return count;
}

// The position of the lowest set bit, from 1; 0 if there is none.
RECORDER_INLINE int first_bit(uint32_t bits) {
  return bits ? count_bits(bits ^ (bits - 1)) : 0;
}

}  // namespace RECORDER_NAMESPACE
