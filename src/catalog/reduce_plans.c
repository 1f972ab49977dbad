// The reductions.
#include "base/integers.h"
#include "base/text.h"
#include "catalog/families.h"
#include "catalog/reference.h"

// A kernel that reduces each block's tile to one value.
typedef struct {
  const char *kernel;
  int block;
  int items;  // Inputs a thread, in the first pass.
  bool takes_items, needs_power_of_two;
} Tree;

static void reduce_in_passes(Plan *plan, Tree tree, int from, int to, int count) {
  for (int pass = 0, blocks = 0; blocks != 1; pass++) {
    int items = pass > 0 && tree.takes_items ? 1 : int_min(tree.items, int_max(count, 2));
    int needed = int_divide_up(count, items);
    int threads =
        int_min(tree.block, tree.needs_power_of_two ? int_power_of_two_up(needed) : needed);
    blocks = int_divide_up(needed, threads);
    int sums =
        blocks == 1
            ? to
            : plan_scratch(plan, pass ? arena_printf(plan->arena, "sums%d", pass + 1) : "sums",
                           blocks);
    if (tree.takes_items)
      LAUNCH(plan, tree.kernel, blocks, threads, from, sums, count, items);
    else
      LAUNCH(plan, tree.kernel, blocks, threads, from, sums, count);
    from = sums;
    count = blocks;
  }
}

void reduce_in_tiles(Plan *plan, int from, int to, int count, int block) {
  reduce_in_passes(plan, (Tree){"reduce_tiled", block, 1, .takes_items = true}, from, to, count);
}

static void run_tree(Plan *plan, Tree tree) {
  int in = plan_input(plan, "in"), out = plan_output(plan, 1);
  if (!tree.block) tree.block = plan->options.block ? plan->options.block : MAX_BLOCK_THREADS;
  reduce_in_passes(plan, tree, in, out, plan->n);
  plan_finish(plan, out, 1);
}

static void run_once(Plan *plan, const char *kernel, int threads) {
  int in = plan_input(plan, "in"), out = plan_output(plan, 1);
  LAUNCH(plan, kernel, 1, threads, in, out, plan->n);
  plan_finish(plan, out, 1);
}

bool prepare_tree(Plan *plan, Error *error) {
  return plan->options.block != 1 ||
         error_set(error, ERROR_INPUT,
                   "--block must be at least 2 for %s: a tile of one never shrinks",
                   plan->algorithm->name);
}

static bool prepare_halving_tree(Plan *plan, Error *error) {
  if (plan->options.block && !int_is_power_of_two(plan->options.block))
    return error_set(error, ERROR_INPUT,
                     "--block must be a power of two for %s, not %d; reduce-tiled takes any",
                     plan->algorithm->name, plan->options.block);
  return prepare_tree(plan, error);
}

static bool prepare_few_threads(Plan *plan, Error *error) {
  if (plan->options.threads > MAX_BLOCK_THREADS)
    return error_set(error, ERROR_INPUT,
                     "%s runs in one block, so --threads is at most %d, not %d; reduce-tiled with "
                     "--items uses more",
                     plan->algorithm->name, MAX_BLOCK_THREADS, plan->options.threads);
  return true;
}

static void run_on_few_threads(Plan *plan, const char *kernel) {
  int threads = int_min(plan->n, plan->options.threads ? plan->options.threads : plan_tile(plan));
  plan->trace->run.setting =
      arena_printf(plan->arena, "P = %s", text_grouped(plan->arena, threads));
  run_once(plan, kernel, threads);
}

static void plan_reduce_serial(Plan *plan) {
  run_once(plan, "reduce_serial", 1);
}

static void plan_reduce_interleaved(Plan *plan) {
  run_tree(plan, (Tree){"reduce_interleaved", .items = 1});
}

static void plan_reduce_strided(Plan *plan) {
  run_tree(plan, (Tree){"reduce_strided", .items = 1});
}

static void plan_reduce_sequential(Plan *plan) {
  run_tree(plan, (Tree){"reduce_sequential", .items = 1, .needs_power_of_two = true});
}

static void plan_reduce_first_add(Plan *plan) {
  run_tree(plan, (Tree){"reduce_first_add", .items = 2, .needs_power_of_two = true});
}

static void plan_reduce_shuffle(Plan *plan) {
  run_tree(plan, (Tree){"reduce_shuffle", .items = 1, .needs_power_of_two = true});
}

static void plan_reduce_tiled(Plan *plan) {
  run_tree(plan, (Tree){"reduce_tiled", plan_tile(plan), int_max(plan->options.items, 1),
                        .takes_items = true});
}

static void plan_reduce_atomic(Plan *plan) {
  int in = plan_input(plan, "in");
  int out =
      plan_filled(plan, "out", ROLE_OUTPUT, 1, reference_identity(plan->options.op, plan->type));
  LAUNCH_EACH(plan, "reduce_atomic", plan->n, in, out, plan->n);
  plan_finish(plan, out, 1);
}

static void plan_reduce_cascade(Plan *plan) {
  run_on_few_threads(plan, "reduce_cascade");
}

static void plan_reduce_rounds(Plan *plan) {
  run_on_few_threads(plan, "reduce_rounds");
}

#define REDUCTION                                                          \
  .family = "reduce", .result = "reduction", .example = "1 2 3 4 5 6 7 8", \
  .reference = reference_reduce
#define TREE_REDUCTION                                                             \
  REDUCTION, ONE_BLOCK, .takes = TAKES_OP | TAKES_BLOCK, .larger = "reduce-tiled", \
                        .work_formula = "n − 1", .span_formula = "log n"

// clang-format off
const Algorithm REDUCTIONS[] = {
    {"reduce-serial", "Serial reduction", REDUCTION, ANY_SIZE, .takes = TAKES_OP,
     .summary = "One thread folds the input from left to right",
     .aliases = "fold", .work_formula = "n − 1", .span_formula = "n − 1",
     .launch = plan_reduce_serial},
    {"reduce-interleaved", "Interleaved reduction", TREE_REDUCTION,
     .summary = "A tree of neighbours; busy threads are spread over every warp",
     .aliases = "reduce reduce-tree", .prepare = prepare_tree, .launch = plan_reduce_interleaved},
    {"reduce-strided", "Strided reduction", TREE_REDUCTION,
     .summary = "The same tree on the first threads: no divergence, but bank conflicts",
     .prepare = prepare_tree, .launch = plan_reduce_strided},
    {"reduce-sequential", "Sequential reduction", TREE_REDUCTION, .reorders_operands = true,
     .summary = "Folds the upper half onto the lower: no conflicts, but reorders operands",
     .prepare = prepare_halving_tree, .launch = plan_reduce_sequential},
    {"reduce-first-add", "First-add reduction", TREE_REDUCTION, .reorders_operands = true,
     .summary = "Combines two inputs while loading, with half the threads",
     .prepare = prepare_halving_tree, .launch = plan_reduce_first_add},
    {"reduce-shuffle", "Shuffle reduction", TREE_REDUCTION, .reorders_operands = true,
     .summary = "Lanes of a warp read each other's registers",
     .aliases = "reduce-warp", .prepare = prepare_halving_tree, .launch = plan_reduce_shuffle},
    {"reduce-atomic", "Atomic reduction", REDUCTION, ANY_SIZE, .takes = TAKES_OP | TAKES_BLOCK,
     .summary = "Every thread combines its value into one cell, in turn",
     .reorders_operands = true, .schedule_dependent = true,
     .work_formula = "n", .span_formula = "n", .launch = plan_reduce_atomic},
    {"reduce-tiled", "Tiled reduction", REDUCTION, ANY_SIZE,
     .summary = "A tree in each block, in as many passes as it takes",
     .takes = TAKES_OP | TAKES_BLOCK | TAKES_ITEMS, .work_formula = "n − 1",
     .span_formula = "log n", .prepare = prepare_tree, .launch = plan_reduce_tiled},
    {"reduce-cascade", "Cascaded reduction", REDUCTION, ANY_SIZE, .takes = TAKES_OP | TAKES_THREADS,
     .summary = "Each of P threads folds a piece; one tree joins them",
     .work_formula = "n − 1", .span_formula = "n/P + log P",
     .prepare = prepare_few_threads, .launch = plan_reduce_cascade},
    {"reduce-rounds", "Reduction in rounds", REDUCTION, .takes = TAKES_OP | TAKES_THREADS,
     .summary = "A whole tree for every P inputs, in turn",
     .max_n = MAX_TRACED_N, .max_counted_n = MAX_COUNTED_N_CPU, .larger = "reduce-cascade",
     .work_formula = "n − 1", .span_formula = "(n/P) log P",
     .prepare = prepare_few_threads, .launch = plan_reduce_rounds},
    {0}};
// clang-format on
