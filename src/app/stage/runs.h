// A request, run and analysed on a worker.
#pragma once

#include "app/stage/columns.h"
#include "app/stage/request.h"
#include "base/platform/job.h"
#include "catalog/smaller.h"
#include "device/device.h"
#include "figure/comparison.h"
#include "figure/figure.h"

// Read-only once its job is done. It lies in the job's arena.
typedef struct {
  RunRequest request;
  int side_count;
  const Analysis *analyses[MAX_SIDES];
  const Comparison *comparison;        // NULL for one run.
  const char *input_text, *with_text;  // The numbers as they were read or made.
  const char *notice;                  // How an ambiguous input was read, or NULL.
  SmallerCase smaller;                 // Of one run that is wrong and too large to read.
  const char *size_names;  // Of one such program: the constants that can make it smaller, or NULL.
  SheetColumns columns;    // Where one was chosen or must be. Set even if the job failed.
  const GpuInfo *gpu;      // NULL if nothing has looked for one.
  bool program_failed;     // The job failed, and it was a program that could not be run.
  const Trace *refused;    // Then its sources and the compiler's errors, if it got that far.
  void *made;              // The `data` of runs_start_with.
} RunSet;

// On this thread.
bool runs_make(Arena *arena, const RunRequest *request, Progress *progress, RunSet *runs,
               Error *error);
// The job's data is a RunSet.
Job *runs_start(const RunRequest *request);
// The same for a run from elsewhere, such as a user's kernel. `make` runs on the worker and sets
// analyses[0]. Its `data` should lie in `arena`.
typedef bool (*MakeRun)(Arena *arena, void *data, Progress *progress, RunSet *runs, Error *error);
Job *runs_start_with(Arena *arena, const RunRequest *request, MakeRun make, void *data);

// A frame is a step of one run, or a frame of the comparison.
int runs_frame_count(const RunSet *runs);
int runs_step(const RunSet *runs, int frame, int side);
const char *runs_phase(const RunSet *runs, int frame);
const char *runs_caption(Arena *arena, const RunSet *runs, const FigureOptions *figure, int frame);
const char *runs_position(Arena *arena, const RunSet *runs, int frame);
// Of each __syncthreads() that can be dropped, in the order that --drop-barrier counts them.
IntArray runs_barrier_lines(Arena *arena, const RunSet *runs);
