// Reductions and scans are known by the inputs that each output covers. The rest are told apart
// by whether the last launch's threads write and read at their own index.
#include "lesson/pattern.h"

#include "analysis/describe.h"
#include "base/text.h"

const char *const PATTERN_NAMES[PATTERN_COUNT] = {"map", "gather", "scatter", "reduction", "scan"};

const char *const PATTERN_TESTS[PATTERN_COUNT] = {
    "In a map, each thread reads and writes only at its own index: every arrow goes straight down.",
    "A gather writes each thread's own cell, and only works out where to read.",
    "In a scatter, a thread works out where to write, and that is not always its own cell.",
    "A reduction leaves one value. How many outputs are there here?",
    "In a scan, each output is made from all the inputs up to its place, and from no others.",
};

enum { MOST_NAMED_CELLS = 4 };

static const char *const REASONS[PATTERN_COUNT] = {
    "Every thread reads and writes at its own index.",
    "Every thread writes at its own index, but reads elsewhere.",
    "A thread writes at an index that is not its own.",
    "One output is made from all the inputs.",
    "Each output is made from all the inputs up to its place.",
};

static IntArray final_writes(Arena *arena, const Analysis *analysis) {
  IntArray writes = {0};
  const Trace *trace = analysis->trace;
  for (int buffer = 0; buffer < trace->buffers.count; buffer++) {
    if (trace->buffers.items[buffer].role != ROLE_OUTPUT) continue;
    for (int index = 0; index < trace->buffers.items[buffer].length; index++) {
      int write = analysis_write_at(analysis, (Cell){buffer, index}, analysis->steps.count - 1);
      if (write >= 0) ARRAY_PUSH(arena, writes, write);
    }
  }
  return writes;
}

static bool covers_prefixes(const Analysis *analysis, const IntArray *outputs) {
  for (int i = 1; i < outputs->count; i++) {
    Coverage coverage = analysis->writes.items[outputs->items[i]].coverage;
    if (coverage.first != 0 || coverage.last != coverage.count - 1 || coverage.count < i ||
        coverage.count > i + 1)
      return false;
  }
  return true;
}

// The first thread from the middle on with an access of `kind` away from its own index, or -1.
static int straying_thread(const Trace *trace, const Launch *launch, EventKind kind) {
  int found = -1, middle = trace->run.n / 2;
  for (int i = launch->first_event; i < launch->first_event + launch->event_count; i++) {
    const Event *event = &trace->events.items[i];
    int thread = (int)event->thread;
    if (event->kind != kind || event->index == thread ||
        trace->buffers.items[event->buffer].space != SPACE_GLOBAL)
      continue;
    if (found < 0 || (thread >= middle && (found < middle || thread < found))) found = thread;
  }
  return found;
}

static const char *list_accesses(Arena *arena, const Trace *trace, const Launch *launch, int thread,
                                 EventKind kind) {
  ARRAY(const char *) cells = {0};
  for (int i = launch->first_event; i < launch->first_event + launch->event_count; i++) {
    const Event *event = &trace->events.items[i];
    if (event->kind != kind || (int)event->thread != thread ||
        trace->buffers.items[event->buffer].space != SPACE_GLOBAL ||
        (kind == EVENT_LOAD && event->flags & EVENT_ATOMIC))
      continue;
    const char *cell = describe_cell(arena, trace, (Cell){event->buffer, event->index});
    if (cells.count <= MOST_NAMED_CELLS && text_find_name(cell, cells.items, cells.count) < 0)
      ARRAY_PUSH(arena, cells, cell);
  }
  if (cells.count > MOST_NAMED_CELLS) return "many cells";
  return cells.count ? text_series(arena, cells.items, cells.count) : "nothing";
}

static int last_write_of(const Analysis *analysis, const Launch *launch, int thread) {
  for (int i = analysis->writes.count - 1; i >= 0; i--) {
    const Write *write = &analysis->writes.items[i];
    if (write->event && write->block * launch->threads + write->thread == thread) return i;
  }
  return -1;
}

PatternFinding pattern_of(Arena *arena, const Analysis *analysis) {
  const Trace *trace = analysis->trace;
  IntArray outputs = final_writes(arena, analysis);
  if (outputs.count == 1 && analysis->writes.items[outputs.items[0]].coverage.count == trace->run.n)
    return (PatternFinding){PATTERN_REDUCTION, outputs.items[0], NULL, REASONS[PATTERN_REDUCTION]};
  if (outputs.count > 2 && covers_prefixes(analysis, &outputs))
    return (PatternFinding){PATTERN_SCAN, outputs.items[outputs.count * 2 / 3], NULL,
                            REASONS[PATTERN_SCAN]};

  const Launch *launch = &ARRAY_LAST(trace->launches);
  int writer = straying_thread(trace, launch, EVENT_STORE);
  int reader = straying_thread(trace, launch, EVENT_LOAD);
  Pattern pattern = writer >= 0 ? PATTERN_SCATTER : reader >= 0 ? PATTERN_GATHER : PATTERN_MAP;
  int thread = writer >= 0 ? writer : reader >= 0 ? reader : trace->run.n / 2;
  const char *clue = arena_printf(arena, "%s %d reads %s, and writes %s.",
                                  trace->launches.count > 1 ? "In the last step, thread" : "Thread",
                                  thread, list_accesses(arena, trace, launch, thread, EVENT_LOAD),
                                  list_accesses(arena, trace, launch, thread, EVENT_STORE));
  return (PatternFinding){pattern, last_write_of(analysis, launch, thread), clue, REASONS[pattern]};
}
