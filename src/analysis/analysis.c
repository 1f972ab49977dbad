#include "analysis/analysis.h"

#include "analysis/lineage.h"
#include "analysis/stages.h"

Analysis *analysis_of(Arena *arena, const Trace *trace) {
  Analysis *analysis = ARENA_NEW(arena, Analysis);
  analysis->trace = trace;
  analysis->counters = counters_of(trace);
  analysis->correct = !trace->interruption.kind && trace_first_difference(trace) < 0;

  AnalysisBuild build = {
      .arena = arena, .scratch = arena_new(), .trace = trace, .analysis = analysis};
  if (!trace->counts_only) {
    analysis->shapes = shapes_of(arena, trace, &analysis->is_2d);
    stage_steps(&build);
    stage_writes(&build);
    analysis->critical_path = lineage_critical_path(arena, analysis);
    stage_history(&build);
    stage_step_summaries(&build);
    stage_memory(&build);
    stage_captions(&build);
    stage_folds(&build);
  }
  stage_findings(&build);
  if (trace_is_whole_program(trace)) analysis->correct = analysis->findings.count == 0;
  stage_cause(&build);
  arena_free(build.scratch);
  return analysis;
}

bool analysis_makes_matrix(const Analysis *analysis) {
  const Trace *trace = analysis->trace;
  for (int i = 0; analysis->is_2d && i < trace->buffers.count; i++)
    if (trace->program ||
        (trace->buffers.items[i].role == ROLE_OUTPUT && trace->buffers.items[i].rows))
      return true;
  return false;
}
