// The annotations: naming shared arrays, registers and phases.
#pragma once

#include "number.cuh"

namespace RECORDER_NAMESPACE {

// The first thread to use a string claims a slot for it. Only the host reads the text.
RECORDER_CALL int label_of(const char *text) {
  Tally &tally = *recorder().tally;
  unsigned long long key = uintptr_t(text);
  for (int slot = 0; slot < MAX_LABELS; slot++) {
    Label &label = tally.labels[slot];
    unsigned long long owner = swap_if(&label.key, 0ULL, key);
    if (owner == 0)
      for (int i = 0; i < LABEL_SIZE - 1 && text[i]; i++) label.text[i] = text[i];
    if (owner == 0 || owner == key) return slot;
  }
  tally.out_of_names = 1;
  return 0;
}

RECORDER_INLINE bool hold_name(const Word *cells, int length, int label, bool is_register) {
  ThreadNotes &notes = thread_notes();
  if (notes.named_count == MAX_NAMED) {
    recorder().tally->out_of_names = 1;
    return false;
  }
  notes.named[notes.named_count++] = {cells, length, int16_t(-1 - label), is_register};
  return true;
}

// Holds a name for as long as its variable is in scope, since the address is reused afterwards.
class Name {
 public:
  // For a shared array. Every thread of the block must reach it.
  RECORDER_INLINE Name(T *cells, int length, int columns, const char *text) {
    held = recorder().with_events && hold_shared(&cells->word, length, columns, text);
  }

  // For a register, which got its value on `line`.
  RECORDER_INLINE Name(Word *variable, const char *text, int line) {
    held = recorder().with_events && hold_register(variable, text, line);
  }

  RECORDER_INLINE ~Name() {
    if (held) thread_notes().named_count--;
  }

 private:
  bool held;

  // Whatever an earlier block left in the array is wiped, so that reading it shows as unwritten.
  static RECORDER_CALL bool hold_shared(Word *cells, int length, int columns, const char *text) {
    int label = label_of(text);
    recorder().tally->labels[label].length = length;
    recorder().tally->labels[label].columns = columns;
    for (int i = int(block_thread()); i < length; i += int(block_threads())) cells[i] = {0, 0};
    sync_block();
    return hold_name(cells, length, label, false);
  }

  static RECORDER_CALL bool hold_register(Word *variable, const char *text, int line) {
    bool is_held = hold_name(variable, 1, label_of(text), true);
    Word value = *variable;
    *variable = {0, 0};
    record_store(variable, value, line);
    return is_held;
  }
};

RECORDER_CALL void record_phase(const char *name, const char *unit, int number) {
  EventRecord &event = event_at(new_event(EVENT_PHASE, 0));
  event.buffer = int16_t(label_of(name));
  event.index = unit ? label_of(unit) : -1;
  event.bits = uint32_t(number);
}

RECORDER_INLINE void name_phase(const char *name, const char *unit, int number) {
  if (recorder().with_events) record_phase(name, unit, number);
}

RECORDER_INLINE void name_phase(const char *name, int stride) {
  name_phase(name, "stride", stride);
}

RECORDER_INLINE void name_phase(const char *name) {
  name_phase(name, nullptr, 0);
}

}  // namespace RECORDER_NAMESPACE
