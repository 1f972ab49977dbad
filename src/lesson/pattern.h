// Which pattern a run follows, told from its trace alone.
#pragma once

#include "analysis/analysis.h"

typedef enum {
  PATTERN_MAP,
  PATTERN_GATHER,
  PATTERN_SCATTER,
  PATTERN_REDUCTION,
  PATTERN_SCAN,
  PATTERN_COUNT
} Pattern;

extern const char *const PATTERN_NAMES[PATTERN_COUNT];
// How to tell each, for a reader who took another for it.
extern const char *const PATTERN_TESTS[PATTERN_COUNT];

typedef struct {
  Pattern pattern;
  int write;           // One that shows it, or -1.
  const char *clue;    // What one thread does, without naming the pattern; NULL if none is needed.
  const char *reason;  // A sentence.
} PatternFinding;

PatternFinding pattern_of(Arena *arena, const Analysis *analysis);
