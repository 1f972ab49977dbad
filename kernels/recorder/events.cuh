// Counting work and appending events.
//
// Work is always counted; events are optional. A word in a local variable names the event that
// made it, and a word in memory names its store, so each event can name those that it depends on.
// Whether a word is in memory is told by its address.
#pragma once

#include "arithmetic.cuh"

namespace RECORDER_NAMESPACE {

RECORDER_INLINE uint32_t higher(uint32_t a, uint32_t b) {
  return a > b ? a : b;
}
RECORDER_INLINE uint32_t current_level() {
  return higher(thread_clock().level, recorder().base_level);
}

RECORDER_INLINE void count_work(uint32_t level, bool wrapped, int line) {
  const Recorder &r = recorder();
  thread_clock().level = level;
  uint32_t slot = level - r.base_level - 1;
  if (slot < r.level_capacity)
    add_to(&r.work_at_level[slot], 1U);
  else
    r.tally->out_of_levels = 1;
  if (wrapped) raise_to(&r.tally->wrapped_line, higher(line, 1));
  if (level % 4096 == 0) stop_if_cancelled();
}

// Where a word is. `buffer` and `index` count only if it is recorded.
struct Place {
  bool recorded, in_bounds;
  int16_t buffer;
  int32_t index;
};

RECORDER_INLINE bool find_in(const CellRange *regions, uint32_t count, const Word *cell, int guard,
                             Place &place) {
  for (uint32_t i = 0; i < count; i++) {
    const CellRange &region = regions[i];
    if (guard && region.is_register) continue;
    ptrdiff_t index = ptrdiff_t(uintptr_t(cell) - uintptr_t(region.cells)) / 8;
    if (index < -guard || index >= region.length + guard) continue;
    place = {true, guard == 0, region.buffer, int32_t(region.is_register ? block_thread() : index)};
    return true;
  }
  return false;
}

RECORDER_CALL Place locate(const Word *cell) {
  const Recorder &r = recorder();
  const ThreadNotes &notes = thread_notes();
  Place place = {false, true, 0, 0};
  for (int guard = 0; guard <= GUARD_CELLS; guard += GUARD_CELLS)
    if (find_in(notes.named, notes.named_count, cell, guard, place) ||
        find_in(r.globals, r.global_count, cell, guard, place))
      break;
  return place;
}

// Returns its id, or 0 when the buffer is full.
RECORDER_CALL uint32_t new_event(EventKind kind, int line) {
  const Recorder &r = recorder();
  uint32_t slot = add_to(&r.tally->events, 1U);
  if (slot >= r.event_capacity) return 0;
  EventRecord event = {};
  event.thread = grid_thread();
  event.sequence = thread_notes().sequence++;
  event.interval = thread_clock().interval;
  event.level = current_level();
  event.line = uint16_t(line);
  event.kind = uint8_t(kind);
  r.events[slot] = event;
  return r.first_id + slot;
}

// Id 0 is a spare slot past the end, so that callers need not check for a full buffer.
RECORDER_INLINE EventRecord &event_at(uint32_t id) {
  const Recorder &r = recorder();
  return r.events[id ? id - r.first_id : r.event_capacity];
}

// Gives an event its value and operands, and returns the value as coming from it.
RECORDER_CALL Word complete(uint32_t id, Word value, uint32_t a = 0, uint32_t b = 0) {
  EventRecord &event = event_at(id);
  event.bits = value.bits;
  event.type = uint8_t(type_of(value));
  event.a = a;
  event.b = b;
  return with_note(value, id);
}

RECORDER_CALL uint32_t new_access(EventKind kind, Place place, int line, int flags) {
  uint32_t id = new_event(kind, line);
  EventRecord &event = event_at(id);
  event.buffer = place.buffer;
  event.index = place.index;
  event.flags = uint8_t(flags | (place.in_bounds ? 0 : EVENT_OUT_OF_BOUNDS));
  return id;
}

RECORDER_CALL Word record_load(const Word *cell, int line) {
  Place place = locate(cell);
  Word word = place.in_bounds ? *cell : Word{0, 0};
  if (!place.recorded) return word;
  return complete(new_access(EVENT_LOAD, place, line, 0), word, note_of(word));
}

// A plain number gets its event when it is first used.
RECORDER_CALL uint32_t origin_of(Word word, int line) {
  if (note_of(word) || type_of(word) == VALUE_NONE) return note_of(word);
  return note_of(complete(new_event(EVENT_CONSTANT, line), word));
}

RECORDER_CALL void record_store(Word *cell, Word word, int line, int flags = 0) {
  Place place = locate(cell);
  if (!place.recorded) {
    *cell = word;
    return;
  }
  allow_interruption();
  uint32_t origin = origin_of(word, line);
  uint32_t id = new_access(EVENT_STORE, place, line, flags);
  Word stored = complete(id, word, origin);
  if (flags & EVENT_RELEASE) fence();
  if (place.in_bounds) event_at(id).b = note_of(swap_cell(cell, stored));
}

RECORDER_CALL Word record_op(Op op, Word a, Word b, Outcome outcome, int line) {
  uint32_t left = origin_of(a, line);
  uint32_t right = origin_of(b, line);
  uint32_t id = new_event(EVENT_OP, line);
  event_at(id).op = uint8_t(op);
  event_at(id).flags = outcome.wrapped ? EVENT_WRAPPED : 0;
  return complete(id, outcome.word, left, right);
}

RECORDER_INLINE Word load(const Word *cell, int line) {
  return recorder().with_events ? record_load(cell, line) : with_note(*cell, 0);
}

RECORDER_INLINE void store(Word *cell, Word word, int line) {
  if (recorder().with_events)
    record_store(cell, word, line);
  else
    *cell = word;
}

RECORDER_CALL Word operate(Op op, Word a, Word b, int line) {
  Outcome outcome = apply(op, a, b);
  count_work(current_level() + 1, outcome.wrapped, line);
  return recorder().with_events ? record_op(op, a, b, outcome, line) : outcome.word;
}

// Loads a word that leaves the traced world, as an index or a condition.
RECORDER_INLINE Word consume(const Word *cell, EventKind use) {
  Word word = load(cell, 0);
  bool is_plain = !note_of(word) && type_of(word) != VALUE_NONE;
  if (recorder().with_events && !is_plain) complete(new_event(use, 0), word, note_of(word));
  return word;
}

}  // namespace RECORDER_NAMESPACE
