#include "catalog/move_plans.h"

#include "base/integers.h"
#include "catalog/inputs.h"
#include "catalog/reduce_plans.h"
#include "catalog/reference.h"
#include "catalog/scan_plans.h"

static int most_cells(const Plan *plan) {
  return catalog_limit(plan->algorithm, plan->options.counts_only, plan->trace->backend);
}

static int largest(const Numbers *numbers) {
  double found = value_number(numbers->values[0]);
  for (int i = 1; i < numbers->count; i++)
    if (value_number(numbers->values[i]) > found) found = value_number(numbers->values[i]);
  return (int)found;
}

static void one_to_one(Plan *plan, const char *kernel) {
  int in = plan_input(plan, "in"), out = plan_output(plan, plan->n);
  LAUNCH_EACH(plan, kernel, plan->n, in, out, plan->n);
  plan_finish(plan, out, plan->n);
}

void plan_map(Plan *plan) {
  one_to_one(plan, "map_square");
}

void plan_stencil(Plan *plan) {
  one_to_one(plan, "stencil");
}

bool prepare_gather(Plan *plan, Error *error) {
  if (!plan->with.count)
    inputs_supply_with(plan, inputs_generate(plan, plan->n, plan->n, VALUE_I32));
  const char *why =
      arena_printf(plan->arena, "outside the input, whose indices are 0 to %d", plan->n - 1);
  return inputs_with_below(plan, plan->n, why, error);
}

static void by_indices(Plan *plan, const char *kernel, int length) {
  int in = plan_input(plan, "in"), with = plan_with(plan, "with"), out = plan_output(plan, length);
  LAUNCH_EACH(plan, kernel, plan->with.count, in, with, out, plan->with.count);
  plan_finish(plan, out, length);
}

void plan_gather(Plan *plan) {
  by_indices(plan, "gather", plan->with.count);
}

static Numbers shuffled_indices(Plan *plan) {
  Numbers indices = numbers_new(plan->arena, plan->n);
  for (int i = 0; i < plan->n; i++) {
    int place = random_below(&plan->random, i + 1);
    indices.values[i] = indices.values[place];
    indices.values[place] = value_i32(i);
  }
  return indices;
}

bool prepare_scatter(Plan *plan, Error *error) {
  if (!plan->with.count) inputs_supply_with(plan, shuffled_indices(plan));
  const char *why = arena_printf(plan->arena, "outside the output, whose indices can be 0 to %d",
                                 most_cells(plan) - 1);
  return inputs_with_matches_length(plan, error) &&
         inputs_with_below(plan, most_cells(plan), why, error);
}

void plan_scatter(Plan *plan) {
  by_indices(plan, "scatter", largest(&plan->with) + 1);
}

static void by_atomic_additions(Plan *plan, const char *kernel, int length, ValueType type) {
  int in = plan_input(plan, "in");
  int out = plan_filled(plan, "out", ROLE_OUTPUT, length, reference_identity(OP_ADD, type));
  LAUNCH_EACH(plan, kernel, plan->n, in, out, plan->n);
  plan_finish(plan, out, length);
}

void plan_scatter_add(Plan *plan) {
  by_atomic_additions(plan, "scatter_add", plan->n, plan->type);
}

bool prepare_histogram(Plan *plan, Error *error) {
  int bins = plan->options.bins ? plan->options.bins : most_cells(plan);
  if (bins > most_cells(plan))
    return error_set(error, ERROR_INPUT, "--bins is at most %d, not %d", most_cells(plan), bins);
  // Generated digits must name bins too.
  if (plan->generated && largest(&plan->input) >= bins)
    plan->input = inputs_generate(plan, plan->n, bins, plan->type);
  const char *why = arena_printf(plan->arena, "not one of the bins, which %s 0 to %d",
                                 plan->options.bins ? "are" : "can be", bins - 1);
  return inputs_whole(plan, 0, bins - 1, why, error);
}

void plan_histogram(Plan *plan) {
  if (!plan->options.bins) plan->options.bins = largest(&plan->input) + 1;
  by_atomic_additions(plan, "histogram", plan->options.bins, VALUE_I32);
}

void plan_rank_sort(Plan *plan) {
  int n = plan->n, in = plan_input(plan, "in"), ranks = plan_scratch(plan, "ranks", n);
  int out = plan_output(plan, n);
  LAUNCH_EACH(plan, "find_ranks", n, in, ranks, n);
  LAUNCH_EACH(plan, "place", n, in, ranks, out, n);
  plan_finish(plan, out, n);
}

bool prepare_pack(Plan *plan, Error *error) {
  KeepKind *keep = &plan->options.keep;
  if (!prepare_tree(plan, error)) return false;
  if (plan->with.count && *keep)
    return error_set(error, ERROR_INPUT,
                     "pack takes flags from --with or a test from --keep, not both");
  if (plan->with.count)
    return inputs_with_matches_length(plan, error) &&
           inputs_with_below(plan, 2, "not a flag; 1 keeps a value and 0 drops it", error);
  if (!*keep) *keep = plan->type == VALUE_F32 ? KEEP_NONZERO : KEEP_ODD;
  return *keep > KEEP_EVEN ||
         inputs_whole(plan, INT32_MIN, INT32_MAX,
                      "neither odd nor even as a 32-bit integer; try --keep nonzero or above:V",
                      error);
}

static const char *what_is_kept(const Plan *plan) {
  static const char *const tests[] = {"keep the flagged", "keep odd", "keep even", "keep non-zero"};
  if (plan->options.keep != KEEP_ABOVE) return tests[plan->options.keep];
  return arena_printf(plan->arena, "keep above %d", plan->options.keep_above);
}

void plan_pack(Plan *plan) {
  int n = plan->n, in = plan_input(plan, "in");
  int flags = plan->with.count ? plan_with(plan, "flags") : plan_scratch(plan, "flags", n);
  int address = plan_scratch(plan, "address", n), out = plan_output(plan, n);
  recording_set_operator(plan->recording, OP_ADD, VALUE_I32);
  plan->trace->run.setting = what_is_kept(plan);
  if (!plan->with.count)
    LAUNCH_EACH(plan, "pack_flag", n, in, flags, n, (int)plan->options.keep,
                plan->options.keep_above);
  scan_exclusive(plan, flags, address, n);
  LAUNCH_EACH(plan, "pack_scatter", n, in, flags, address, out, n);
  int kept = plan_read_int(plan, address, n - 1) + plan_read_int(plan, flags, n - 1);
  plan_finish(plan, out, int_clamp(kept, 0, n));
}

bool prepare_radix_sort(Plan *plan, Error *error) {
  return prepare_tree(plan, error) &&
         inputs_whole(
             plan, INT32_MIN, INT32_MAX,
             "not a 32-bit integer, and radix-sort sorts by bits; rank-sort takes any number",
             error);
}

// The bits that tell the keys apart, a sign bit included if any is negative.
static int key_bits(const Numbers *keys, bool *is_signed) {
  uint32_t used = 0;
  for (int i = 0; i < keys->count; i++) {
    int32_t key = (int32_t)value_number(keys->values[i]);
    used |= (uint32_t)(key < 0 ? ~key : key);
    *is_signed |= key < 0;
  }
  int bits = 0;
  while (used >> bits) bits++;
  return int_max(1, bits + *is_signed);
}

void plan_radix_sort(Plan *plan) {
  bool is_signed = false;
  int n = plan->n, bits = key_bits(&plan->input, &is_signed), keys = plan_input(plan, "in");
  int block = plan_block(plan, n) == n ? n : plan_tile(plan), spares[2] = {0};
  int back = plan_scratch(plan, "back", n), count = plan_scratch(plan, "count", n);
  for (int i = 0; i < 2 && i < bits - 1; i++)
    spares[i] = plan_scratch(plan, i ? "pong" : "ping", n);
  for (int bit = 0; bit < bits; bit++) {
    int to = bit == bits - 1 ? plan_output(plan, n) : spares[bit % 2];
    LAUNCH_EACH(plan, "radix_flag", n, keys, back, n, bit, is_signed && bit == bits - 1);
    scan_in_tiles(plan, back, count, n, block);
    int front = n - plan_read_int(plan, count, n - 1);
    LAUNCH_EACH(plan, "radix_split", n, keys, back, count, to, n, front, bit);
    if (bit == 0) recording_expect_launches(plan->recording, bits * plan->trace->launches.count);
    keys = to;
  }
  plan_finish(plan, keys, n);
}
