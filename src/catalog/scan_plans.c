// Each scan writes its native kind. If the other was asked for, one more launch shifts it.
#include "base/integers.h"
#include "catalog/families.h"
#include "catalog/inputs.h"
#include "catalog/reference.h"

typedef struct {
  int in, heads;
  int out;    // Where the native scan goes.
  int total;  // For an exclusive scan that will be shifted; otherwise NO_BUFFER.
} Scan;

static bool is_shifted(const Plan *plan) {
  return plan->scan != plan->algorithm->native_scan;
}

static Scan begin(Plan *plan) {
  Scan scan = {.in = plan_input(plan, "in"), .heads = NO_BUFFER, .total = NO_BUFFER};
  if (plan->with.count) scan.heads = plan_with(plan, "heads");
  scan.out = is_shifted(plan) ? plan_scratch(plan, "scanned", plan->n) : plan_output(plan, plan->n);
  if (is_shifted(plan) && plan->scan == SCAN_INCLUSIVE) scan.total = plan_scratch(plan, "total", 1);
  return scan;
}

static void end(Plan *plan, Scan scan) {
  int n = plan->n, out = is_shifted(plan) ? plan_output(plan, n) : scan.out;
  if (is_shifted(plan) && plan->scan == SCAN_INCLUSIVE)
    LAUNCH_EACH(plan, "shift_to_inclusive", n, scan.out, scan.total, out, n);
  else if (is_shifted(plan))
    LAUNCH_EACH(plan, "shift_to_exclusive", n, scan.out, scan.heads, out, n);
  plan_finish(plan, out, n);
}

static int thread_a_pair(int n) {
  return int_max(1, int_power_of_two_up(n) / 2);
}

static void in_one_block(Plan *plan, const char *kernel, int threads) {
  Scan scan = begin(plan);
  LAUNCH(plan, kernel, 1, threads, scan.in, scan.out, plan->n);
  end(plan, scan);
}

static void by_sweeps(Plan *plan, const char *kernel) {
  Scan scan = begin(plan);
  int n = plan->n;
  LAUNCH(plan, kernel, 1, thread_a_pair(n), scan.in, scan.out, scan.total, n,
         int_power_of_two_up(n));
  end(plan, scan);
}

static void plan_scan_serial(Plan *plan) {
  in_one_block(plan, "scan_serial", 1);
}

static void plan_hillis_steele(Plan *plan) {
  in_one_block(plan, "hillis_steele", plan->n);
}

static void plan_sklansky(Plan *plan) {
  in_one_block(plan, "sklansky", thread_a_pair(plan->n));
}

static void plan_scan_warp(Plan *plan) {
  in_one_block(plan, "scan_warp", plan->n);
}

static void plan_blelloch(Plan *plan) {
  by_sweeps(plan, "blelloch");
}

static void plan_blelloch_padded(Plan *plan) {
  by_sweeps(plan, "blelloch_padded");
}

static void plan_brent_kung(Plan *plan) {
  Scan scan = begin(plan);
  int n = plan->n;
  LAUNCH(plan, "brent_kung", 1, thread_a_pair(n), scan.in, scan.out, n, int_power_of_two_up(n));
  end(plan, scan);
}

static void plan_hillis_steele_global(Plan *plan) {
  Scan scan = begin(plan);
  int n = plan->n, levels = int_max(1, int_log2_up(n)), from = scan.in, spares[2] = {0};
  for (int i = 0; i < 2 && i < levels - 1; i++)
    spares[i] = plan_scratch(plan, i ? "pong" : "ping", n);
  recording_expect_launches(plan->recording, levels);
  for (int level = 0; level < levels; level++) {
    int to = level == levels - 1 ? scan.out : spares[level % 2];
    LAUNCH_EACH(plan, "hillis_steele_level", n, from, to, n, 1 << level);
    from = to;
  }
  end(plan, scan);
}

static void plan_blelloch_global(Plan *plan) {
  Scan scan = begin(plan);
  int n = plan->n, m = int_power_of_two_up(n), tree = plan_scratch(plan, "s", m);
  recording_expect_launches(plan->recording, 2 * int_log2_up(n) + 3);
  LAUNCH_EACH(plan, "tree_copy", m, scan.in, tree, n, m);
  for (int d = 1; d < m; d *= 2) LAUNCH_EACH(plan, "tree_up", m / 2 / d, tree, m / 2 / d, d);
  LAUNCH(plan, "tree_clear_root", 1, 1, tree, scan.total, m);
  for (int d = m / 2; d > 0; d /= 2) LAUNCH_EACH(plan, "tree_down", m / 2 / d, tree, m / 2 / d, d);
  LAUNCH_EACH(plan, "tree_copy", n, tree, scan.out, n, n);
  end(plan, scan);
}

static void scan_level(Plan *plan, int from, int to, int count, int block, int depth) {
  int threads = int_min(block, count), tiles = int_divide_up(count, threads);
  const char *name = depth > 1 ? arena_printf(plan->arena, "sums%d", depth) : "sums";
  int sums = tiles > 1 ? plan_scratch(plan, name, tiles) : NO_BUFFER;
  LAUNCH(plan, "scan_tiles", tiles, threads, from, to, sums, count);
  if (tiles == 1) return;
  scan_level(plan, sums, sums, tiles, block, depth + 1);
  LAUNCH(plan, "add_back", tiles, threads, to, sums, count);
  recording_release(plan->recording, sums);
}

void scan_in_tiles(Plan *plan, int from, int to, int count, int block) {
  scan_level(plan, from, to, count, block, 1);
}

void scan_exclusive(Plan *plan, int from, int to, int count) {
  int block = plan_block(plan, count);
  if (block == count) {
    LAUNCH(plan, "blelloch", 1, thread_a_pair(count), from, to, NO_BUFFER, count,
           int_power_of_two_up(count));
    return;
  }
  int inclusive = plan_scratch(plan, "scanned", count);
  scan_in_tiles(plan, from, inclusive, count, block);
  LAUNCH_EACH(plan, "shift_to_exclusive", count, inclusive, NO_BUFFER, to, count);
  recording_release(plan->recording, inclusive);
}

static void plan_scan_tiled(Plan *plan) {
  Scan scan = begin(plan);
  scan_in_tiles(plan, scan.in, scan.out, plan->n, plan_tile(plan));
  end(plan, scan);
}

static void plan_scan_lookback(Plan *plan) {
  Scan scan = begin(plan);
  int threads = int_min(plan_tile(plan), plan->n), tiles = int_divide_up(plan->n, threads);
  int sums = plan_scratch(plan, "sums", tiles), prefixes = plan_scratch(plan, "prefixes", tiles);
  int status = plan_scratch(plan, "status", tiles);
  recording_needs_zeros(plan->recording, status);
  int tickets = plan_filled(plan, "tickets", ROLE_HIDDEN, 1, value_i32(0));
  LAUNCH(plan, "scan_lookback", tiles, threads, scan.in, scan.out, sums, prefixes, status, tickets,
         plan->n);
  end(plan, scan);
}

static bool prepare_segmented(Plan *plan, Error *error) {
  if (!plan->with.count) {
    enum { USUAL_SEGMENT = 4 };
    Numbers heads = inputs_generate(plan, plan->n, USUAL_SEGMENT, VALUE_I32);
    for (int i = 0; i < plan->n; i++) heads.values[i].i = i == 0 || heads.values[i].i == 0;
    inputs_supply_with(plan, heads);
  }
  return inputs_with_matches_length(plan, error) &&
         inputs_with_below(plan, 2, "not a flag; a head is 1 and any other cell 0", error);
}

static void plan_scan_segmented(Plan *plan) {
  Scan scan = begin(plan);
  LAUNCH(plan, "scan_segmented", 1, plan->n, scan.in, scan.heads, scan.out, plan->n);
  end(plan, scan);
}

#define SCAN(kind, options)                                                     \
  .family = "scan", .result = "scan", .native_scan = (kind), .example = DIGITS, \
  .takes = TAKES_OP | TAKES_SCAN_KIND | (options), .reference = reference_scan

// clang-format off
const Algorithm SCANS[] = {
    {"scan-serial", "Serial scan", SCAN(SCAN_INCLUSIVE, 0), ANY_SIZE,
     .summary = "One thread feeds each output back in",
     .work_formula = "n − 1", .span_formula = "n − 1", .launch = plan_scan_serial},
    {"hillis-steele", "Hillis-Steele", SCAN(SCAN_INCLUSIVE, 0), ONE_BLOCK,
     .summary = "Every cell takes in the one d to its left: fewest steps, most work",
     .aliases = "kogge-stone hillis_steele naive-scan", .larger = "hillis-steele-global",
     .work_formula = "n log n − n + 1", .span_formula = "log n", .launch = plan_hillis_steele},
    {"blelloch", "Blelloch", SCAN(SCAN_EXCLUSIVE, 0), ONE_BLOCK,
     .summary = "An up-sweep and a down-sweep: linear work, twice the steps",
     .aliases = "work-efficient-scan", .larger = "blelloch-global",
     .work_formula = "2(n − 1)", .span_formula = "2 log n", .launch = plan_blelloch},
    {"brent-kung", "Brent-Kung", SCAN(SCAN_INCLUSIVE, 0), ONE_BLOCK, .larger = "scan-tiled",
     .summary = "Two sweeps with no swaps and no clearing",
     .work_formula = "2n − 2 − log n", .span_formula = "2 log n − 1", .launch = plan_brent_kung},
    {"sklansky", "Sklansky", SCAN(SCAN_INCLUSIVE, 0), ONE_BLOCK, .larger = "scan-tiled",
     .summary = "Joins scanned halves: fewest steps, at half of Hillis-Steele's work",
     .work_formula = "(n/2) log n", .span_formula = "log n", .launch = plan_sklansky},
    {"blelloch-padded", "Padded Blelloch", SCAN(SCAN_EXCLUSIVE, 0), ONE_BLOCK,
     .summary = "Blelloch with a spare cell after every 32: no bank conflicts",
     .larger = "blelloch-global", .work_formula = "2(n − 1)", .span_formula = "2 log n",
     .launch = plan_blelloch_padded},
    {"scan-warp", "Warp scan", SCAN(SCAN_INCLUSIVE, 0), ONE_BLOCK, .larger = "scan-tiled",
     .summary = "Hillis-Steele in each warp's registers, with shuffles",
     .aliases = "scan-shuffle", .launch = plan_scan_warp},
    {"hillis-steele-global", "Global Hillis-Steele", SCAN(SCAN_INCLUSIVE, TAKES_BLOCK), ANY_SIZE,
     .summary = "Hillis-Steele with a launch for each level, for any n",
     .work_formula = "n log n − n + 1", .span_formula = "log n",
     .launch = plan_hillis_steele_global},
    {"blelloch-global", "Global Blelloch", SCAN(SCAN_EXCLUSIVE, TAKES_BLOCK), ANY_SIZE,
     .summary = "Blelloch with a launch for each level, for any n",
     .work_formula = "2(n − 1)", .span_formula = "2 log n", .launch = plan_blelloch_global},
    {"scan-tiled", "Tiled scan", SCAN(SCAN_INCLUSIVE, TAKES_BLOCK), ANY_SIZE,
     .summary = "Scans tiles, scans their sums, and adds those back",
     .prepare = prepare_tree, .launch = plan_scan_tiled},
    {"scan-lookback", "Look-back scan", SCAN(SCAN_INCLUSIVE, TAKES_BLOCK), ANY_SIZE,
     .summary = "One launch: each tile looks back for the sum before it",
     .aliases = "decoupled-lookback", .schedule_dependent = true,
     .folded_phases = "look back", .launch = plan_scan_lookback},
    {"scan-segmented", "Segmented scan", SCAN(SCAN_INCLUSIVE, TAKES_WITH), ONE_BLOCK,
     .summary = "Many scans at once, each starting at a head flag",
     .with_meaning = "head flags", .example_with = "1 0 0 1 0 0 0 1",
     .prepare = prepare_segmented, .launch = plan_scan_segmented},
    {0}};
// clang-format on
