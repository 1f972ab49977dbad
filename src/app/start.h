// The window: what the command line asks of it.
#pragma once

#include "app/stage/request.h"
#include "bench/view.h"
#include "check/check.h"
#include "cost/selection.h"

// A zeroed one opens the first screen with its defaults; 0 and NULL always mean "not given".
typedef struct {
  const char *screen;  // "explore", "compare", "lessons", ...; the first one if it is not known.
  // One run for Explore; for Compare, those that catalog_match made. For a lesson, the first has
  // the back end and, if `varies_page`, options in place of those of the page's figure.
  RunOptions runs[MAX_SIDES];
  int run_count;
  const RunRequest *request;  // In place of `runs`, where a side is a user's program.
  int page;                   // Of `lesson`, from 1.
  int page_step;              // Of that page's figure, plus one.
  bool varies_page;
  const char *saved_run;  // The path of a saved run, shown in place of `runs`.
  const char *lesson;     // A lesson's name, or the path of its file.
  const char *exercise;   // The same for an exercise.
  CheckOptions check;     // For Your code, if it has a path. Its `program` counts without one.
  CostOptions cost;
  BenchView bench;
  const char *bench_path;  // Of timings, shown in place of those that come with the program.
  WindowOptions window;
} AppStart;
