// The designs that work on (value, row) pairs, and so take any range of values.
#include "base/integers.h"
#include "catalog/families.h"
#include "catalog/runs_problem.h"

// A pair's row is the last of the run that has reached it.
static RunList new_pairs(Plan *plan) {
  RunList pairs = {.count = plan->n};
  pairs.value = plan_scratch(plan, "value", plan->n);
  pairs.last = plan_scratch(plan, "row", plan->n);
  return pairs;
}

// Of the input, only its starts stay on the device.
static RunList make_pairs(Plan *plan, DeviceRows input) {
  RunList pairs = new_pairs(plan);
  LAUNCH_EACH(plan, "make_pairs", input.rows * input.width, input.in, input.starts, pairs.value,
              pairs.last, input.rows, input.width);
  recording_release(plan->recording, input.in);
  return pairs;
}

static void plan_runs_join(Plan *plan) {
  if (runs_finish_if_empty(plan)) return;
  DeviceRows input = runs_upload(plan, "in", 0, plan->input.rows);
  RunList list = make_pairs(plan, input);
  int n = plan->n, row = list.last;
  int opens = plan_scratch(plan, "opens", n), closes = plan_scratch(plan, "closes", n);
  LAUNCH_EACH(plan, "find_opens", n, list.value, row, input.starts, opens, n, input.rows);
  LAUNCH_EACH(plan, "find_closes", n, list.value, row, input.starts, closes, n, input.rows);

  list.length = plan_scratch(plan, "length", n);
  list.last = plan_scratch(plan, "last", n);
  LAUNCH_EACH(plan, "measure_runs", n, list.value, row, input.starts, opens, closes, list.length,
              list.last, n);
  const int spent[] = {row, input.starts, opens, closes};
  for (int i = 0; i < COUNT_OF(spent); i++) recording_release(plan->recording, spent[i]);
  runs_finish(plan, list);
}

static RunList sorted_pairs(Plan *plan) {
  DeviceRows input = runs_upload(plan, "in", 0, plan->input.rows);
  RunList pairs = make_pairs(plan, input);
  for (int group = 1; group < input.rows; group *= 2) {
    RunList merged = new_pairs(plan);
    LAUNCH_EACH(plan, "merge_pairs", input.rows * input.width, pairs.value, pairs.last,
                input.starts, merged.value, merged.last, input.rows, input.width, group);
    recording_release(plan->recording, pairs.value);
    recording_release(plan->recording, pairs.last);
    pairs = merged;
  }
  recording_release(plan->recording, input.starts);
  return pairs;
}

static int lengths_in_one_block(Plan *plan, int heads, int adds) {
  int length = plan_scratch(plan, "length", plan->n);
  LAUNCH(plan, "scan_segmented", 1, plan->n, adds, heads, length, plan->n);
  recording_release(plan->recording, heads);
  recording_release(plan->recording, adds);
  return length;
}

static int lengths_in_tiles(Plan *plan, int heads, int row) {
  int n = plan->n, head_at = plan_scratch(plan, "head_at", n);
  LAUNCH_EACH(plan, "place_heads", n, heads, head_at, n);
  recording_release(plan->recording, heads);
  recording_set_operator(plan->recording, OP_MAX, VALUE_I32);
  scan_in_tiles(plan, head_at, head_at, n, plan_block(plan, n));
  int length = plan_scratch(plan, "length", n);
  LAUNCH_EACH(plan, "rows_since_head", n, row, head_at, length, n);
  recording_release(plan->recording, head_at);
  return length;
}

static void plan_runs_sort(Plan *plan) {
  enum { LAUNCHES_BESIDE_MERGES = 10 };
  if (runs_finish_if_empty(plan)) return;
  recording_expect_launches(plan->recording,
                            int_log2_up(plan->input.rows) + LAUNCHES_BESIDE_MERGES);
  recording_set_part(plan->recording, "sort", 0);
  RunList list = sorted_pairs(plan);
  recording_set_part(plan->recording, "measure", 0);
  int n = plan->n, heads = plan_scratch(plan, "heads", n);
  bool in_one_block = plan_block(plan, n) == n;
  int adds = in_one_block ? plan_scratch(plan, "adds", n) : NO_BUFFER;
  LAUNCH_EACH(plan, "flag_heads", n, list.value, list.last, heads, adds, n);
  list.length = in_one_block ? lengths_in_one_block(plan, heads, adds)
                             : lengths_in_tiles(plan, heads, list.last);
  runs_finish(plan, list);
}

// clang-format off
const Algorithm RUNS_BY_PAIR[] = {
    {"runs-join", "Runs by join", RUNS(TAKES_BLOCK),
     .summary = "Joins each row with its neighbours to find where runs open and close",
     .prepare = prepare_runs, .launch = plan_runs_join},
    {"runs-sort", "Runs by sorting", RUNS(TAKES_BLOCK),
     .summary = "Sorts (value, row) pairs, flags the heads and scans the segments",
     .prepare = prepare_runs, .launch = plan_runs_sort},
    {0}};
// clang-format on
