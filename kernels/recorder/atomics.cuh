// Atomics, tickets and flags: the ways in which threads are ordered through memory.
//
// The level of the last atomic or flag on a cell is found through the cell's tag.
#pragma once

#include "number.cuh"

namespace RECORDER_NAMESPACE {

RECORDER_INLINE uint32_t level_behind(Word word) {
  const Recorder &r = recorder();
  uint32_t note = note_of(word);
  if (!r.with_events) return note;
  if (note < r.first_id || note - r.first_id >= r.event_capacity) return 0;
  fence();
  return *(const volatile uint32_t *)&event_at(note).level;
}

// A load, an operation and a store, made one by a compare-and-swap on the value and its tag.
RECORDER_CALL Word record_atomic(Op op, Word *cell, Word operand, int line) {
  Place place = locate(cell);
  uint32_t origin = origin_of(operand, line);
  if (!place.recorded || !place.in_bounds) {
    if (place.recorded) new_access(EVENT_STORE, place, line, EVENT_ATOMIC);
    return {0, 0};
  }
  uint32_t load_id = new_access(EVENT_LOAD, place, line, EVENT_ATOMIC);
  uint32_t op_id = new_event(EVENT_OP, line);
  uint32_t store_id = new_access(EVENT_STORE, place, line, EVENT_ATOMIC);

  Word old;
  Outcome outcome;
  uint32_t level;
  do {
    old = read_cell(cell);
    outcome = apply(op, old, operand);
    level = higher(current_level(), level_behind(old)) + 1;
    *(volatile uint32_t *)&event_at(store_id).level = level;
    fence();
  } while (!replace_cell(cell, old, with_note(outcome.word, store_id)));

  count_work(level, outcome.wrapped, line);
  EventRecord &operation = event_at(op_id);
  operation.op = uint8_t(op);
  operation.level = level;
  operation.flags = EVENT_ATOMIC | (outcome.wrapped ? EVENT_WRAPPED : 0);
  complete(op_id, outcome.word, load_id, origin);
  complete(store_id, outcome.word, op_id, note_of(old));
  return complete(load_id, old, note_of(old));
}

// Returns the bits that were there. Millions of threads retrying one compare-and-swap would take
// hours, so the operators that change the cell every time use the hardware's own atomics.
RECORDER_INLINE uint32_t update_bits(Op op, Word *cell, Word operand) {
  Word old = read_cell(cell);
  bool sums = op == OP_ADD || op == OP_SUB;
  if (sums && type_of(old) == VALUE_I32 && type_of(operand) == VALUE_I32)
    return add_to(&cell->bits, op == OP_ADD ? operand.bits : 0U - operand.bits);
  if (sums && type_of(old) == VALUE_F32) {
    add_float_to(&cell->bits, op == OP_ADD ? as_float(operand) : -as_float(operand));
    return old.bits;
  }
  if (op == OP_LAST && as_float(operand) != 0) return swap_in(&cell->bits, operand.bits);
  for (;;) {
    uint32_t seen = swap_if(&cell->bits, old.bits, apply(op, old, operand).word.bits);
    if (seen == old.bits) return seen;
    old.bits = seen;
  }
}

RECORDER_CALL Word count_atomic(Op op, Word *cell, Word operand, int line) {
  Word old = with_note(read_cell(cell), 0);
  raise_to(&cell->tag, with_note(old, current_level()).tag);
  uint32_t level = (add_to(&cell->tag, 1U) & TAG_NOTE_MASK) + 1;
  old.bits = update_bits(op, cell, operand);
  count_work(level, apply(op, old, operand).wrapped, line);
  return old;
}

// On the CPU the threads then take turns, as lanes do. Otherwise each thread's atomics would all
// wait for its neighbour's, and the span would be far above a GPU's.
RECORDER_INLINE T atomic(Op op, T *cell, Operand value) {
  Word operand = value.read();
  Word old = recorder().with_events ? record_atomic(op, &cell->word, operand, value.line)
                                    : count_atomic(op, &cell->word, operand, value.line);
  let_others_run();
  return T(old);
}

RECORDER_INLINE T atomic_op(T *cell, Operand value) {
  return atomic(Op(recorder().op), cell, value);
}
RECORDER_INLINE T atomicAdd(T *cell, Operand value) {
  return atomic(OP_ADD, cell, value);
}
RECORDER_INLINE T atomicMax(T *cell, Operand value) {
  return atomic(OP_MAX, cell, value);
}
RECORDER_INLINE T atomicMin(T *cell, Operand value) {
  return atomic(OP_MIN, cell, value);
}

// Index arithmetic: no work, no level and no event. The counter's buffer is ROLE_HIDDEN.
RECORDER_INLINE int take_ticket(Index *counter) {
  uint32_t ticket = add_to(&counter->word.bits, 1U);
  block_state().ticket = ticket + 1;
  return int(ticket);
}

RECORDER_CALL void publish(Index *flag, int state, int line = __builtin_LINE()) {
  if (recorder().with_events)
    return record_store(&flag->word, int_word(state), line, EVENT_RELEASE);
  fence();
  swap_cell(&flag->word, with_note(int_word(state), current_level()));
}

// However long it polls, only the load that succeeds is recorded.
RECORDER_CALL int wait_for(const Index *flag, int line = __builtin_LINE()) {
  Word seen = read_cell(&flag->word);
  for (uint32_t polls = 1; seen.bits == 0; polls++) {
    let_others_run();
    if (polls % 4096 == 0) stop_if_cancelled();
    seen = read_cell(&flag->word);
  }
  fence();
  thread_clock().level = higher(thread_clock().level, level_behind(seen));
  if (recorder().with_events)
    complete(new_access(EVENT_LOAD, locate(&flag->word), line, EVENT_ACQUIRE), seen, note_of(seen));
  return as_int(seen);
}

}  // namespace RECORDER_NAMESPACE
