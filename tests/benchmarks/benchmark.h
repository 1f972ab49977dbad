// The speed targets of the program itself. To add a case, add a row to a list here; to add a list,
// declare it here and name it in main.c.
#pragma once

#include "base/array.h"
#include "base/error.h"

// Seconds on the clock, and on processors: this program's threads and its finished children.
typedef struct {
  double clock, cpu;
} Moment;

typedef struct {
  Arena *arena;
  ARRAY(double) values;  // In the case's unit.
  ARRAY(double) cpu_milliseconds;
  const char *subject;  // Of the samples now being taken, for a case that has several.
  const char *worst_subject;
  double worst_cpu;
} Samples;

typedef struct {
  const char *name;
  // Timed whole, a few times. `arena` is cleared between repeats.
  bool (*run)(Arena *arena, const void *argument, Error *error);
  const void *argument;
  double target;  // In the unit. Negative for none.
  // In place of `run`, for a case that takes its own samples.
  bool (*sample)(Samples *samples, const void *argument, Error *error);
  const char *unit;  // As it follows a number. NULL for " ms".
} BenchmarkCase;

enum { NO_TARGET = -1, REPEATS = 5 };

Moment moment_now(void);
void samples_add_since(Samples *samples, Moment start);

// Each is ended by a case with no name.
extern const BenchmarkCase START_CASES[], FRAME_CASES[], RUN_CASES[], IDLE_CASES[], MEMORY_CASES[],
    VERDICT_CASES[], CHECKING_CASES[], EMULATOR_CASES[], EXPORT_CASES[], MARKING_CASES[];
