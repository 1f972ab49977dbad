// The searches for a kernel's faults, in the order in which they run. Each leaves out what an
// earlier one explains, so that one mistake is told once.
#pragma once

#include "analysis/stages.h"

typedef struct {
  AnalysisBuild *build;
  // For each launch, the first barrier interval that threads did not end together, or INT_MAX.
  int *diverged_at;
  bool *raced;  // For each event.
} FaultSearch;

void faults_find_barrier_divergence(FaultSearch *search);
void faults_find_out_of_bounds(FaultSearch *search);
void faults_find_races(FaultSearch *search);
// Unwritten cells and inactive lanes, where their values came to matter.
void faults_find_undefined_values(FaultSearch *search);

// A finding at an event's line, step and cell, still without its message.
Finding faults_finding_at(const FaultSearch *search, FindingKind kind, int event);
// Whether there is a finding of this kind on the event's line already.
bool faults_told(const FaultSearch *search, FindingKind kind, int event);
const Launch *faults_launch_of(const Trace *trace, int event);
// "thread 2 of block 1".
const char *faults_thread_of(const FaultSearch *search, int event);
// The last step that the block had begun when it came to the barrier.
int faults_step_before(const AnalysisBuild *build, const Launch *launch, const Barrier *barrier);
