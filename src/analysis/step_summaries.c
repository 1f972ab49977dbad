// What each step adds up to: its phase, the threads at work, and the counters so far.
#include <string.h>

#include "analysis/stages.h"
#include "base/text.h"

// The first computed write speaks for the step; failing that, the first of all.
static const Write *leading_write(const Analysis *analysis, const Step *step) {
  const Write *writes = &analysis->writes.items[step->first_write];
  for (int i = 0; i < step->write_count; i++)
    if (writes[i].kind == WRITE_COMPUTED) return &writes[i];
  return writes;
}

static const char *detail_of(Arena *arena, const Trace *trace, const Event *phase) {
  if (phase->index < 0) return "";
  return arena_printf(arena, "%s %d", trace->labels.items[phase->index], (int32_t)phase->bits);
}

// "scan" for "scan<128, int>".
static const char *short_name(Arena *arena, const char *kernel) {
  return arena_strndup(arena, kernel, strcspn(kernel, "<"));
}

static void name_host_step(const AnalysisBuild *build, Step *step) {
  static const char *const DETAILS[LAUNCH_KIND_COUNT] = {[LAUNCH_COPY_IN] = "copy in",
                                                         [LAUNCH_COPY_OUT] = "copy back",
                                                         [LAUNCH_COPY_ACROSS] = "copy",
                                                         [LAUNCH_FILL] = "fill",
                                                         [LAUNCH_HOST_WRITE] = "write"};
  const Launch *launch = &build->trace->launches.items[step->launch];
  step->phase = launch->kind == LAUNCH_UNDRAWN   ? PHASE_UNDRAWN
                : launch->kind == LAUNCH_LIBRARY ? short_name(build->arena, launch->kernel)
                                                 : PHASE_HOST;
  if (DETAILS[launch->kind]) step->detail = DETAILS[launch->kind];
}

// An operation above the line that read its operand is in a helper, such as a functor, which many
// steps share. The read says more.
static int line_of_work(const Event *events, const Event *work) {
  const Event *operands[] = {&events[work->a], &events[work->b]};
  for (int i = 0; i < 2; i++)
    if (operands[i]->kind == EVENT_LOAD && operands[i]->source == work->source &&
        operands[i]->line > work->line && operands[i]->interval == work->interval)
      return operands[i]->line;
  return work->line;
}

// A program's kernels do not name their phases, so each is one phase, and its steps go by line.
static void name_kernel_step(const AnalysisBuild *build, Step *step) {
  step->phase = short_name(build->arena, build->trace->launches.items[step->launch].kernel);
  int line = step->write_count ? leading_write(build->analysis, step)->line : 0;
  if (!line) return;
  const Event *events = build->trace->events.items;
  const Event *store = &events[leading_write(build->analysis, step)->event];
  const Event *value = &events[store->a];
  bool shows_work = event_is_work(value) && value->line && value->source == step->source &&
                    leading_write(build->analysis, step)->kind == WRITE_COMPUTED;
  step->detail =
      arena_printf(build->arena, "line %d", shows_work ? line_of_work(events, value) : line);
}

static void name_phase(const AnalysisBuild *build, Step *step) {
  const Trace *trace = build->trace;
  const Write *leading = step->write_count ? leading_write(build->analysis, step) : NULL;
  if (!leading || (trace->program && !build->phase_of[leading->event])) {
    bool is_kernel = trace->launches.items[step->launch].kind == LAUNCH_KERNEL;
    (is_kernel ? name_kernel_step : name_host_step)(build, step);
    return;
  }
  if (!build->phase_of[leading->event]) {
    bool to_global = trace->buffers.items[leading->cell.buffer].space == SPACE_GLOBAL;
    step->phase = leading->kind == WRITE_COMPUTED ? "compute" : to_global ? "store" : "load";
    return;
  }
  const Event *phase = &trace->events.items[build->phase_of[leading->event]];
  step->phase = trace->labels.items[phase->buffer];
  step->detail = detail_of(build->arena, trace, phase);
}

// Without a barrier a thread can run ahead, so that no one phase is true of the step.
static void name_overlap(const AnalysisBuild *build, int index) {
  enum { MOST_NAMED = 3 };
  const Trace *trace = build->trace;
  const char *names[MOST_NAMED + 1];
  int count = 0;
  for (int i = build->by_step.starts[index];
       i < build->by_step.starts[index + 1] && count <= MOST_NAMED; i++) {
    int id = build->by_step.members[i];
    if (!event_writes_cell(&trace->events.items[id]) || !build->phase_of[id]) continue;
    const Event *phase = &trace->events.items[build->phase_of[id]];
    const char *name =
        arena_printf(build->scratch, "“%s%s%s”", trace->labels.items[phase->buffer],
                     phase->index < 0 ? "" : ", ", detail_of(build->scratch, trace, phase));
    if (text_find_name(name, names, count) < 0) names[count++] = name;
  }
  if (count < 2) return;
  if (count > MOST_NAMED) names[MOST_NAMED] = "more";
  Step *step = &build->analysis->steps.items[index];
  step->detail = "mixed phases";
  step->overlap = text_series(build->arena, names, count);
}

static void find_active_threads(const AnalysisBuild *build, int index, Arena *scratch) {
  Step *step = &build->analysis->steps.items[index];
  const Launch *launch = &build->trace->launches.items[step->launch];
  if (launch->kind != LAUNCH_KERNEL) return;
  int threads = launch->blocks * launch->threads;
  bool *active = ARENA_ARRAY(scratch, bool, threads);
  for (int i = build->by_step.starts[index]; i < build->by_step.starts[index + 1]; i++) {
    const Event *event = &build->trace->events.items[build->by_step.members[i]];
    if (event_is_work(event) && event->thread < (uint32_t)threads) active[event->thread] = true;
  }
  bool computes = step->write_count && leading_write(build->analysis, step)->kind == WRITE_COMPUTED;
  for (int i = step->first_write; i < step->first_write + step->write_count; i++) {
    const Write *write = &build->analysis->writes.items[i];
    bool only_echoes = index > 0 && build->analysis->rows.items[write->row].echo_of >= 0;
    bool only_carries = step->work && computes && (write->kind == WRITE_COPY || write->identity);
    if (write->event && !only_echoes && !only_carries)
      active[write->block * launch->threads + write->thread] = true;
  }
  for (int thread = 0; thread < threads; thread++)
    if (active[thread]) ARRAY_PUSH(build->arena, step->active_threads, thread);
}

static void find_tested_buffers(const AnalysisBuild *build, int index) {
  const Event *events = build->trace->events.items;
  IntArray *tested = &build->analysis->steps.items[index].tested_buffers;
  for (int i = build->by_step.starts[index]; i < build->by_step.starts[index + 1]; i++) {
    const Event *test = &events[build->by_step.members[i]], *load = &events[test->a];
    if (test->kind != EVENT_TEST || !test->a || load->kind != EVENT_LOAD ||
        build->trace->buffers.items[load->buffer].role == ROLE_HIDDEN)
      continue;
    int known = 0;
    while (known < tested->count && tested->items[known] != load->buffer) known++;
    if (known == tested->count) ARRAY_PUSH(build->arena, *tested, load->buffer);
  }
}

static void count_events(const AnalysisBuild *build, int index, Counters *so_far) {
  if (analysis_is_host_step(build->analysis, index)) return;
  for (int i = build->by_step.starts[index]; i < build->by_step.starts[index + 1]; i++) {
    const Event *event = &build->trace->events.items[build->by_step.members[i]];
    counters_add_traffic(so_far, build->trace, event);
    if (!event_is_work(event)) continue;
    build->analysis->steps.items[index].work++;
    so_far->work++;
    if (event->level > so_far->span) so_far->span = event->level;
  }
}

static Boundary boundary_after(const AnalysisBuild *build, int index) {
  if (index + 1 == build->extents.count) return BOUNDARY_NONE;
  const StepExtent *extent = &build->extents.items[index], *next = extent + 1;
  if (index == 0 && build->trace->program && !build->by_step.starts[1]) return BOUNDARY_NONE;
  if (next->launch != extent->launch) return BOUNDARY_LAUNCH;
  return next->first_interval > extent->last_interval ? BOUNDARY_BARRIER : BOUNDARY_NONE;
}

// A step includes the barrier that ends it.
static void count_synchronization(const AnalysisBuild *build, int index, Counters *so_far) {
  const Step *step = &build->analysis->steps.items[index];
  bool is_last = index + 1 == build->extents.count;
  int ended =
      is_last ? build->trace->launches.count : step->launch + (step->boundary == BOUNDARY_LAUNCH);
  int begun = is_last ? ended : step->launch + 1;
  if (index == 0 && build->trace->program && !build->by_step.starts[1]) return;
  so_far->launches = 0;
  for (int i = 0; i < begun; i++)
    so_far->launches += build->trace->launches.items[i].kind == LAUNCH_KERNEL;
  so_far->barriers = 0;
  for (int i = 0; i < ended; i++) so_far->barriers += build->trace->launches.items[i].most_barriers;
  if (ended == step->launch)
    so_far->barriers +=
        build->extents.items[index].last_interval + (step->boundary == BOUNDARY_BARRIER);
}

void stage_step_summaries(AnalysisBuild *build) {
  Analysis *analysis = build->analysis;
  const int64_t *times =
      analysis_steps_on_p(build->scratch, analysis, build->trace->run.processors);
  Counters so_far = {.peak_bytes = build->trace->peak_bytes};
  Arena *scratch = arena_new();
  for (int index = 0; index < analysis->steps.count; index++) {
    Step *step = &analysis->steps.items[index];
    step->phase = "input";
    step->detail = "";
    if (index > 0) name_phase(build, step);
    if (index > 0 && build->trace->run.dropped_line) name_overlap(build, index);
    step->boundary = boundary_after(build, index);
    find_tested_buffers(build, index);
    count_events(build, index, &so_far);
    count_synchronization(build, index, &so_far);
    so_far.steps_on_p = times[index];
    const ProgramRecord *program = build->trace->program;
    if (program && program->is_drawn_whole && index + 1 == analysis->steps.count)
      so_far = analysis->counters;
    step->so_far = so_far;
    if (build->trace->launches.count) find_active_threads(build, index, scratch);
    arena_clear(scratch);
  }
  arena_free(scratch);
}
