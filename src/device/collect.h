// Turns what the recorder wrote during a launch into the trace's own form, which is the same
// whichever back end ran it and in whatever order its threads took slots.
#pragma once

#include "recorder/record.h"
#include "trace/trace.h"

typedef struct {
  const Tally *tally;
  EventRecord *events;
  BarrierRecord *barriers;
  const Word *snapshots;
} LaunchRecord;

typedef struct {
  Arena *arena;
  Trace *trace;
  // Cells in device memory keep the recorder's ids, so this lasts the whole run.
  ARRAY(uint32_t) position_of_id;
} Collector;

Collector collector_begin(Arena *arena, Trace *trace);
// For the launch that will be added to the trace next. Changes `record`.
void collector_add_launch(Collector *collector, Arena *scratch, Launch *launch,
                          const LaunchRecord *record);

static inline Word word_of_value(Value value) {
  return (Word){(uint32_t)value.bits, (uint32_t)value.type << TAG_TYPE_SHIFT};
}

static inline Value value_of_word(Word word) {
  return (Value){.bits = word.bits, .type = (ValueType)(word.tag >> TAG_TYPE_SHIFT)};
}
