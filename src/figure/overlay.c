#include "figure/overlay.h"

#include <string.h>

#include "analysis/describe.h"
#include "analysis/thread_events.h"
#include "base/integers.h"
#include "base/text.h"

enum { FEW_WAYS = 4, FULL_WARP_SECTORS = WARP_LANES / MEMORY_SECTOR_CELLS, MANY_SECTORS = 16 };
enum { OVERLAY_METERS = 2 };

const OverlayWords OVERLAY_WORDS[OVERLAY_COUNT] = {
    [OVERLAY_BANKS] = {"bank conflicts",
                       "worst conflict",
                       "Shared memory has 32 banks, and cell i is in bank i mod 32. When the lanes "
                       "of a warp want different cells of one bank they take turns: k cells make a "
                       "k-way conflict.",
                       {NULL, "no conflict", "2 to 4-way", "over 4-way"}},
    [OVERLAY_SECTORS] = {"sectors a request",
                         "sectors a request",
                         "Global memory is moved in sectors of 32 bytes, or 8 cells. A full warp "
                         "that uses neighbouring cells needs 4 sectors; one that scatters needs up "
                         "to 32.",
                         {NULL, "1 to 4 sectors", "5 to 16", "17 to 32"}},
    [OVERLAY_DIVERGENCE] = {"divergent warps",
                            "divergent warps",
                            "The 32 lanes of a warp share one instruction. When only some take a "
                            "branch the warp is divergent: the others wait, and their share of the "
                            "hardware is wasted.",
                            {NULL, "whole warp at work", NULL, "divergent warp"}},
};

static Grade graded(int cost, int good, int poor) {
  return cost == 0 ? GRADE_NONE : cost <= good ? GRADE_GOOD : cost <= poor ? GRADE_POOR : GRADE_BAD;
}

Grade overlay_grade(Overlay overlay, WriteMemory cost) {
  if (overlay == OVERLAY_BANKS) return graded(cost.bank_ways, 1, FEW_WAYS);
  if (overlay == OVERLAY_SECTORS) return graded(cost.sectors, FULL_WARP_SECTORS, MANY_SECTORS);
  return cost.divergent ? GRADE_BAD : GRADE_GOOD;
}

const Shades *overlay_shades(const Theme *theme, Grade grade) {
  static const ColorRole ROLES[GRADE_COUNT] = {COLOR_PLAIN, COLOR_CHEAP, COLOR_COSTLY, COLOR_FAULT};
  return &theme->roles[ROLES[grade]];
}

static const char *sectors_text(Arena *arena, const MemoryCounters *counters) {
  return arena_printf(arena, "%.3g",
                      (double)(int)(10 * memory_sectors_a_request(counters) + 0.5) / 10);
}

static int launch_warps(const Analysis *analysis, int step) {
  int launch = int_max(analysis->steps.items[step].launch, 0);
  return thread_events_warp_count(&analysis->trace->launches.items[launch]);
}

OverlayReading overlay_reading(Arena *arena, Overlay overlay, const Analysis *analysis, int step) {
  const MemoryCounters *counters = &analysis->steps.items[step].memory;
  int ways = counters->bank_ways;
  if (overlay == OVERLAY_BANKS && ways)
    return (OverlayReading){overlay_grade(overlay, (WriteMemory){.bank_ways = (uint8_t)ways}),
                            ways > 1 ? arena_printf(arena, "%d-way", ways) : "none",
                            (float)(ways - 1) / (WARP_LANES - 1)};
  if (overlay == OVERLAY_SECTORS && counters->global_requests) {
    int64_t most = (counters->sectors + counters->global_requests - 1) / counters->global_requests;
    return (OverlayReading){overlay_grade(overlay, (WriteMemory){.sectors = (uint8_t)most}),
                            sectors_text(arena, counters),
                            (float)memory_sectors_a_request(counters) / WARP_LANES};
  }
  if (overlay == OVERLAY_DIVERGENCE && counters->warps)
    return (OverlayReading){
        counters->divergent_warps ? GRADE_BAD : GRADE_GOOD,
        arena_printf(arena, "%d of %d", (int)counters->divergent_warps, (int)counters->warps),
        (float)counters->divergent_warps / (float)launch_warps(analysis, step)};
  return (OverlayReading){GRADE_NONE, "", 0};
}

const WarpRequest *overlay_request(Overlay overlay, const Step *step) {
  return overlay == OVERLAY_BANKS     ? step->memory_examples.worst_shared
         : overlay == OVERLAY_SECTORS ? step->memory_examples.worst_global
                                      : NULL;
}

static int distinct_cells(const WarpRequest *request) {
  int count = 0;
  for (int lane = 0; lane < WARP_LANES; lane++) {
    int first = 0;
    while (request->indices[first] != request->indices[lane]) first++;
    count += first == lane && request->indices[lane] >= 0;
  }
  return count;
}

// "Warp 0 reads “s” on line 17"
static const char *request_subject(Arena *arena, const Trace *trace, const Step *step,
                                   const WarpRequest *request) {
  const Event *event = &trace->events.items[request->event];
  const Launch *launch = &trace->launches.items[step->launch];
  int thread = (int)event->thread;
  return arena_printf(
      arena, "Warp %d%s %s “%s” on line %d", thread % launch->threads / WARP_LANES,
      launch_has_several_blocks(launch)
          ? arena_printf(arena, " of block %s",
                         describe_block_number(arena, launch, thread / launch->threads))
          : "",
      event->kind == EVENT_LOAD ? "reads" : "writes", trace->buffers.items[event->buffer].name,
      event->line);
}

static const char *divergence_sentence(Arena *arena, const MemoryCounters *counters) {
  if (!counters->warps) return "No warp does anything in this step.";
  const char *warps = text_capitalized(arena, text_count(arena, counters->warps, "warp"));
  int divergent = (int)counters->divergent_warps;
  if (!divergent) return arena_printf(arena, "%s at work, with no lane left waiting.", warps);
  if (counters->warps == 1) return "One warp at work. Some of its lanes wait while others work.";
  const char *which =
      divergent == counters->warps ? "each" : arena_printf(arena, "%d of them", divergent);
  return arena_printf(arena, "%s at work. In %s, some lanes wait while others work.", warps, which);
}

const char *overlay_sentence(Arena *arena, Overlay overlay, const Analysis *analysis,
                             int step_index) {
  const Step *step = &analysis->steps.items[step_index];
  if (overlay == OVERLAY_DIVERGENCE) return divergence_sentence(arena, &step->memory);
  const WarpRequest *request = overlay_request(overlay, step);
  if (!request || step->launch < 0)
    return overlay == OVERLAY_BANKS ? "This step does not use shared memory."
                                    : "This step does not use global memory.";
  const char *subject = request_subject(arena, analysis->trace, step, request);
  int cells = distinct_cells(request), cost = request->cost;
  if (overlay == OVERLAY_SECTORS)
    return arena_printf(arena, "%s: it moves %d sector%s, %d bytes, to use %d.", subject, cost,
                        text_plural(cost), cost * MEMORY_SECTOR_CELLS * PLAIN_CELL_BYTES,
                        cells * PLAIN_CELL_BYTES);
  if (cost == 1) return arena_printf(arena, "%s: no two cells share a bank, so one turn.", subject);
  return arena_printf(arena, "%s: %d cells share a bank, so %d turns.", subject, cost, cost);
}

static MemoryCounters counters_up_to(const Analysis *analysis, int step) {
  MemoryCounters sum = {0};
  for (int s = 0; s <= step && s < analysis->steps.count; s++) {
    const MemoryCounters *own = &analysis->steps.items[s].memory;
    sum.conflicted_requests += own->conflicted_requests;
    sum.bank_ways = int_max(sum.bank_ways, own->bank_ways);
    sum.global_requests += own->global_requests;
    sum.sectors += own->sectors;
    sum.warps += own->warps;
    sum.divergent_warps += own->divergent_warps;
  }
  return sum;
}

static Meter share_meter(const char *label, int64_t value, int64_t total, const char *explanation) {
  return (Meter){.label = label,
                 .note = "",
                 .explanation = explanation,
                 .value = value,
                 .total = total,
                 .scale = total};
}

static void make_meters(Arena *arena, Overlay overlay, const MemoryCounters *so_far,
                        const MemoryCounters *whole, Meter meters[OVERLAY_METERS]) {
  const OverlayWords *words = &OVERLAY_WORDS[overlay];
  if (overlay == OVERLAY_BANKS) {
    meters[0] = share_meter("worst conflict", so_far->bank_ways, WARP_LANES, words->explanation);
    meters[0].reading =
        so_far->bank_ways > 1 ? arena_printf(arena, "%d-way", so_far->bank_ways) : "none";
    meters[0].value *= so_far->bank_ways > 1;
    meters[1] =
        share_meter("requests in conflict", so_far->conflicted_requests, whole->shared_requests,
                    "A request is one read or write by the lanes of a warp together. This "
                    "counts those with a bank conflict, of all that go to shared memory.");
  } else if (overlay == OVERLAY_SECTORS) {
    meters[0] = share_meter(words->title, (int64_t)(100 * memory_sectors_a_request(so_far)),
                            (int64_t)100 * WARP_LANES, words->explanation);
    meters[0].reading = sectors_text(arena, so_far);
    meters[1] = share_meter("sectors moved", so_far->sectors, whole->sectors,
                            "The sectors of 32 bytes in every warp's requests to global memory. "
                            "Caches are not modelled.");
  } else {
    meters[0] =
        share_meter(words->title, so_far->divergent_warps, whole->warps, words->explanation);
    meters[1] = share_meter("warps at work", so_far->warps, whole->warps,
                            "Warps in which any lane did something, summed over the steps. A warp "
                            "takes as long for one lane as for 32.");
  }
}

void overlay_add_meters(Arena *arena, Overlay overlay, const Analysis *analysis, int step,
                        Meters *meters) {
  if (overlay == OVERLAY_NONE || !analysis->steps.count) return;
  int kept = int_min(meters->count, MAX_METERS - OVERLAY_METERS);
  memmove(meters->items + OVERLAY_METERS, meters->items, (size_t)kept * sizeof(Meter));
  meters->count = kept + OVERLAY_METERS;
  MemoryCounters so_far = counters_up_to(analysis, step);
  make_meters(arena, overlay, &so_far, &analysis->memory, meters->items);
}
