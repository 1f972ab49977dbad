// The textbook's measures of a run. docs/counters.md defines them.
#pragma once

#include "trace/trace.h"

typedef struct {
  int64_t work, span, barriers, launches;
  int64_t steps_on_p;                   // On the run's processor count. A model.
  int64_t global_reads, global_writes;  // From events: 0 in a run that was only counted.
  int64_t peak_bytes;
} Counters;

Counters counters_of(const Trace *trace);
// 0 processors means unlimited.
int64_t counters_steps_of_level(int64_t work, int64_t processors);
int64_t counters_steps_on_p(const Trace *trace, int64_t processors);
// Counts `event` if it reads or writes global memory.
void counters_add_traffic(Counters *counters, const Trace *trace, const Event *event);
