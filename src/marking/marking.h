// Judges a class's submissions, each apart from the others, on all cores.
#pragma once

#include "exercise/judge.h"
#include "marking/roster.h"

enum { USUAL_POINTS = 100 };

typedef struct {
  RunnerOptions runner;
  int seed, points;
  bool is_unconfined;
  bool draws;  // Each failure, for a report.
} MarkingOptions;

typedef struct {
  const char *kind, *message;
  int line;        // The chief one, in the submission's file; or 0.
  IntArray lines;  // All that take part there, ascending.
} Remark;

typedef struct {
  const Submission *submission;
  bool has_passed;
  double score;
  const char *status;   // One of JUDGED_NAMES, or "unmarked".
  bool needs_a_person;  // It has no score because upsweep could not judge it.
  const char *headline;
  int cases_right;
  ARRAY(Remark) remarks;
  const char *cause;   // Why the answer is wrong, or NULL.
  const char *figure;  // An <svg> of the case that failed, or NULL.
} MarkRow;

typedef struct {
  const Exercise *exercise;
  const Roster *roster;
  MarkingOptions options;
  const char *compiler;  // "nvcc 13.0"
  int cases, passed;
  ARRAY(MarkRow) rows;  // In the roster's order.
} Marks;

// `folder` is the class's. Nothing that a submission does is an error.
bool marking_run(Arena *arena, const Exercise *exercise, const char *folder, const Roster *roster,
                 const MarkingOptions *options, Progress *progress, Marks *marks, Error *error);
// The headline, and then the first remark.
const char *marking_verdict(Arena *arena, const MarkRow *row);
// "26 of 30 passed, in CPU emulation."
const char *marking_summary(Arena *arena, const Marks *marks);
