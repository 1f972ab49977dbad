// A tinted card with a tick, a cross or a dash, which says how a run came out.
#pragma once

#include "app/ui/draw.h"

typedef struct {
  ColorRole role;
  const char *headline, *detail;
} VerdictCard;

// Takes what it needs from the top of `area`. The detail, which may be "", shrinks rather than
// leave less than `kept_height`.
void verdict_card_build(Ui *ui, Rect *area, ColorRole role, const char *headline,
                        const char *detail, float kept_height);
