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

// `measures` is what the case cost when it was judged, for its limits to be checked; or NULL.
const Analysis *drawn_case_analyse(Arena *arena, const Exercise *exercise, const Case *tried,
                                   const CaseRun *run, const int64_t *measures);
