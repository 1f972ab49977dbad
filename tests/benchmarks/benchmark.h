// The speed targets of the program itself. To add a case, add a row to a list here; to add a list,
// declare it here and name it in main.c.
#pragma once

#include "base/arena.h"
#include "base/error.h"

typedef struct {
  const char *name;
  // Timed. `arena` is cleared between repeats.
  bool (*run)(Arena *arena, const void *argument, Error *error);
  const void *argument;
  double target_seconds;  // 0 for none.
} BenchmarkCase;

// Each is ended by a case with no name.
extern const BenchmarkCase EXPORT_CASES[];
