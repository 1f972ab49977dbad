#include "figure/overlay.h"

#include <string.h>

#include "analysis/describe.h"
#include "analysis/thread_events.h"
#include "base/integers.h"
#include "base/text.h"

enum { OVERLAY_METERS = 2, LANES_A_POOR_WAY = 8 };

// The most that a request may cost, and still be good or only poor.
typedef struct {
  int good, poor;
} Bounds;

static Bounds bounds_of(Overlay overlay, int lanes) {
  if (overlay == OVERLAY_BANKS) return (Bounds){1, int_max(2, lanes / LANES_A_POOR_WAY)};
  int full_warp = int_divide_up(lanes, MEMORY_SECTOR_CELLS);
  return (Bounds){full_warp, int_max(full_warp + 1, lanes / 2)};
}

static const char *range_text(Arena *arena, int low, int high) {
  return low == high ? arena_printf(arena, "%d", low) : arena_printf(arena, "%d to %d", low, high);
}

OverlayWords overlay_words(Arena *arena, Overlay overlay, const Trace *trace) {
  int lanes = trace_warp_lanes(trace), banks = trace_banks(trace);
  Bounds bounds = bounds_of(overlay, lanes);
  const char *poor = range_text(arena, bounds.good + 1, bounds.poor);
  const char *toy = lanes < WARP_LANES ? "toy " : "";
  bool can_be_bad = bounds.poor < lanes;
  if (overlay == OVERLAY_BANKS)
    return (OverlayWords){
        "bank conflicts",
        "worst conflict",
        arena_printf(arena,
                     "%s memory has %d banks, and cell i is in bank i mod %d. When the lanes of a "
                     "warp want different cells of one bank they take turns: k cells make a k-way "
                     "conflict.",
                     banks < SHARED_BANKS ? "This toy shared" : "Shared", banks, banks),
        {NULL, "no conflict", arena_printf(arena, "%s-way", poor),
         can_be_bad ? arena_printf(arena, "over %d-way", bounds.poor) : NULL}};
  if (overlay == OVERLAY_SECTORS)
    return (OverlayWords){
        "sectors a request",
        "sectors a request",
        arena_printf(
            arena,
            "Global memory is moved in sectors of 32 bytes, or 8 cells. A full %swarp that "
            "uses neighbouring cells needs %d sector%s; one that scatters needs up to %d.",
            toy, bounds.good, text_plural(bounds.good), lanes),
        {NULL,
         arena_printf(arena, "%s sector%s", range_text(arena, 1, bounds.good),
                      text_plural(bounds.good)),
         poor, can_be_bad ? range_text(arena, bounds.poor + 1, lanes) : NULL}};
  return (OverlayWords){
      "divergent warps",
      "divergent warps",
      arena_printf(
          arena,
          "The %d lanes of a %swarp share one instruction. When only some take a branch the "
          "warp is divergent: the others wait, and their share of the hardware is wasted.",
          lanes, toy),
      {NULL, "whole warp at work", NULL, "divergent warp"}};
}

Grade overlay_grade(Overlay overlay, const Trace *trace, WriteMemory cost) {
  if (overlay != OVERLAY_BANKS && overlay != OVERLAY_SECTORS)
    return cost.divergent ? GRADE_BAD : GRADE_GOOD;
  Bounds bounds = bounds_of(overlay, trace_warp_lanes(trace));
  int amount = overlay == OVERLAY_BANKS ? cost.bank_ways : cost.sectors;
  if (amount == 0) return GRADE_NONE;
  return amount <= bounds.good ? GRADE_GOOD : amount <= bounds.poor ? GRADE_POOR : GRADE_BAD;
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
  return thread_events_warp_count(&analysis->trace->launches.items[launch],
                                  trace_warp_lanes(analysis->trace));
}

OverlayReading overlay_reading(Arena *arena, Overlay overlay, const Analysis *analysis, int step) {
  const MemoryCounters *counters = &analysis->steps.items[step].memory;
  int ways = counters->bank_ways, lanes = trace_warp_lanes(analysis->trace);
  if (overlay == OVERLAY_BANKS && ways)
    return (OverlayReading){
        overlay_grade(overlay, analysis->trace, (WriteMemory){.bank_ways = (uint8_t)ways}),
        ways > 1 ? arena_printf(arena, "%d-way", ways) : "none",
        (float)(ways - 1) / (float)int_max(lanes - 1, 1)};
  if (overlay == OVERLAY_SECTORS && counters->global_requests) {
    int64_t most = (counters->sectors + counters->global_requests - 1) / counters->global_requests;
    return (OverlayReading){
        overlay_grade(overlay, analysis->trace, (WriteMemory){.sectors = (uint8_t)most}),
        sectors_text(arena, counters), (float)memory_sectors_a_request(counters) / (float)lanes};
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
      arena, "%s %d%s %s “%s” on line %d",
      trace_warp_lanes(trace) < WARP_LANES ? "Toy warp" : "Warp",
      thread % launch->threads / trace_warp_lanes(trace),
      launch_has_several_blocks(launch)
          ? arena_printf(arena, " of block %s",
                         describe_block_number(arena, launch, thread / launch->threads))
          : "",
      event->kind == EVENT_LOAD ? "reads" : "writes", trace->buffers.items[event->buffer].name,
      event->line);
}

static const char *divergence_sentence(Arena *arena, const Step *step) {
  const MemoryCounters *counters = &step->memory;
  if (!counters->warps) return "No warp does anything in this step.";
  const char *warps = text_capitalized(arena, text_count(arena, counters->warps, "warp"));
  int divergent = (int)counters->divergent_warps;
  if (!divergent && step->memory_examples.drops_shuffled)
    return arena_printf(
        arena, "%s at work. Every lane shuffles; those that do not need the result drop it.",
        warps);
  if (!divergent) return arena_printf(arena, "%s at work, with no lane left waiting.", warps);
  if (counters->warps == 1) return "One warp at work. Some of its lanes wait while others work.";
  const char *which =
      divergent == counters->warps ? "each" : arena_printf(arena, "%d of them", divergent);
  return arena_printf(arena, "%s at work. In %s, some lanes wait while others work.", warps, which);
}

const char *overlay_sentence(Arena *arena, Overlay overlay, const Analysis *analysis,
                             int step_index) {
  const Step *step = &analysis->steps.items[step_index];
  if (overlay == OVERLAY_DIVERGENCE) return divergence_sentence(arena, step);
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

static void make_meters(Arena *arena, Overlay overlay, const Analysis *analysis, int step,
                        Meter meters[OVERLAY_METERS]) {
  MemoryCounters so_far = counters_up_to(analysis, step);
  const MemoryCounters *whole = &analysis->memory;
  OverlayWords words = overlay_words(arena, overlay, analysis->trace);
  int lanes = trace_warp_lanes(analysis->trace);
  if (overlay == OVERLAY_BANKS) {
    meters[0] = share_meter("worst conflict", so_far.bank_ways, lanes, words.explanation);
    meters[0].reading =
        so_far.bank_ways > 1 ? arena_printf(arena, "%d-way", so_far.bank_ways) : "none";
    meters[0].value *= so_far.bank_ways > 1;
    meters[1] =
        share_meter("requests in conflict", so_far.conflicted_requests, whole->shared_requests,
                    "A request is one read or write by the lanes of a warp together. This "
                    "counts those with a bank conflict, of all that go to shared memory.");
  } else if (overlay == OVERLAY_SECTORS) {
    meters[0] = share_meter(words.title, (int64_t)(100 * memory_sectors_a_request(&so_far)),
                            (int64_t)100 * lanes, words.explanation);
    meters[0].reading = sectors_text(arena, &so_far);
    meters[1] = share_meter("sectors moved", so_far.sectors, whole->sectors,
                            "The sectors of 32 bytes in every warp's requests to global memory. "
                            "Caches are not modelled.");
  } else {
    const MemoryCounters *now =
        &analysis->steps.items[int_clamp(step, 0, analysis->steps.count - 1)].memory;
    meters[0] = share_meter(words.title, now->divergent_warps, now->warps, words.explanation);
    meters[0].note = "this step";
    meters[1] =
        share_meter("divergences so far", so_far.divergent_warps, whole->divergent_warps,
                    "Each step adds its divergent warps, so one warp can count many times.");
    meters[1].reading = text_grouped(arena, so_far.divergent_warps);
  }
}

void overlay_add_meters(Arena *arena, Overlay overlay, const Analysis *analysis, int step,
                        Meters *meters) {
  if (overlay == OVERLAY_NONE || !analysis->steps.count) return;
  int kept = int_min(meters->count, MAX_METERS - OVERLAY_METERS);
  memmove(meters->items + OVERLAY_METERS, meters->items, (size_t)kept * sizeof(Meter));
  meters->count = kept + OVERLAY_METERS;
  make_meters(arena, overlay, analysis, step, meters->items);
}
