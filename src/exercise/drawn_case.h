// One case's run, made ready for a figure: what is wrong with it becomes a finding, at its cell and
// its line.
#pragma once

#include "exercise/exercise.h"
#include "exercise/runner.h"

typedef struct {
  int array, index;  // The first wrong cell; the array is -1 if there is none.
  int count;         // Of the wrong cells in that array.
} WrongCells;

WrongCells drawn_case_compare(const Case *tried, const CaseRun *run, double tolerance);

typedef struct {
  Arena *arena;
  const Exercise *exercise;
  const Case *tried;
  const CaseRun *run;       // With its trace, which is changed.
  const int64_t *measures;  // What it cost when it was judged, for its limits; or NULL.
  const Trace *reference;   // On the same case, to find why an answer is wrong; or NULL.
} DrawnCase;

const Analysis *drawn_case_analyse(const DrawnCase *drawn);
