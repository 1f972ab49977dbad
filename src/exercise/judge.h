// The verdict on a solution. Only its device code is compiled, and the interpreter runs that in a
// child process which is never told the answers.
#pragma once

#include "analysis/analysis.h"
#include "exercise/answers.h"
#include "exercise/exercise.h"

enum { SOLUTION_MOST_BYTES = 1 << 20 };

typedef struct {
  const char *path;        // The solution's file. Headers are found beside it.
  const char *text;        // Judged in place of the file's contents, or NULL.
  RunnerOptions runner;    // May be zeroed.
  const Answers *answers;  // Made earlier, to save doing so again; or NULL.
  bool is_marked;          // Every case is tried, as a score needs, and no threads are watched.
} Solution;

typedef enum {
  JUDGED_PASSED,
  JUDGED_NOT_COMPILED,  // Or it lacks a kernel, or has other parameters than the launch gives.
  JUDGED_FAULTY,        // It has a finding, such as a race.
  JUDGED_WRONG,
  JUDGED_OVER_LIMIT,   // Every answer is right.
  JUDGED_UNSUPPORTED,  // It may be right, but it uses what upsweep lacks.
  JUDGED_KIND_COUNT
} JudgedKind;

extern const char *const JUDGED_NAMES[JUDGED_KIND_COUNT];  // "passed", "not-compiled", ...

// A limit, on the case that passes it by most or else on the largest.
typedef struct {
  const Limit *limit;
  int64_t measured, allowed;
  const char *case_label;
} LimitResult;

typedef struct {
  JudgedKind kind;
  const char *headline;  // "Passed all 14 cases." or "Wrong answer with n = 3."
  const char *checked;   // Sentences on what was and was not checked. May be "".
  // Causes first; empty if it passed. The compiler's errors are here too, as `compile-error`.
  // A finding's `line` is in the solution's own file, or 0.
  FindingArray findings;
  ARRAY(LimitResult) limits;  // Empty unless every answer is right.
  // The run to draw: the smallest case that fails, or else the exercise's first. NULL if none ran.
  const Analysis *analysis;
  const char *case_label;  // Of that run: "n = 3". May be NULL.
  int cases, cases_right;  // Right, that is, and with no findings, whatever they cost.
} Judgement;

// Blocks, and is safe on any thread. A solution that fails is no error: those are a file that
// cannot be read, a reference that does not work, having no compiler, and being cancelled.
// The judgement points into `exercise`.
bool judge_solution(Arena *arena, const Exercise *exercise, const Solution *solution,
                    Progress *progress, Judgement *judgement, Error *error);
