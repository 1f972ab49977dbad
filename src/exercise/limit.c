#include "exercise/limit.h"

#include <math.h>

#include "base/text.h"

const MeasureWords MEASURES[MEASURE_COUNT] = {
    {"work", "Work is the number of operations on data, by all threads together."},
    {"span", "Span is the longest chain of operations that must wait for each other."},
    {"barriers", "That counts each __syncthreads() that a block passes."},
    {"global reads", "That counts each cell that any thread reads from global memory."},
    {"global writes", "That counts each cell that any thread writes to global memory."},
    {"accesses a thread",
     "That counts the busiest thread's reads and writes, of global and shared memory."},
    {"bank ways", "That is the most different cells that a warp wants from one bank at once."},
    {"sectors a request",
     "That is the most 32-byte pieces of global memory that a warp touches at once."}};

static bool read_limit(Scanner *scanner, Limit *limit) {
  while (limit->measure < MEASURE_COUNT && !scanner_take(scanner, MEASURES[limit->measure].name))
    limit->measure++;
  if (limit->measure == MEASURE_COUNT) {
    const char *names[MEASURE_COUNT];
    for (int i = 0; i < MEASURE_COUNT; i++) names[i] = MEASURES[i].name;
    return scanner_refuse(scanner, text_alternatives(scanner->arena, names, MEASURE_COUNT));
  }
  if (!scanner_take(scanner, "≤") && !scanner_expect(scanner, "<=")) return false;
  char *text = arena_strdup(scanner->arena, scanner->at);
  for (size_t end = strlen(text); end && strchr(" \t;", text[end - 1]);) text[--end] = '\0';
  limit->formula = text;
  limit->advice = scanner->comment;
  limit->most = formula_read(scanner);
  return limit->most && scanner_expect_end(scanner);
}

bool limits_read(Scanner *scanner, LimitArray *limits) {
  while (scanner_next_line(scanner)) {
    Limit limit = {0};
    if (!read_limit(scanner, &limit)) return false;
    for (int i = 0; i < limits->count; i++)
      if (limits->items[i].measure == limit.measure)
        return refuse_line(scanner->error, scanner->line, "there are two limits on %s",
                           MEASURES[limit.measure].name);
    ARRAY_PUSH(scanner->arena, *limits, limit);
  }
  return true;
}

bool limit_allowed(const Limit *limit, const VariableArray *sizes, int64_t *allowed, Error *error) {
  static const double HUGE_COUNT = 0x1p53;
  Amount amount;
  if (!formula_evaluate(limit->most, sizes, &(Random){0}, &amount, error)) return false;
  *allowed = (int64_t)fmax(0, fmin(amount.value, HUGE_COUNT));
  return true;
}

static bool touches_memory(const Trace *trace, const Event *event) {
  if (!event_is_access(event)) return false;
  MemorySpace space = trace->buffers.items[event->buffer].space;
  return space == SPACE_GLOBAL || space == SPACE_SHARED;
}

// The busiest thread of each launch, added up. Unlike the span, this sees a loop that only moves
// or tests data.
static Measured count_accesses(const Trace *trace) {
  Arena *arena = arena_new();
  Measured total = {0};
  int most_in_any = 0;
  for (int i = 0; i < trace->launches.count; i++) {
    const Launch *launch = &trace->launches.items[i];
    int *counts = ARENA_ARRAY(arena, int, launch->blocks * launch->threads), most = 0;
    for (int e = 0; launch->kind == LAUNCH_KERNEL && e < launch->event_count; e++) {
      const Event *event = &trace->events.items[launch->first_event + e];
      if (!touches_memory(trace, event) || ++counts[event->thread] <= most) continue;
      if (++most > most_in_any && event->kind == EVENT_LOAD) {
        most_in_any = most;
        total.event = launch->first_event + e;
      }
    }
    total.amount += most;
  }
  arena_free(arena);
  return total;
}

static Measured worst_request(const Analysis *analysis, bool is_shared) {
  Measured worst = {0};
  for (int i = 0; i < analysis->steps.count; i++) {
    const MemoryExamples *examples = &analysis->steps.items[i].memory_examples;
    const WarpRequest *request = is_shared ? examples->worst_shared : examples->worst_global;
    if (request && request->cost > worst.amount) worst = (Measured){request->cost, request->event};
  }
  return worst;
}

static bool counts_towards(Measure measure, const Trace *trace, const Event *event) {
  if (measure == MEASURE_WORK || measure == MEASURE_SPAN) return event_is_work(event);
  return event->kind == (measure == MEASURE_GLOBAL_READS ? EVENT_LOAD : EVENT_STORE) &&
         trace->buffers.items[event->buffer].space == SPACE_GLOBAL;
}

// The deepest event of the line that adds most.
static int typical_event(Measure measure, const Trace *trace) {
  enum { LINE_SLOTS = 1024 };
  struct {
    int count, deepest;
  } lines[LINE_SLOTS] = {0}, *most = lines;
  const Event *events = trace->events.items;
  for (int i = 1; i < trace->events.count; i++) {
    if (!events[i].line || !counts_towards(measure, trace, &events[i])) continue;
    int slot = (int)events[i].line % LINE_SLOTS, deepest = lines[slot].deepest;
    bool is_deeper = !deepest || events[i].level > events[deepest].level;
    if (is_deeper) lines[slot].deepest = i;
    if (is_deeper || measure != MEASURE_SPAN) lines[slot].count++;
    if (lines[slot].count > most->count) most = &lines[slot];
  }
  return most->deepest;
}

Measured limit_measure(Measure measure, const Trace *trace, const Analysis *analysis) {
  const ProgramRecord *record = trace->program;
  switch (measure) {
    case MEASURE_WORK: return (Measured){record->work, typical_event(measure, trace)};
    case MEASURE_SPAN: return (Measured){record->span, typical_event(measure, trace)};
    case MEASURE_BARRIERS: return (Measured){record->barriers, 0};
    case MEASURE_GLOBAL_READS:
      return (Measured){record->global_reads, typical_event(measure, trace)};
    case MEASURE_GLOBAL_WRITES:
      return (Measured){record->global_writes, typical_event(measure, trace)};
    case MEASURE_ACCESSES: return count_accesses(trace);
    default: return worst_request(analysis, measure == MEASURE_BANK_WAYS);
  }
}
