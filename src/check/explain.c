#include "check/explain.h"

#include <string.h>

#include "base/integers.h"
#include "base/text.h"

enum { MANY_TIMES = 1000 };

// How often each thing went into the wrong value.
typedef struct {
  int *events, *inputs;
  bool is_fold;                  // By the run's operator alone.
  int last_operation, constant;  // Events, or 0. The constant is one that equals the wrong value.
} Ingredients;

static void add_times(int *count, int times) {
  *count = int_min(*count + times, MANY_TIMES);
}

static void find_ingredients(const Trace *trace, Value wrong, Ingredients *found) {
  for (int id = trace->events.count - 1; id > 0; id--) {
    const Event *event = &trace->events.items[id];
    int times = found->events[id];
    if (!times) continue;
    add_times(&found->events[event->a], times);
    if (event->kind == EVENT_OP) {
      add_times(&found->events[event->b], times);
      found->is_fold &= event->op == trace->run.op;
      if (!found->last_operation) found->last_operation = id;
    } else if (event->kind == EVENT_CONSTANT) {
      if (value_equal(value_of_event(event), wrong)) found->constant = id;
    } else if (event->kind == EVENT_LOAD && !event->a && !(event->flags & EVENT_OUT_OF_BOUNDS) &&
               trace->buffers.items[event->buffer].role == ROLE_INPUT) {
      add_times(&found->inputs[event->index], times);
    } else if (event->kind == EVENT_LOAD && !event->a &&
               trace->buffers.items[event->buffer].role == ROLE_SCRATCH) {
      // What the host put there may stand for any of the inputs.
      found->is_fold = false;
    }
  }
}

typedef enum { USE_RIGHT, USE_MISSING, USE_REPEATED, USE_EXTRA } Use;

static Use use_of(const Ingredients *found, Op op, int index, int wanted_count) {
  int times = found->inputs[index];
  if (index >= wanted_count) return times ? USE_EXTRA : USE_RIGHT;
  return !times                                      ? USE_MISSING
         : times > 1 && op != OP_MAX && op != OP_MIN ? USE_REPEATED
                                                     : USE_RIGHT;
}

// "input 2", "inputs 4 to 7", "input 2 and 5 others"; NULL for none.
static const char *inputs_with(Arena *arena, const Trace *trace, const Ingredients *found,
                               int wanted_count, Use use) {
  int first = 0, last = 0, count = 0;
  for (int i = 0; i < trace->input.count; i++) {
    if (use_of(found, trace->run.op, i, wanted_count) != use) continue;
    if (count++ == 0) first = i;
    last = i;
  }
  if (count < 2) return count ? arena_printf(arena, "input %d", first) : NULL;
  if (count == 2) return arena_printf(arena, "inputs %d and %d", first, last);
  if (count == last - first + 1) return arena_printf(arena, "inputs %d to %d", first, last);
  return arena_printf(arena, "input %d and %d others", first, count - 1);
}

static const char *miscounted(Arena *arena, const Trace *trace, const Ingredients *found,
                              int wanted_count) {
  static const char *const phrases[][2] = {[USE_MISSING] = {"leaves out", ""},
                                           [USE_REPEATED] = {"takes in", " more than once"},
                                           [USE_EXTRA] = {"wrongly includes", ""}};
  Text text = {.arena = arena};
  for (Use use = USE_MISSING; use <= USE_EXTRA; use++) {
    const char *inputs = inputs_with(arena, trace, found, wanted_count, use);
    if (inputs)
      text_printf(&text, "%s %s %s%s", text.length ? ", and" : " It", phrases[use][0], inputs,
                  phrases[use][1]);
  }
  if (text.length) text_append(&text, ".");
  return text_string(&text);
}

static void seed(const Analysis *analysis, Cell cell, Ingredients *found, Finding *finding) {
  int index = analysis_write_at(analysis, cell, analysis->steps.count - 1);
  if (index < 0) return;
  const Write *write = &analysis->writes.items[index];
  if (write->event) found->events[write->event] = 1;
  if (!write->event && analysis->trace->buffers.items[cell.buffer].role == ROLE_INPUT)
    found->inputs[cell.index]++;
  if (finding->line) return;
  finding->cell = cell;
  finding->step = write->step;
  finding->line = write->line;
}

void explain_wrong_result(Arena *arena, Analysis *analysis, CheckKind kind, ResultCells cells,
                          int kernel_line) {
  const Trace *trace = analysis->trace;
  Finding *finding = &ARRAY_LAST(analysis->findings);
  int index = trace_first_difference(trace);
  Value wrong = trace->output.values[index];
  Ingredients found = {ARENA_ARRAY(arena, int, trace->events.count),
                       ARENA_ARRAY(arena, int, trace->input.count), true, 0, 0};
  finding->line = 0;
  for (int i = 0; i < (kind == CHECK_REDUCE ? cells.count : 1); i++)
    seed(analysis, (Cell){cells.buffer, index + i * cells.stride}, &found, finding);
  find_ingredients(trace, wrong, &found);

  const char *reason = "";
  int blamed = found.last_operation;
  bool selects = trace->run.op == OP_MAX || trace->run.op == OP_MIN;
  if (trace->counts_only) {
    reason = " A run of that size is too large to draw.";
  } else if (!finding->line && !found.inputs[index]) {
    reason = trace->events.count > 1 ? " Nothing writes it."
                                     : " Nothing writes it, and no thread touched any data: a "
                                       "launch of 0 blocks does nothing.";
  } else if (found.constant && (selects || trace->run.op == OP_MUL)) {
    blamed = found.constant;
    reason = arena_printf(arena, " That is the %s on line %d, which is not the identity of %s.",
                          value_text(wrong).text, trace->events.items[blamed].line,
                          OP_NAMES[trace->run.op]);
  } else if (wrong.type && found.is_fold && (found.last_operation || !selects)) {
    reason = miscounted(
        arena, trace, &found,
        kind == CHECK_REDUCE ? trace->input.count : index + (kind == CHECK_SCAN_INCLUSIVE));
  }
  if (blamed && trace->events.items[blamed].line != finding->line) {
    finding->other_line = finding->line;
    finding->line = trace->events.items[blamed].line;
  }
  if (!finding->line) finding->line = kernel_line;

  // A reason that holds for the catalog's kernels, such as rounding, may not hold here.
  const char *end = strstr(finding->message, ". ");
  int length = end ? (int)(end - finding->message) + 1 : (int)strlen(finding->message);
  finding->message = arena_printf(arena, "%.*s%s", length, finding->message, reason);
}
