// The first step that went wrong on the way to a wrong output.
#pragma once

#include "trace/place.h"

// Saved runs hold the numbers: add at the end.
typedef enum {
  CAUSE_NONE,
  CAUSE_LOST,
  CAUSE_COUNTED_TWICE,
  CAUSE_NEVER_WRITTEN,
  CAUSE_WRONG_VALUE,
  CAUSE_WRONG_PLACE,
  CAUSE_OUT_OF_ORDER,
  CAUSE_KIND_COUNT
} CauseKind;

enum { CAUSE_MOST_LINES = 4 };

typedef struct {
  CauseKind kind;
  const char *message;  // Whole sentences.
  // The line at fault, then those that decide whether it runs. Those not used have line 0.
  SourceLine lines[CAUSE_MOST_LINES];
  int event;  // Where it is drawn: in Trace.events or 0, and a cell or NO_CELL.
  Cell cell;
} Cause;

// Of a run that fails. With more numbers, a smaller case is offered.
enum { LONGEST_READABLE = 16 };
