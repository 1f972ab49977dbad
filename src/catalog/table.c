// Every algorithm, in the order of the course. To add one, write its kernel, its launch plan and a
// row here.
#include "catalog/fusion_plans.h"
#include "catalog/move_plans.h"
#include "catalog/reduce_plans.h"
#include "catalog/reference.h"
#include "catalog/runs_plans.h"
#include "catalog/scan_plans.h"

#define ONE_BLOCK .max_n = MAX_BLOCK_THREADS
#define ANY_SIZE .max_n = MAX_TRACED_N, .max_counted_n = MAX_COUNTED_N_GPU
#define DIGITS "3 1 7 0 4 1 6 3"

#define REDUCTION                                                          \
  .family = "reduce", .result = "reduction", .example = "1 2 3 4 5 6 7 8", \
  .reference = reference_reduce
#define TREE_REDUCTION                                                             \
  REDUCTION, ONE_BLOCK, .takes = TAKES_OP | TAKES_BLOCK, .larger = "reduce-tiled", \
                        .work_formula = "n − 1", .span_formula = "log n"
#define DOT_PRODUCT                                                                           \
  .family = "fusion", .result = "dot product", ANY_SIZE,                                      \
  .takes = TAKES_OP | TAKES_WITH | TAKES_BLOCK, .with_meaning = "factors", .example = DIGITS, \
  .example_with = "2 5 1 4 2 3 1 2", .work_formula = "2n − 1", .span_formula = "log n + 1",   \
  .prepare = prepare_dot, .reference = reference_dot
#define SCAN(kind, options)                                                     \
  .family = "scan", .result = "scan", .native_scan = (kind), .example = DIGITS, \
  .takes = TAKES_OP | TAKES_SCAN_KIND | (options), .reference = reference_scan
#define MOVE(what, options) .family = "move", .result = (what), .takes = TAKES_BLOCK | (options)
#define RUNS(options)                                                                        \
  .family = "runs", .result = "longest run", .takes = TAKES_TABLE | TAKES_SHAPE | (options), \
  .max_n = MAX_BLOCK_THREADS, .max_counted_n = MAX_COUNTED_N_GPU,                            \
  .example = "1 2 3 4 / 2 3 4 5 / 4 5 6 8", .reference = reference_runs

// clang-format off
static const Algorithm ALGORITHMS[] = {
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

    {"dot", "Fused dot product", DOT_PRODUCT,
     .summary = "Multiplies and reduces in one kernel",
     .aliases = "dot-fused dot-product", .launch = plan_dot},
    {"dot-unfused", "Unfused dot product", DOT_PRODUCT,
     .summary = "Writes the products to global memory, then reduces them",
     .launch = plan_dot_unfused},
    {"matmul", "Matrix product", .family = "fusion", .result = "matrix product",
     .summary = "A thread and a dot product for each output cell",
     .aliases = "gemm matrix-multiply", .takes = TAKES_WITH | TAKES_BLOCK | TAKES_TABLE,
     .with_meaning = "factors", .max_n = 1024, .max_counted_n = 1 << 16,
     .example = "1 2 3 / 4 5 6", .example_with = "1 0 / 2 1 / 0 3",
     .prepare = prepare_matmul, .launch = plan_matmul, .reference = reference_matmul},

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
     .aliases = "decoupled-lookback", .schedule_dependent = true, .launch = plan_scan_lookback},
    {"scan-segmented", "Segmented scan", SCAN(SCAN_INCLUSIVE, TAKES_WITH), ONE_BLOCK,
     .summary = "Many scans at once, each starting at a head flag",
     .with_meaning = "head flags", .example_with = "1 0 0 1 0 0 0 1",
     .prepare = prepare_segmented, .launch = plan_scan_segmented},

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
     .prepare = prepare_histogram, .launch = plan_histogram, .reference = reference_histogram},
    {"pack", "Pack", MOVE("pack", TAKES_WITH | TAKES_KEEP), ANY_SIZE, .example = DIGITS,
     .summary = "Flags, an exclusive scan and a scatter keep some elements",
     .aliases = "compact filter stream-compaction", .with_meaning = "flags",
     .prepare = prepare_pack, .launch = plan_pack, .reference = reference_pack},
    {"radix-sort", "Radix sort", MOVE("sort", 0), ANY_SIZE, .example = "2 0 3 1 3 0 2 1",
     .summary = "A stable split on each bit, from the lowest",
     .prepare = prepare_radix_sort, .launch = plan_radix_sort, .reference = reference_sort},

    {"runs-table", "Runs by table", RUNS(TAKES_BLOCK | TAKES_ORDER),
     .summary = "Scatters into a table of rows by values, then counts down each column",
     .aliases = "runs longest-run", .prepare = prepare_runs_table, .launch = plan_runs_table},
    {"runs-chunked", "Runs in pieces", RUNS(TAKES_BUDGET),
     .summary = "The table in pieces that fit a given memory, carrying runs across",
     .prepare = prepare_runs_chunked, .launch = plan_runs_chunked},
    {"runs-per-value", "Runs by value", RUNS(TAKES_BLOCK | TAKES_ITEMS),
     .summary = "A thread for each value goes down the rows, with no table",
     .prepare = prepare_runs_per_value, .launch = plan_runs_per_value},
    {"runs-summary", "Runs by summary", RUNS(TAKES_BLOCK),
     .summary = "Notes as bits which rows matter to each block, and skips the rest",
     .prepare = prepare_runs_summary, .launch = plan_runs_summary},
    {"runs-join", "Runs by join", RUNS(TAKES_BLOCK),
     .summary = "Joins each row with its neighbours to find where runs open and close",
     .prepare = prepare_runs, .launch = plan_runs_join},
    {"runs-sort", "Runs by sorting", RUNS(TAKES_BLOCK),
     .summary = "Sorts (value, row) pairs, flags the heads and scans the segments",
     .prepare = prepare_runs, .launch = plan_runs_sort},
};
// clang-format on

int catalog_count(void) {
  return COUNT_OF(ALGORITHMS);
}

const Algorithm *catalog_at(int index) {
  return &ALGORITHMS[index];
}
