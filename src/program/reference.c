#include "program/reference.h"

#include <string.h>

#include "analysis/why/why.h"
#include "base/utf8.h"
#include "program/results.h"

enum { QUOTED_BEFORE = 24, QUOTED_AFTER = 36 };

// The part of the line around byte `at`, which begins at `start`.
static const char *quoted(Arena *arena, const Text *text, int start, int at) {
  if (start == text->length) return "nothing";
  int from = at - start > QUOTED_BEFORE ? at - QUOTED_BEFORE : start, to = at;
  while (to < text->length && to < at + QUOTED_AFTER && text->bytes[to] != '\n') to++;
  bool goes_on = to < text->length && text->bytes[to] != '\n';
  return arena_printf(
      arena, "\"%s%s%s\"%s", from > start ? "…" : "",
      utf8_repaired(arena, arena_strndup(arena, text->bytes + from, (size_t)(to - from))),
      goes_on ? "…" : "", to == text->length ? " with no line end" : "");
}

// NULL if they are the same.
static const char *output_difference(Arena *arena, const Text *ours, const Text *good,
                                     const char *good_name) {
  int at = 0, start = 0, line = 1;
  for (; at < ours->length && at < good->length && ours->bytes[at] == good->bytes[at]; at++) {
    if (ours->bytes[at] != '\n') continue;
    start = at + 1;
    line++;
  }
  if (at == ours->length && at == good->length) return NULL;
  return arena_printf(arena, "On line %d of its output the program prints %s, and %s prints %s.",
                      line, quoted(arena, ours, start, at), good_name,
                      quoted(arena, good, start, at));
}

// NO_CELL if it is not drawn.
static Cell find_cell(const Trace *trace, const ResultCell *result) {
  for (int b = 0; b < trace->buffers.count; b++) {
    const Buffer *buffer = &trace->buffers.items[b];
    if (buffer->space != SPACE_GLOBAL ||
        !text_equal(buffer->array ? buffer->array : buffer->name, result->array) ||
        !text_equal(buffer->field ? buffer->field : "", result->field))
      continue;
    for (int i = 0; i < buffer->length; i++)
      if (buffer_true_index(buffer, i) == result->index) return (Cell){b, i};
  }
  return NO_CELL;
}

// Points the fault at the last store of the wrong value, if that is drawn.
static void find_store(Answer wrong, Fault *fault) {
  const Trace *trace = wrong.trace;
  for (int i = trace->launches.count - 1; i >= 0; i--) {
    const Launch *launch = &trace->launches.items[i];
    for (int at = launch->first_event + launch->event_count - 1; at >= launch->first_event; at--) {
      const Event *event = &trace->events.items[at];
      if (!event_writes_cell(event) || event->bits != wrong.value.bits ||
          !cells_equal((Cell){event->buffer, event->index}, wrong.cell))
        continue;
      fault->launch = i;
      fault->event = at;
      fault->cell = (Cell){event->buffer, event->index};
      if (launch->kind != LAUNCH_KERNEL || !event->line) return;
      fault->lines[1] = fault->lines[0];
      fault->lines[0] = (SourceLine){launch->source, event->line};
      fault->lines[2] = launch->host_line;
      return;
    }
  }
}

static const char *extent_of(Arena *arena, const ResultDifference *difference) {
  return difference->compared == 1
             ? ""
             : arena_printf(arena,
                            " Of the %s numbers that came back from the device, %s differ%s.",
                            text_grouped(arena, difference->compared),
                            text_grouped(arena, difference->differing),
                            difference->differing == 1 ? "s" : "");
}

static const char *cell_difference(Arena *arena, const ResultDifference *difference) {
  return arena_printf(
      arena, "%s[%lld]%s%s is %s, where the reference has %s.",
      utf8_repaired(arena, difference->ours.array), (long long)difference->ours.index,
      *difference->ours.field ? "." : "", utf8_repaired(arena, difference->ours.field),
      value_text(difference->ours.value).text, value_text(difference->theirs.value).text);
}

// Where blocks were left out of the record, a value that they made or used would seem lost.
static void explain(Arena *arena, const Trace *trace, const Trace *good_trace,
                    const ResultDifference *difference, Fault *fault) {
  Answer wrong = {trace, find_cell(trace, &difference->ours), difference->ours.value, 1, 1};
  Answer right = {good_trace, find_cell(good_trace, &difference->theirs), difference->theirs.value,
                  1, 1};
  if (wrong.cell.buffer >= 0) find_store(wrong, fault);
  if (!trace->program->is_drawn_whole || !good_trace->program->is_drawn_whole)
    ARRAY_PUSH(arena, trace->program->notes,
               "The run is too large to follow the wrong value back. Make its sizes smaller, or "
               "give the kernel to "
               "\"upsweep check\", which seeks the smallest input that fails.");
  else if (wrong.cell.buffer >= 0 && right.cell.buffer >= 0)
    why_wrong(arena, wrong, right, fault);
}

void reference_compare(Arena *arena, Trace *trace, const WatchedRun *run, const Trace *good_trace,
                       const WatchedRun *good_run) {
  ProgramRecord *record = trace->program;
  const char *name = good_trace->run.title;
  if (program_first_fault(good_trace->program))
    ARRAY_PUSH(arena, record->notes,
               arena_printf(
                   arena, "The reference, %s, has findings of its own. Run it to see them.", name));
  const char *printed = output_difference(arena, &run->output, &good_run->output, name);
  if (!printed) {
    ARRAY_PUSH(arena, record->notes, arena_printf(arena, "It prints the same as %s.", name));
    return;
  }
  Fault fault = {.kind = FINDING_WRONG_RESULT, .message = printed, .launch = -1, .cell = NO_CELL};
  ResultDifference difference = results_compare(run->results, good_run->results);
  if (difference.correspond && difference.differing) {
    if (difference.line.source >= 0 && difference.line.source < trace->sources.count)
      fault.lines[0] = difference.line;
    fault.message = cell_difference(arena, &difference);
    explain(arena, trace, good_trace, &difference, &fault);
    fault.message =
        arena_printf(arena, "%s%s %s", fault.message, extent_of(arena, &difference), printed);
  } else if (difference.correspond) {
    fault.is_warning = run->channel.watch.has_timed;
    fault.message =
        arena_printf(arena, "%s Both got the same numbers back from the device, so %s.", printed,
                     fault.is_warning ? "they may differ only in the times that they print"
                                      : "the difference is in the host code");
  }
  ARRAY_PUSH(arena, record->faults, fault);
}
