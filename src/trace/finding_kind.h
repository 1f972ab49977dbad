// The kinds of thing that can go wrong in a run. To add one, give it a row and report it.
#pragma once

typedef enum {
  FINDING_SPOILS_ANSWER = 1 << 0,  // After it, a GPU has no answer to compare.
  FINDING_STOPS_RUN = 1 << 1,
} FindingEffects;

// Its enumerator, name and effects; what a figure says at its line, in place of a cell; and what it
// says that the thread does. Saved runs hold these rows' numbers: add at the end.
// clang-format off
#define FINDING_KINDS(ROW) \
  ROW(FINDING_RACE, "race", 0, NULL, NULL) \
  ROW(FINDING_BARRIER_DIVERGENCE, "barrier-divergence", 0, "not every thread reaches this barrier", NULL) \
  ROW(FINDING_UNINITIALIZED_READ, "uninitialized-read", 0, NULL, "uses an unset variable") \
  ROW(FINDING_OUT_OF_BOUNDS, "out-of-bounds", FINDING_SPOILS_ANSWER, NULL, "goes out of bounds") \
  ROW(FINDING_INACTIVE_LANE, "inactive-lane", 0, NULL, NULL) \
  ROW(FINDING_SCATTER_COLLISION, "scatter-collision", 0, NULL, NULL) \
  ROW(FINDING_WRONG_RESULT, "wrong-result", 0, NULL, NULL) \
  ROW(FINDING_OVERFLOW, "overflow", 0, NULL, NULL) \
  ROW(FINDING_TIMEOUT, "timeout", FINDING_SPOILS_ANSWER | FINDING_STOPS_RUN, "stopped here: it does not end", NULL) \
  ROW(FINDING_CRASH, "crash", FINDING_SPOILS_ANSWER | FINDING_STOPS_RUN, "crashed here", NULL) \
  ROW(FINDING_MISALIGNED, "misaligned", FINDING_SPOILS_ANSWER, NULL, "uses a misaligned address") \
  ROW(FINDING_API_ERROR, "api-error", FINDING_SPOILS_ANSWER, NULL, NULL) \
  ROW(FINDING_DIVISION_BY_ZERO, "division-by-zero", 0, NULL, "divides by zero") \
  ROW(FINDING_COMPILE_ERROR, "compile-error", 0, NULL, NULL) \
  ROW(FINDING_OVER_LIMIT, "over-limit", 0, NULL, NULL)
// clang-format on

#define FINDING_ENUMERATOR(kind, ...) kind,
typedef enum { FINDING_KINDS(FINDING_ENUMERATOR) FINDING_KIND_COUNT } FindingKind;

typedef struct {
  FindingEffects effects;
  const char *line_words, *thread_words;  // Each may be NULL.
} FindingTraits;

extern const char *const FINDING_NAMES[FINDING_KIND_COUNT];
extern const FindingTraits FINDING_TRAITS[FINDING_KIND_COUNT];
