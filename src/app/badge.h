// The badge in the top bar: where a screen's figure came from.
#pragma once

#include "app/ui/ui.h"
#include "cost/query.h"
#include "device/device.h"

// A zeroed one is not shown.
typedef struct {
  const char *label;
  const char *meaning;  // For its tip; may be NULL.
  bool live_gpu;        // The kernels have just run on this machine's GPU.
} Badge;

// `gpu` says why there is none, and may be NULL.
Badge badge_of_trace(Arena *arena, const Trace *trace, const GpuInfo *gpu);
Badge badge_of_costs(const CostQuery *query);
Badge badge_of_timings(bool recorded);
// At the right end of `room`.
void badge_build(Ui *ui, Rect room, Badge badge);
