// Things that went wrong in a run, each told once for each cause.
#pragma once

#include "trace/trace.h"

typedef struct {
  FindingKind kind;
  const char *message;   // Whole sentences.
  int line, other_line;  // 0 for none.
  int step;              // -1 for none.
  // Its buffer is -1 for none. For an access out of bounds, the nearest cell that there is.
  Cell cell;
  int event, other_event;  // The accesses at fault, which name their threads; 0 for none.
  const Fault *fault;      // With all its lines, if it was found while a program ran; else NULL.
  bool is_cause;           // It is not a finding of its own, but the cause in `fault`, told as one.
} Finding;

typedef ARRAY(Finding) FindingArray;

bool findings_have(const FindingArray *findings, FindingKind kind);
