#include "check/explain.h"

#include "base/integers.h"
#include "base/text.h"
#include "catalog/catalog.h"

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

static void add_input(const Trace *trace, int index, int times, Ingredients *found) {
  if (index < trace->input.count) add_times(&found->inputs[index], times);
}

static void find_ingredients(const Trace *trace, Value wrong, Ingredients *found) {
  for (int id = trace->events.count - 1; id > 0; id--) {
    const Event *event = &trace->events.items[id];
    int times = found->events[id];
    if (!times) continue;
    add_times(&found->events[event->a], times);
    if (event->kind == EVENT_OP && !(event->flags & EVENT_DERIVED)) {
      add_times(&found->events[event->b], times);
      found->is_fold &= event->op == trace->run.op;
      if (!found->last_operation) found->last_operation = id;
    } else if (event->kind == EVENT_CONSTANT) {
      if (value_equal(value_of_event(event), wrong)) found->constant = id;
    } else if (event->kind == EVENT_LOAD && !event->a && !(event->flags & EVENT_OUT_OF_BOUNDS) &&
               trace->buffers.items[event->buffer].role == ROLE_INPUT) {
      add_input(trace, event->index, times, found);
    } else if (event->kind == EVENT_LOAD && !event->a &&
               trace->buffers.items[event->buffer].role == ROLE_SCRATCH) {
      // What the host put there may stand for any of the inputs.
      found->is_fold = false;
    }
  }
}

typedef enum { USE_RIGHT, USE_MISSING, USE_REPEATED, USE_EXTRA } InputUse;

static InputUse use_of(const Ingredients *found, Op op, int index, int wanted_count) {
  int times = found->inputs[index];
  if (index >= wanted_count) return times ? USE_EXTRA : USE_RIGHT;
  return !times                                      ? USE_MISSING
         : times > 1 && op != OP_MAX && op != OP_MIN ? USE_REPEATED
                                                     : USE_RIGHT;
}

// "input 2", "inputs 4 to 7", "input 2 and 5 others"; NULL for none.
static const char *inputs_with(Arena *arena, const Trace *trace, const Ingredients *found,
                               int wanted_count, InputUse use) {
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
  for (InputUse use = USE_MISSING; use <= USE_EXTRA; use++) {
    const char *inputs = inputs_with(arena, trace, found, wanted_count, use);
    if (inputs)
      text_printf(&text, "%s %s %s%s", text.length ? ", and" : " It", phrases[use][0], inputs,
                  phrases[use][1]);
  }
  if (text.length) text_append(&text, ".");
  return text_string(&text);
}

// Starts from the last store to each part, and blames the first of them.
static void seed(const Trace *trace, Cell first, int stride, int count, Ingredients *found,
                 Fault *fault) {
  for (int i = 0; i < count; i++) {
    Cell cell = {first.buffer, first.index + i * stride};
    int id = trace->events.count - 1;
    for (; id > 0; id--) {
      const Event *event = &trace->events.items[id];
      if (event_writes_cell(event) && event->buffer == cell.buffer && event->index == cell.index)
        break;
    }
    found->events[id] = id > 0;
    if (!id && trace->buffers.items[cell.buffer].role == ROLE_INPUT)
      add_input(trace, cell.index, 1, found);
    if (!id || fault->event) continue;
    fault->event = id;
    fault->cell = cell;
  }
  for (int i = 0; i < trace->launches.count && fault->event; i++)
    if (trace->launches.items[i].first_event <= fault->event) fault->launch = i;
}

static SourceLine line_of(const Trace *trace, int id) {
  return (SourceLine){trace->events.items[id].source, trace->events.items[id].line};
}

// Sets `*blamed` to the event whose line is most to blame, if any.
static const char *find_reason(const Trial *trial, int buffer, int stride, int count, Fault *fault,
                               int *blamed) {
  Arena *arena = trial->reading->target->arena;
  const Trace *trace = trial->job.trace;
  CheckKind kind = trial->reading->options.kind;
  int index = trace_first_difference(trace);
  if (trial->job.call.most_events < 0 || !trace->program->is_drawn_whole)
    return trial->n > MAX_TRACED_N ? " A run of that size is too large to draw." : "";
  if (buffer < 0) return "";

  Value wrong = trace->output.values[index];
  Ingredients found = {ARENA_ARRAY(arena, int, trace->events.count),
                       ARENA_ARRAY(arena, int, trace->input.count), true, 0, 0};
  seed(trace, (Cell){buffer, index}, stride, count, &found, fault);
  find_ingredients(trace, wrong, &found);
  *blamed = found.last_operation;
  bool selects = trace->run.op == OP_MAX || trace->run.op == OP_MIN;
  if (!fault->event && !found.inputs[index]) return " Nothing writes it.";
  if (found.constant && (selects || trace->run.op == OP_MUL)) {
    *blamed = found.constant;
    return arena_printf(arena, " That is the %s on line %d, which is not the identity of %s.",
                        value_text(wrong).text, line_of(trace, *blamed).line,
                        OP_NAMES[trace->run.op]);
  }
  if (!wrong.type || !found.is_fold || (selects && !found.last_operation)) return "";
  return miscounted(
      arena, trace, &found,
      kind == CHECK_REDUCE ? trace->input.count : index + (kind == CHECK_SCAN_INCLUSIVE));
}

Fault explain_wrong_result(const Trial *trial, int buffer, int stride, int count) {
  Arena *arena = trial->reading->target->arena;
  const Trace *trace = trial->job.trace;
  Fault fault = {.kind = FINDING_WRONG_RESULT, .launch = -1, .cell = NO_CELL};
  int blamed = 0, index = trace_first_difference(trace);
  const char *reason = find_reason(trial, buffer, stride, count, &fault, &blamed);
  fault.lines[0] = line_of(trace, blamed ? blamed : fault.event);
  if (line_of(trace, fault.event).line != fault.lines[0].line)
    fault.lines[1] = line_of(trace, fault.event);
  if (!fault.lines[0].line) fault.lines[0] = trial->reading->target->line;
  Value wrong = trace->output.values[index];
  fault.message = arena_printf(
      arena, "%s is %s, where a serial loop gives %s.%s",
      trace->expected.count == 1 ? "The result" : arena_printf(arena, "Output %d", index),
      wrong.type ? value_text(wrong).text : "undefined",
      value_text(trace->expected.values[index]).text, reason);
  return fault;
}
