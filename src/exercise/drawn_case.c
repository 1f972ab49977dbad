#include "exercise/drawn_case.h"

#include <math.h>

#include "analysis/why/why.h"
#include "base/text.h"

static bool is_right(Value got, Value wanted, double tolerance) {
  if (!wanted.type || value_equal(got, wanted)) return true;
  double target = value_number(wanted);
  return got.type && value_type_is_float(wanted.type) && isfinite(target) &&
         fabs(value_number(got) - target) <= tolerance * fmax(1, fabs(target));
}

WrongCells drawn_case_compare(const Case *tried, const CaseRun *run, double tolerance) {
  WrongCells wrong = {.array = -1};
  for (int a = 0; a < tried->plan.array_count && !wrong.count; a++)
    for (int i = 0; tried->expected[a] && i < tried->plan.arrays[a].length; i++)
      if (!is_right(run->after[a][i], tried->expected[a][i], tolerance) && !wrong.count++)
        wrong = (WrongCells){a, i, 1};
  return wrong;
}

// -1 if it is not drawn.
static int find_buffer(const Trace *trace, const CaseArray *array) {
  for (int i = 0; i < trace->buffers.count; i++) {
    const Buffer *buffer = &trace->buffers.items[i];
    if (buffer->space == SPACE_GLOBAL && text_equal(buffer->name, array->name)) return i;
  }
  return -1;
}

static void describe(const DrawnCase *drawn) {
  Trace *trace = drawn->run->trace;
  const CasePlan *plan = &drawn->tried->plan;
  trace->run.algorithm = drawn->exercise->name;
  trace->run.title = drawn->exercise->title;
  for (int a = 0; a < plan->array_count; a++) {
    int buffer = find_buffer(trace, &plan->arrays[a]);
    if (buffer >= 0) trace->buffers.items[buffer].shape[0] = plan->arrays[a].columns;
  }
}

static Fault fault_at(const Trace *trace, FindingKind kind, int event) {
  Fault fault = {.kind = kind, .launch = -1, .event = event, .cell = NO_CELL};
  const Event *at = &trace->events.items[event];
  fault.lines[0] = (SourceLine){at->source, at->line};
  for (int i = 0; event && i < trace->launches.count; i++)
    if (trace->launches.items[i].first_event <= event) fault.launch = i;
  if (!fault.lines[0].line && trace->program->launches.count)
    fault.lines[0] = ARRAY_LAST(trace->program->launches).line;
  return fault;
}

// The last store to it that is drawn, or 0.
static int last_store(const Trace *trace, int buffer, int index) {
  int id = trace->events.count - 1;
  for (; id > 0; id--) {
    const Event *event = &trace->events.items[id];
    if (event_writes_cell(event) && event->buffer == buffer &&
        buffer_true_index(&trace->buffers.items[buffer], event->index) == index)
      break;
  }
  return id;
}

// A figure draws the expected values under its one output.
static void show_expected(const DrawnCase *drawn, int array, int buffer) {
  Trace *trace = drawn->run->trace;
  Buffer *buffers = trace->buffers.items;

  for (int i = 0; i < trace->buffers.count; i++)
    if (i != buffer && buffers[i].role == ROLE_OUTPUT) buffers[i].role = ROLE_SCRATCH;
  trace->output = numbers_new(drawn->arena, buffers[buffer].length);
  trace->expected = numbers_new(drawn->arena, trace->output.count);
  for (int i = 0; i < trace->output.count; i++) {
    Value got = drawn->run->after[array][i], wanted = drawn->tried->expected[array][i];
    if (!wanted.type) continue;
    trace->output.values[i] = got;
    trace->expected.values[i] =
        is_right(got, wanted, drawn->exercise->setup.tolerance) ? got : wanted;
  }
}

static bool is_drawn_whole(const Trace *trace, int buffer, const CaseArray *array) {
  return buffer >= 0 && trace->buffers.items[buffer].length == array->length;
}

static bool is_written(const Trace *trace, int buffer) {
  for (int id = 1; id < trace->events.count; id++)
    if (event_writes_cell(&trace->events.items[id]) && trace->events.items[id].buffer == buffer)
      return true;
  return false;
}

// There is no cause to find in a kernel that has yet to be written.
static void find_cause(const DrawnCase *drawn, const CaseArray *array, Fault *fault) {
  const Trace *trace = drawn->run->trace, *reference = drawn->reference;
  if (!reference || !reference->program->is_drawn_whole || !trace->program->is_drawn_whole) return;
  Cell right = {find_buffer(reference, array), fault->cell.index};
  if (is_drawn_whole(reference, right.buffer, array) && is_written(trace, fault->cell.buffer))
    why_wrong(drawn->arena, (Answer){.trace = trace, .cell = fault->cell},
              (Answer){.trace = reference, .cell = right}, fault);
}

static void add_wrong_result(const DrawnCase *drawn) {
  Arena *arena = drawn->arena;
  Trace *trace = drawn->run->trace;
  WrongCells wrong = drawn_case_compare(drawn->tried, drawn->run, drawn->exercise->setup.tolerance);
  if (!wrong.count) return;
  const CaseArray *array = &drawn->tried->plan.arrays[wrong.array];
  int buffer = find_buffer(trace, array);
  Fault fault = fault_at(trace, FINDING_WRONG_RESULT, last_store(trace, buffer, wrong.index));
  Value got = drawn->run->after[wrong.array][wrong.index];
  ValueText wanted = value_text(drawn->tried->expected[wrong.array][wrong.index]);
  const char *cell = case_cell_name(arena, array, wrong.index);
  Text message = {.arena = arena};
  if (!got.type || (!fault.event && trace->program->is_drawn_whole))
    text_printf(&message, "Nothing writes %s, which should be %s.", cell, wanted.text);
  else
    text_printf(&message, "%s is %s, but should be %s.", cell, value_text(got).text, wanted.text);
  fault.message = message.bytes;
  if (is_drawn_whole(trace, buffer, array)) {
    fault.cell = (Cell){buffer, wrong.index};
    find_cause(drawn, array, &fault);
    show_expected(drawn, wrong.array, buffer);
  }
  if (wrong.count > 1)
    fault.message = arena_printf(
        arena, "%s %s %s cells of %s are wrong.", fault.message,
        wrong.count == array->length
            ? "All"
            : arena_printf(arena, "In all, %s of the", text_grouped(arena, wrong.count)),
        text_grouped(arena, array->length), array->name);
  ARRAY_PUSH(arena, trace->program->faults, fault);
}

static void add_over_limit(const DrawnCase *drawn, const Limit *limit, int64_t measured) {
  Arena *arena = drawn->arena;
  Trace *trace = drawn->run->trace;
  int64_t allowed = 0;
  limit_allowed(limit, &drawn->tried->sizes, &allowed, &(Error){0});
  if (measured <= allowed) return;
  const Analysis *analysis = limit->measure >= MEASURE_BANK_WAYS ? analysis_of(arena, trace) : NULL;
  Fault fault =
      fault_at(trace, FINDING_OVER_LIMIT, limit_measure(limit->measure, trace, analysis).event);
  const MeasureWords *words = &MEASURES[limit->measure];
  fault.message = arena_printf(arena, "%s: %s, where the limit is %s. %s%s%s",
                               text_capitalized(arena, words->name), text_grouped(arena, measured),
                               text_grouped(arena, allowed), words->meaning,
                               *limit->advice ? " " : "", limit->advice);
  ARRAY_PUSH(arena, trace->program->faults, fault);
}

// After some faults a GPU has no answer, and what the interpreter made up is not worth comparing.
static bool has_answer(const ProgramRecord *record) {
  for (int i = 0; i < record->faults.count; i++) {
    const Fault *fault = &record->faults.items[i];
    if (!fault->is_warning && (FINDING_TRAITS[fault->kind].effects & FINDING_SPOILS_ANSWER ||
                               fault->kind == FINDING_UNINITIALIZED_READ))
      return false;
  }
  return true;
}

const Analysis *drawn_case_analyse(const DrawnCase *drawn) {
  const LimitArray *limits = &drawn->exercise->limits;
  describe(drawn);
  if (has_answer(drawn->run->trace->program)) add_wrong_result(drawn);
  for (int i = 0; drawn->measures && i < limits->count; i++)
    add_over_limit(drawn, &limits->items[i], drawn->measures[limits->items[i].measure]);
  return analysis_of(drawn->arena, drawn->run->trace);
}
