#include "check/explain.h"

#include "analysis/why/why.h"
#include "options/run.h"

// Points the fault at the last store to the first of the parts that has one.
static void place(const Answer *wrong, Fault *fault) {
  const Trace *trace = wrong->trace;
  for (int part = 0; part < wrong->parts && !fault->event; part++) {
    Cell cell = {wrong->cell.buffer, wrong->cell.index + part * wrong->stride};
    for (int id = trace->events.count - 1; id > 0 && !fault->event; id--) {
      const Event *event = &trace->events.items[id];
      if (!event_writes_cell(event) || !cells_equal((Cell){event->buffer, event->index}, cell))
        continue;
      fault->event = id;
      fault->cell = cell;
      fault->lines[0] = (SourceLine){event->source, event->line};
    }
  }
  for (int i = 0; i < trace->launches.count && fault->event; i++)
    if (trace->launches.items[i].first_event <= fault->event) fault->launch = i;
}

Fault explain_wrong_result(const Trial *trial, int buffer, int stride, int count) {
  Arena *arena = trial->reading->target->arena;
  const Trace *trace = trial->job.trace;
  CheckKind kind = trial->reading->options.kind;
  int index = trace_first_difference(trace);
  bool is_drawn = trial->job.call.most_events >= 0 && trace->program->is_drawn_whole;
  Value value = trace->output.values[index];
  Fault fault = {.kind = FINDING_WRONG_RESULT, .launch = -1, .cell = NO_CELL};
  fault.message = arena_printf(
      arena, "%s is %s, where a serial loop gives %s.%s",
      trace->expected.count == 1 ? "The result" : arena_printf(arena, "Output %d", index),
      value.type ? value_text(value).text : "undefined",
      value_text(trace->expected.values[index]).text,
      !is_drawn && trial->n > MAX_TRACED_N ? " A run of that size is too large to draw." : "");
  if (is_drawn && buffer >= 0 && !trace->buffers.items[buffer].indices &&
      index + (count - 1) * stride < trace->buffers.items[buffer].length) {
    Answer wrong = {.trace = trace, .cell = {buffer, index}, .parts = count, .stride = stride};
    int first_count = kind == CHECK_REDUCE ? trace->input.count : kind == CHECK_SCAN_INCLUSIVE;
    place(&wrong, &fault);
    why_wrong(arena, wrong, why_serial_answer(arena, trace, first_count, index), &fault);
  }
  if (!fault.lines[0].line) fault.lines[0] = trial->reading->target->line;
  return fault;
}
