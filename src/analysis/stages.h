// The stages that build an Analysis, in order, and what they hand to one another.
#pragma once

#include "analysis/analysis.h"
#include "base/grouping.h"

// Where a step lies in its launch.
typedef struct {
  int launch;
  uint32_t first_interval, last_interval;
} StepExtent;

typedef struct {
  Arena *arena;
  Arena *scratch;  // Freed when the analysis is made.
  const Trace *trace;
  Analysis *analysis;
  ARRAY(StepExtent) extents;
  // For each store, the phase event that its thread was in, or 0.
  int *phase_of;
  // For each store or address, the address before it that its thread used since its last store.
  int *earlier_address;
  Grouping by_step;    // Of events.
  bool *is_last_copy;  // For each store: its thread ends an interval by copying a register.
} AnalysisBuild;

// Gives each event a step.
void stage_steps(AnalysisBuild *build);
// Makes the rows, writes and sources of each step.
void stage_writes(AnalysisBuild *build);
// Lists each cell's writes.
void stage_history(AnalysisBuild *build);
// Gives each step its phase, threads and running counters.
void stage_step_summaries(AnalysisBuild *build);
// Counts bank conflicts, sectors and divergent warps.
void stage_memory(AnalysisBuild *build);
void stage_captions(AnalysisBuild *build);
void stage_folds(AnalysisBuild *build);
void stage_findings(AnalysisBuild *build);
// Tells why the output is wrong. It copies the analysis, so it comes last.
void stage_cause(AnalysisBuild *build);

// For a program's run: the caption of step 0 or of a step that is not a kernel's.
const char *host_caption(Arena *arena, const Analysis *analysis, int index);
// Gives the faults that were found as it ran their places among the steps.
void program_findings_add(AnalysisBuild *build);
