// Things that went wrong in a run, each told once for each cause.
#pragma once

#include "trace/trace.h"

#define NO_CELL ((Cell){-1, 0})

typedef enum {
  FINDING_RACE,
  FINDING_BARRIER_DIVERGENCE,
  FINDING_UNINITIALIZED_READ,
  FINDING_OUT_OF_BOUNDS,
  FINDING_INACTIVE_LANE,
  FINDING_SCATTER_COLLISION,
  FINDING_WRONG_RESULT,
  FINDING_OVERFLOW,
  FINDING_TIMEOUT,
  FINDING_CRASH,
  FINDING_KIND_COUNT
} FindingKind;

typedef struct {
  FindingKind kind;
  const char *message;   // Whole sentences.
  int line, other_line;  // 0 for none.
  int step;              // -1 for none.
  // Its buffer is -1 for none. For an access out of bounds, the nearest cell that there is.
  Cell cell;
  int event, other_event;  // The accesses at fault, which name their threads; 0 for none.
} Finding;

typedef ARRAY(Finding) FindingArray;

extern const char *const FINDING_NAMES[FINDING_KIND_COUNT];  // "race", "barrier-divergence", ...

bool findings_have(const FindingArray *findings, FindingKind kind);
