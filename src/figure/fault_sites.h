// Where on a figure a finding belongs, and the few words that go there.
#pragma once

#include "analysis/analysis.h"

typedef enum {
  SITE_CELL,
  SITE_BEFORE_START,  // Outside the array, next to the cell.
  SITE_PAST_END,
  SITE_LINE,  // Across the figure, after the step.
} SiteKind;

typedef struct {
  SiteKind kind;
  Cell cell;
  int step;
  int write;          // The one to point at, or -1 for the cell as it stands after `step`.
  const char *words;  // "thread 4 writes s[4]"; may be "".
} FaultSite;

// With two, the second is the write that took its value from the first, or that competes with it.
typedef struct {
  FaultSite items[2];
  int count;
  bool flows;  // The second really took its value from the first.
} FaultSites;

FaultSites fault_sites_of(Arena *arena, const Analysis *analysis, const Finding *finding);
// The step from which a finding is drawn; -1 for one that has no place in this run.
int fault_sites_step(const Analysis *analysis, const Finding *finding);
// The finding to draw in full at a step, from 1: `chosen` if there is such a one, or else the
// step's own or the first before it. 0 for none.
int fault_sites_focus(const Analysis *analysis, int chosen, int step);
