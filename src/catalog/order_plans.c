// The sorting network and the merge.
#include <math.h>

#include "base/integers.h"
#include "catalog/families.h"
#include "catalog/inputs.h"
#include "catalog/reference.h"

enum { PAIRS_BLOCK = 256, USUAL_ITEMS = 4 };

static bool has_order(const Numbers *numbers, bool is_with, bool must_ascend, Error *error) {
  for (int i = 0; i < numbers->count; i++) {
    Value value = numbers->values[i];
    bool falls = must_ascend && i && value_number(value) < value_number(numbers->values[i - 1]);
    if (!falls && !isnan(value_number(value))) continue;
    error_set(error, ERROR_INPUT, "%s at position %d %s", value_text(value).text, i,
              falls ? "is below the number before it, and merge needs both lists in ascending order"
                    : "has no place in an order");
    return error_in_option(error, is_with ? "with" : "input", is_with ? "--with" : "input");
  }
  return true;
}

static bool prepare_bitonic_sort(Plan *plan, Error *error) {
  return has_order(&plan->input, false, false, error);
}

static void plan_bitonic_sort(Plan *plan) {
  int n = plan->n, in = plan_input(plan, "in"), out = plan_output(plan, n);
  int pairs = int_max(1, int_power_of_two_up(n) / 2), layers = int_log2_up(n);
  if (pairs <= MAX_BLOCK_THREADS) {
    LAUNCH(plan, "bitonic_sort", 1, pairs, in, out, n);
  } else {
    recording_expect_launches(plan->recording, 1 + layers * (layers + 1) / 2);
    LAUNCH_EACH(plan, "bitonic_copy", n, in, out, n);
    for (int run = 2; run < 2 * n; run *= 2)
      for (int d = run / 2; d > 0; d /= 2)
        LAUNCH(plan, "bitonic_layer", pairs / PAIRS_BLOCK, PAIRS_BLOCK, out, n, run, d);
  }
  plan_finish(plan, out, n);
}

static bool prepare_merge(Plan *plan, Error *error) {
  if (plan->generated) plan->input = reference_sorted(plan->arena, &plan->input);
  if (!plan->with.count) {
    Numbers digits = inputs_generate(plan, plan->n, INPUTS_DIGITS, plan->type);
    inputs_supply_with(plan, reference_sorted(plan->arena, &digits));
  }
  return has_order(&plan->input, false, true, error) && has_order(&plan->with, true, true, error) &&
         inputs_match_types(plan, error);
}

// One after the other, as a merge sort has them.
static Numbers both_lists(const Plan *plan) {
  Numbers both = numbers_new(plan->arena, plan->n + plan->with.count);
  for (int i = 0; i < both.count; i++)
    both.values[i] = i < plan->n ? plan->input.values[i] : plan->with.values[i - plan->n];
  return both;
}

static void plan_merge(Plan *plan) {
  Numbers both = both_lists(plan);
  int m = plan->n, n = plan->with.count;
  int items = int_min(plan->options.items ? plan->options.items : USUAL_ITEMS, m + n);
  int threads = int_divide_up(m + n, items), in = plan_upload(plan, "in", ROLE_INPUT, &both);
  int co_rank = plan_scratch(plan, "co_rank", m + n), out = plan_output(plan, m + n);
  plan->trace->run.setting =
      arena_printf(plan->arena, "lists of %d and %d, in pieces of %d", m, n, items);
  LAUNCH_EACH(plan, "co_ranks", threads, in, co_rank, m, n, items);
  LAUNCH_EACH(plan, "merge_pieces", threads, in, co_rank, out, m, n, items);
  plan_finish(plan, out, m + n);
}

static Numbers reference_merge(const Plan *plan) {
  Numbers both = both_lists(plan);
  return reference_sorted(plan->arena, &both);
}

// clang-format off
const Algorithm ORDERINGS[] = {
    {"bitonic-sort", "Bitonic sort", .family = "move", .result = "sort",
     .summary = "A network of comparisons that does not depend on the data", .aliases = "bitonic",
     .max_n = MAX_TRACED_N, .max_counted_n = 1 << 18, .larger = "radix-sort",
     .example = "5 2 7 4 8 1 6 3",
     .work_formula = "n log n (log n + 1)/2", .span_formula = "log n (log n + 1)",
     .prepare = prepare_bitonic_sort, .launch = plan_bitonic_sort, .reference = reference_sort},
    {"merge", "Merge by co-rank", .family = "move", .result = "merge",
     .summary = "Each thread searches for where its piece of the output begins",
     .aliases = "co-rank merge-path", .takes = TAKES_WITH | TAKES_BLOCK | TAKES_ITEMS,
     .with_meaning = "sorted numbers", .max_n = MAX_TRACED_N, .max_counted_n = MAX_COUNTED_N_GPU / 2,
     .example = "1 4 5 6 9 12", .example_with = "2 3 7 8 10 11",
     .prepare = prepare_merge, .launch = plan_merge, .reference = reference_merge},
    {0}};
// clang-format on
