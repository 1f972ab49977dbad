// Keeps a cost plot measured without the window ever waiting. Whoever shows a plot owns one, and
// tells it on every pass what is wanted; it runs what is missing on a worker, and changes course
// when the plot does.
#pragma once

#include "app/ui/ui.h"
#include "base/platform/job.h"
#include "cost/query.h"

// A zeroed one is ready.
typedef struct {
  CostCache *cache;
  CostQuery query;  // Of the options last given.
  int missing;      // Runs that the query still lacks.
  Job *job;
  uint64_t wanted_key, job_key;
  bool halted;  // By the user or by a failure, until it is resumed or the plot changes.
} CostMeter;

void cost_meter_update(CostMeter *meter, Ui *ui, const CostOptions *options);
void cost_meter_destroy(CostMeter *meter);
// Progress with Cancel, or Resume once halted, in a row of the controls' height. Draws nothing when
// everything is measured.
void cost_meter_build(CostMeter *meter, Ui *ui, Rect row);
