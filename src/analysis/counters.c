#include "analysis/counters.h"

#include "analysis/analysis.h"

int64_t counters_steps_of_level(int64_t work, int64_t processors) {
  return processors ? (work + processors - 1) / processors : 1;
}

int64_t counters_steps_on_p(const Trace *trace, int64_t processors) {
  int64_t steps = 0;
  for (int level = 0; level < trace->work_at_level.count; level++)
    steps += counters_steps_of_level(trace->work_at_level.items[level], processors);
  return steps;
}

void counters_add_traffic(Counters *counters, const Trace *trace, const Event *event) {
  // The interpreter does not count an access that it refused.
  if (!event_is_access(event) || (trace->program && event->flags & EVENT_OUT_OF_BOUNDS)) return;
  if (trace->buffers.items[event->buffer].space != SPACE_GLOBAL) return;
  if (event->kind == EVENT_LOAD)
    counters->global_reads++;
  else
    counters->global_writes++;
}

static Counters counters_of_program(const Trace *trace) {
  const ProgramRecord *program = trace->program;
  int64_t processors = trace->run.processors;
  return (Counters){
      .work = program->work,
      .span = program->span,
      .barriers = program->barriers,
      .launches = program->launch_count,
      .steps_on_p = processors ? counters_steps_on_p(trace, processors) : program->span,
      .global_reads = program->global_reads,
      .global_writes = program->global_writes,
      .peak_bytes = trace->peak_bytes};
}

Counters counters_of(const Trace *trace) {
  if (trace->program) return counters_of_program(trace);
  Counters counters = {.span = trace->work_at_level.count,
                       .launches = trace->launches.count,
                       .steps_on_p = counters_steps_on_p(trace, trace->run.processors),
                       .peak_bytes = trace->peak_bytes};
  for (int level = 0; level < trace->work_at_level.count; level++)
    counters.work += trace->work_at_level.items[level];
  for (int i = 0; i < trace->launches.count; i++)
    counters.barriers += trace->launches.items[i].most_barriers;
  for (int i = 1; i < trace->events.count; i++)
    counters_add_traffic(&counters, trace, &trace->events.items[i]);
  return counters;
}

// A level is charged to the step that completes it.
int64_t *analysis_steps_on_p(Arena *arena, const Analysis *analysis, int64_t processors) {
  const Trace *trace = analysis->trace;
  int64_t *times = ARENA_ARRAY(arena, int64_t, analysis->steps.count);
  if (analysis->steps.count == 0) return times;

  Arena *scratch = arena_new();
  int levels = trace->work_at_level.count;
  int *last_step = ARENA_ARRAY(scratch, int, levels);
  for (int i = 1; i < trace->events.count; i++) {
    const Event *event = &trace->events.items[i];
    if (!event_is_work(event) || event->level < 1 || event->level > (uint32_t)levels) continue;
    if (analysis->event_steps[i] > last_step[event->level - 1])
      last_step[event->level - 1] = analysis->event_steps[i];
  }
  for (int level = 0; level < levels; level++)
    times[last_step[level]] +=
        counters_steps_of_level(trace->work_at_level.items[level], processors);
  for (int step = 1; step < analysis->steps.count; step++) times[step] += times[step - 1];
  arena_free(scratch);
  return times;
}
