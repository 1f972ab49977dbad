// Seeded cases for an algorithm: operators × types × awkward sizes × block sizes.
#pragma once

#include "running/running.h"

typedef struct {
  const Algorithm *algorithm;
  const char *flags;
  // False when the operator may rightly give another answer than a loop: it is not associative,
  // or not commutative where the algorithm reorders.
  bool must_be_correct;
} Case;

typedef ARRAY(Case) CaseArray;

// Every combination at small sizes, and a seeded sample at large ones.
CaseArray cases_for(Arena *arena, const Algorithm *algorithm);
// Runs `test` once for each algorithm, with the Algorithm as its state. The longest-run designs
// are left out: their inputs are tables, and they have tests of their own.
int cases_test_each_algorithm(const char *group, void (*test)(void **state));
int cases_test_each_runs_design(const char *group, void (*test)(void **state));
