// The patterns that move data.
#include <math.h>

#include "base/integers.h"
#include "catalog/families.h"
#include "catalog/inputs.h"
#include "catalog/reference.h"

enum { MOST_PRIVATE_BINS = 4096 };  // As histogram_private.cu declares them.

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

static void plan_map(Plan *plan) {
  one_to_one(plan, "map_square");
}

static void plan_stencil(Plan *plan) {
  one_to_one(plan, "stencil");
}

static bool prepare_gather(Plan *plan, Error *error) {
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

static void plan_gather(Plan *plan) {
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

static bool prepare_scatter(Plan *plan, Error *error) {
  if (!plan->with.count) inputs_supply_with(plan, shuffled_indices(plan));
  const char *why = arena_printf(plan->arena, "outside the output, whose indices can be 0 to %d",
                                 most_cells(plan) - 1);
  return inputs_with_matches_length(plan, error) &&
         inputs_with_below(plan, most_cells(plan), why, error);
}

static void plan_scatter(Plan *plan) {
  by_indices(plan, "scatter", largest(&plan->with) + 1);
}

static void by_atomic_additions(Plan *plan, const char *kernel, int length, ValueType type) {
  int in = plan_input(plan, "in");
  int out = plan_filled(plan, "out", ROLE_OUTPUT, length, reference_identity(OP_ADD, type));
  LAUNCH_EACH(plan, kernel, plan->n, in, out, plan->n);
  plan_finish(plan, out, length);
}

static void plan_scatter_add(Plan *plan) {
  by_atomic_additions(plan, "scatter_add", plan->n, plan->type);
}

static bool prepare_histogram(Plan *plan, Error *error) {
  int bins = plan->options.bins ? plan->options.bins : most_cells(plan);
  if (bins > most_cells(plan))
    return error_set(error, ERROR_INPUT, "--bins is at most %d, not %d", most_cells(plan), bins);
  // Generated digits must name bins too.
  if (plan->generated && largest(&plan->input) >= bins)
    plan->input = inputs_generate(plan, plan->n, bins, plan->type);
  const char *why = arena_printf(plan->arena, "not one of the bins, which %s 0 to %d",
                                 plan->options.bins ? "are" : "can be", bins - 1);
  if (!inputs_whole(plan, 0, bins - 1, why, error)) return false;
  if (!plan->options.bins) plan->options.bins = largest(&plan->input) + 1;
  return true;
}

static bool prepare_histogram_private(Plan *plan, Error *error) {
  return prepare_histogram(plan, error) &&
         (plan->options.bins <= MOST_PRIVATE_BINS ||
          error_of_option(error, "bins",
                          "shared memory has room for %d bins, not %d; histogram takes more",
                          MOST_PRIVATE_BINS, plan->options.bins));
}

static void plan_histogram(Plan *plan) {
  by_atomic_additions(plan, "histogram", plan->options.bins, VALUE_I32);
}

// A block with fewer inputs than bins would do more merging than counting.
static void plan_histogram_private(Plan *plan) {
  int bins = plan->options.bins, in = plan_input(plan, "in"), block = plan_tile(plan);
  int out = plan_filled(plan, "out", ROLE_OUTPUT, bins, value_i32(0));
  if (!plan->options.block)
    block = int_max(block, int_min(int_power_of_two_up(bins), MAX_BLOCK_THREADS));
  block = int_min(block, plan->n);
  LAUNCH(plan, "histogram_private", int_divide_up(plan->n, block), block, in, out, plan->n, bins);
  plan_finish(plan, out, bins);
}

static void plan_rank_sort(Plan *plan) {
  int n = plan->n, in = plan_input(plan, "in"), ranks = plan_scratch(plan, "ranks", n);
  int out = plan_output(plan, n);
  LAUNCH_EACH(plan, "find_ranks", n, in, ranks, n);
  LAUNCH_EACH(plan, "place", n, in, ranks, out, n);
  plan_finish(plan, out, n);
}

static bool prepare_pack(Plan *plan, Error *error) {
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

static void plan_pack(Plan *plan) {
  int n = plan->n, in = plan_input(plan, "in");
  int flags = plan->with.count ? plan_with(plan, "flags") : plan_scratch(plan, "flags", n);
  int address = plan_scratch(plan, "address", n), out = plan_output(plan, n);
  recording_set_operator(plan->recording, OP_ADD, VALUE_I32);
  plan->trace->run.setting = what_is_kept(plan);
  if (!plan->with.count)
    LAUNCH_EACH(plan, "pack_flag", n, in, flags, n, (int)plan->options.keep,
                plan->options.keep_above);
  recording_set_part(plan->recording, "scan", 0);
  scan_exclusive(plan, flags, address, n);
  recording_set_part(plan->recording, NULL, 0);
  LAUNCH_EACH(plan, "pack_scatter", n, in, flags, address, out, n);
  int kept = plan_read_int(plan, address, n - 1) + plan_read_int(plan, flags, n - 1);
  plan_finish(plan, out, int_clamp(kept, 0, n));
}

static bool prepare_radix_sort(Plan *plan, Error *error) {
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

static void plan_radix_sort(Plan *plan) {
  bool is_signed = false;
  int n = plan->n, bits = key_bits(&plan->input, &is_signed), keys = plan_input(plan, "in");
  int block = plan_block(plan, n) == n ? n : plan_tile(plan), spares[2] = {0};
  int back = plan_scratch(plan, "back", n), count = plan_scratch(plan, "count", n);
  for (int i = 0; i < 2 && i < bits - 1; i++)
    spares[i] = plan_scratch(plan, i ? "pong" : "ping", n);
  for (int bit = 0; bit < bits; bit++) {
    int to = bit == bits - 1 ? plan_output(plan, n) : spares[bit % 2];
    recording_set_part(plan->recording, arena_printf(plan->arena, "bit %d", bit), bit + 1);
    Buffer *buffers = plan->trace->buffers.items;
    if (!recording_failed(plan->recording)) buffers[keys].key_bits = buffers[to].key_bits = bits;
    LAUNCH_EACH(plan, "radix_flag", n, keys, back, n, bit, is_signed && bit == bits - 1);
    scan_in_tiles(plan, back, count, n, block);
    int front = n - plan_read_int(plan, count, n - 1);
    LAUNCH_EACH(plan, "radix_split", n, keys, back, count, to, n, front, bit);
    if (bit == 0) recording_expect_launches(plan->recording, bits * plan->trace->launches.count);
    keys = to;
  }
  plan_finish(plan, keys, n);
}

static Numbers reference_map(const Plan *plan) {
  Numbers out = numbers_new(plan->arena, plan->n);
  for (int i = 0; i < plan->n; i++)
    out.values[i] = reference_combine(OP_MUL, plan->input.values[i], plan->input.values[i]);
  return out;
}

static Numbers reference_stencil(const Plan *plan) {
  Numbers out = numbers_new(plan->arena, plan->n);
  const Value *in = plan->input.values;
  for (int i = 0; i < plan->n; i++) {
    Value sum = reference_combine(OP_ADD, in[int_max(i - 1, 0)], in[int_min(i + 1, plan->n - 1)]);
    out.values[i] = sum.type == VALUE_F32 ? value_f32(sum.f / 2) : value_i32(sum.i / 2);
  }
  return out;
}

static Numbers reference_gather(const Plan *plan) {
  Numbers out = numbers_new(plan->arena, plan->with.count);
  for (int i = 0; i < out.count; i++) out.values[i] = plan->input.values[plan->with.values[i].i];
  return out;
}

static Numbers reference_scatter(const Plan *plan) {
  int length = 0;
  for (int i = 0; i < plan->n; i++) length = int_max(length, plan->with.values[i].i + 1);
  Numbers out = numbers_new(plan->arena, length);
  for (int i = 0; i < plan->n; i++) out.values[plan->with.values[i].i] = plan->input.values[i];
  return out;
}

static Numbers reference_scatter_add(const Plan *plan) {
  Numbers out = numbers_new(plan->arena, plan->n);
  for (int i = 0; i < plan->n; i++) {
    out.values[i] = reference_identity(OP_ADD, plan->type);
    for (int from = int_max(i - 1, 0); from <= int_min(i + 1, plan->n - 1); from++)
      out.values[i] = reference_combine(OP_ADD, out.values[i], plan->input.values[from]);
  }
  return out;
}

static Numbers reference_histogram(const Plan *plan) {
  Numbers out = numbers_new(plan->arena, plan->options.bins);
  for (int bin = 0; bin < out.count; bin++) out.values[bin] = value_i32(0);
  for (int i = 0; i < plan->n; i++) out.values[(int)value_number(plan->input.values[i])].i++;
  return out;
}

static bool is_kept(const Plan *plan, int index) {
  double number = value_number(plan->input.values[index]);
  switch (plan->options.keep) {
    case KEEP_ODD: return fmod(number, 2) != 0;
    case KEEP_EVEN: return fmod(number, 2) == 0;
    case KEEP_NONZERO: return number != 0;
    case KEEP_ABOVE:
      // C compares a float with an int as two floats.
      return number > (plan->type == VALUE_F32 ? (double)(float)plan->options.keep_above
                                               : (double)plan->options.keep_above);
    default: return plan->with.values[index].i;
  }
}

static Numbers reference_pack(const Plan *plan) {
  Numbers out = numbers_new(plan->arena, plan->n);
  out.count = 0;
  for (int i = 0; i < plan->n; i++)
    if (is_kept(plan, i)) out.values[out.count++] = plan->input.values[i];
  return out;
}

#define MOVE(what, options) .family = "move", .result = (what), .takes = TAKES_BLOCK | (options)

// clang-format off
const Algorithm MOVES[] = {
    {"map", "Map", MOVE("map", 0), ANY_SIZE, .example = DIGITS,
     .summary = "Each thread squares its own element",
     .work_formula = "n", .span_formula = "1", .launch = plan_map, .reference = reference_map},
    {"stencil", "Stencil", MOVE("stencil", 0), ANY_SIZE, .example = "2 8 4 0 6 2 8 4",
     .summary = "Each thread averages its two neighbours",
     .work_formula = "2n", .span_formula = "2",
     .launch = plan_stencil, .reference = reference_stencil},
    {"gather", "Gather", MOVE("gather", TAKES_WITH), ANY_SIZE,
     .summary = "out[i] = in[with[i]]: the data says where to read",
     .with_meaning = "indices", .example = "10 20 30 40 50 60 70 80",
     .example_with = "2 0 1 1 6 4 7 5",
     .prepare = prepare_gather, .launch = plan_gather, .reference = reference_gather},
    {"scatter", "Scatter", MOVE("scatter", TAKES_WITH), ANY_SIZE, .schedule_dependent = true,
     .summary = "out[with[i]] = in[i]: the data says where to write",
     .with_meaning = "indices", .example = "10 20 30 40 50 60 70 80",
     .example_with = "2 0 1 3 6 4 7 5",
     .prepare = prepare_scatter, .launch = plan_scatter, .reference = reference_scatter},
    {"scatter-add", "Scatter-add", MOVE("scatter", 0), ANY_SIZE, .example = DIGITS,
     .summary = "Each thread adds its value to three neighbours, atomically",
     .schedule_dependent = true, .work_formula = "3n − 2",
     .launch = plan_scatter_add, .reference = reference_scatter_add},
    {"rank-sort", "Rank sort", MOVE("sort", 0), .max_n = 256, .max_counted_n = 4096,
     .summary = "Each element counts the smaller ones, then scatters itself there",
     .larger = "radix-sort", .example = "183 165 201 174 165 192",
     .work_formula = "2n(n − 1)", .span_formula = "2(n − 1)",
     .launch = plan_rank_sort, .reference = reference_sort},
    {"histogram", "Histogram", MOVE("histogram", TAKES_BINS), ANY_SIZE,
     .summary = "Each value names a bin, and atomically adds one to it",
     .schedule_dependent = true, .example = "2 0 3 2 1 2 0 3", .work_formula = "n",
     .folded_phases = "count",
     .prepare = prepare_histogram, .launch = plan_histogram, .reference = reference_histogram},
    {"histogram-private", "Private histogram", MOVE("histogram", TAKES_BINS), ANY_SIZE,
     .summary = "Each block counts in shared memory, then adds its bins to the total",
     .aliases = "histogram-shared privatized-histogram", .schedule_dependent = true,
     .example = "2 0 2 2 2 3 1 2 2 2 1 2", .lends_example = true,
     .folded_phases = "count,merge",
     .prepare = prepare_histogram_private,
     .launch = plan_histogram_private, .reference = reference_histogram},
    {"pack", "Pack", MOVE("pack", TAKES_WITH | TAKES_KEEP), ANY_SIZE, .example = DIGITS,
     .summary = "Flags, an exclusive scan and a scatter keep some elements",
     .aliases = "compact filter stream-compaction", .with_meaning = "flags",
     .prepare = prepare_pack, .launch = plan_pack, .reference = reference_pack},
    {"radix-sort", "Radix sort", MOVE("sort", 0), ANY_SIZE, .example = "2 0 3 1 3 0 2 1",
     .summary = "A stable split on each bit, from the lowest",
     .prepare = prepare_radix_sort, .launch = plan_radix_sort, .reference = reference_sort},
    {0}};
// clang-format on
