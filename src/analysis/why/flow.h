// What each value of a run is, in terms of the inputs.
#pragma once

#include "analysis/why/why.h"

typedef struct ValueFlow {
  Arena *arena;
  const Trace *trace;
  // The trace's, and then the host's reading of the answer, which has no thread or line.
  Event *events;
  int count;  // The last is the answer.
  // For each event, a hash that is the same wherever the same inputs are combined in the same way,
  // whatever the grouping and the order of sums and products.
  uint64_t *meanings;
  const struct ValueFlow *namer;  // The run whose names for the inputs are used, if not its own.
} ValueFlow;

ValueFlow flow_of(Arena *arena, Answer answer);
uint64_t flow_input_meaning(const Buffer *buffer, int index, Value value);

static inline bool flow_is_real(const ValueFlow *flow, int id) {
  return id > 0 && id < flow->trace->events.count;
}

static inline Cell flow_cell(const ValueFlow *flow, int id) {
  return (Cell){flow->events[id].buffer, flow->events[id].index};
}

const Launch *flow_launch(const ValueFlow *flow, int id);  // Of a real event.
bool flow_is_in_kernel(const ValueFlow *flow, int id);
SourceLine flow_line(const ValueFlow *flow, int id);
// Whether it only chooses between its operands, as max does, or compares them.
bool flow_selects(const ValueFlow *flow, int id);
bool flow_compares(const ValueFlow *flow, int id);
// The event whose value it passes on, or 0 if it makes one.
int flow_source(const ValueFlow *flow, int id);
int flow_origin(const ValueFlow *flow, int id);  // The event that made its value.
bool flow_is_input(const ValueFlow *flow, int id);
// Where the host put the input with this meaning, or NO_CELL.
Cell flow_find_input(const ValueFlow *flow, uint64_t meaning);
bool flow_is_constant(const ValueFlow *flow, int id);
// Whether it is made of small plain numbers alone, as a count is.
bool flow_is_count(const ValueFlow *flow, int id);
// A flag for `root` and each event that it came from. `with_control` adds the data that gave their
// addresses and decided their branches.
bool *flow_ancestors(const ValueFlow *flow, int root, bool with_control);
// Whether other threads' accesses could have come on either side of it, with no barrier between.
bool flow_are_concurrent(const ValueFlow *flow, int first, int second);
// The meanings that the cells of an array end with, or 0 where nothing is stored.
uint64_t *flow_final_meanings(const ValueFlow *flow, int buffer);
// For each store, the one that replaced it, or 0.
int *flow_replacements(const ValueFlow *flow);
// The store that next changed the cell of a load, or 0.
int flow_next_store(const ValueFlow *flow, const int *replacements, int load);
