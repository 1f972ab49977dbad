// What an exercise can hold a solution to, and how each is measured.
#pragma once

#include "analysis/analysis.h"
#include "exercise/formula.h"

typedef enum {
  MEASURE_WORK,
  MEASURE_SPAN,
  MEASURE_BARRIERS,
  MEASURE_GLOBAL_READS,
  MEASURE_GLOBAL_WRITES,
  // These need a run's events.
  MEASURE_ACCESSES,
  MEASURE_BANK_WAYS,
  MEASURE_SECTORS,
  MEASURE_COUNT
} Measure;

typedef struct {
  const char *name;     // "global reads"
  const char *meaning;  // A sentence for a student who has passed the limit.
} MeasureWords;

extern const MeasureWords MEASURES[MEASURE_COUNT];

typedef struct {
  Measure measure;
  const Formula *most;
  const char *formula;  // The same, as it was written.
  const char *advice;   // For a solution that passes it. May be "".
} Limit;

typedef ARRAY(Limit) LimitArray;

bool limits_read(Scanner *scanner, LimitArray *limits);
bool limit_allowed(const Limit *limit, const VariableArray *sizes, int64_t *allowed, Error *error);

typedef struct {
  int64_t amount;
  int event;  // One that is typical of the cost, or 0.
} Measured;

// `analysis` is only read for bank ways and sectors, and may otherwise be NULL.
Measured limit_measure(Measure measure, const Trace *trace, const Analysis *analysis);
