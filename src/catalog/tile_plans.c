// The algorithms on matrices whose blocks are squares of threads.
#include "base/integers.h"
#include "base/text.h"
#include "catalog/families.h"
#include "catalog/inputs.h"
#include "catalog/matrices.h"
#include "catalog/reference.h"

enum {
  USUAL_TILE = 16,
  EXAMPLE_WARP = 4,
  // As convolution_tiled.cu declares them.
  HALO_TILE_CELLS = 64 * 64,
  WEIGHT_CELLS = 32 * 32,
  MOST_GRID_ROWS = 65535,  // CUDA's limit on gridDim.y.
  MOST_GRID_THREADS = 1 << 24,
};

typedef struct {
  Dim3 grid, block;
} Tiling;

static Tiling tiling_of(const Plan *plan, int rows, int columns) {
  int side = plan->options.tile;
  return (Tiling){{(uint32_t)int_divide_up(columns, side), (uint32_t)int_divide_up(rows, side), 1},
                  {(uint32_t)side, (uint32_t)side, 1}};
}

// Without --tile, a small or thin matrix gets small tiles, so that it has several to show.
static bool choose_tile(Plan *plan, int rows, int columns, int usual, Error *error) {
  int longer = int_max(rows, columns), shorter = int_min(rows, columns);
  int *side = &plan->options.tile;
  if (!*side) *side = longer <= 6 ? 2 : longer <= 16 || shorter <= 4 ? 4 : usual;
  Tiling tiling = tiling_of(plan, rows, columns);
  if (tiling.grid.y > MOST_GRID_ROWS)
    return error_of_option(error, "tile",
                           "a grid has at most %d rows of blocks, and tiles of %d need %u",
                           MOST_GRID_ROWS, *side, tiling.grid.y);
  return dim3_count(tiling.grid) * dim3_count(tiling.block) <= MOST_GRID_THREADS ||
         error_of_option(error, "tile", "tiles of %d need too many threads for so thin a matrix",
                         *side);
}

// With a thread for each cell of a matrix.
#define LAUNCH_TILES(plan, kernel, rows, columns, ...)           \
  LAUNCH_GRID(plan, kernel, tiling_of(plan, rows, columns).grid, \
              tiling_of(plan, rows, columns).block, __VA_ARGS__)

static void name_setting(Plan *plan) {
  int side = plan->options.tile;
  plan->trace->run.setting =
      arena_printf(plan->arena, "%s, tiles of %d × %d", plan->trace->run.setting, side, side);
}

static bool prepare_matmul_tiled(Plan *plan, Error *error) {
  return matrix_prepare_product(plan, error) &&
         choose_tile(plan, plan->input.rows, matrix_columns(&plan->with), USUAL_TILE, error);
}

static void plan_matmul_tiled(Plan *plan) {
  int rows = plan->input.rows, inner = plan->with.rows, columns = matrix_columns(&plan->with);
  int a = plan_input(plan, "a"), b = plan_with(plan, "b"), out = matrix_output(plan, rows, columns);
  name_setting(plan);
  LAUNCH_TILES(plan, "matmul_tiled", rows, columns, a, b, out, rows, inner, columns);
  plan_finish(plan, out, rows * columns);
}

// Sectors and banks tell when a row of a tile is one warp. The example is too small for a real one.
static bool prepare_transpose(Plan *plan, Error *error) {
  RunOptions *options = &plan->options;
  if (plan->is_example && !options->toy.warp && !options->toy.banks && !options->tile)
    options->toy = (ToySizes){EXAMPLE_WARP, EXAMPLE_WARP};
  if (!options->tile) options->tile = options->toy.warp;
  return matrix_prepare(plan, error) &&
         choose_tile(plan, plan->input.rows, matrix_columns(&plan->input), WARP_LANES, error);
}

static void transpose_with(Plan *plan, const char *kernel) {
  int high = plan->input.rows, wide = matrix_columns(&plan->input);
  int in = plan_input(plan, "in"), out = matrix_output(plan, wide, high);
  name_setting(plan);
  LAUNCH_TILES(plan, kernel, high, wide, in, out, high, wide);
  plan_finish(plan, out, plan->n);
}

static void plan_transpose(Plan *plan) {
  transpose_with(plan, "transpose");
}

static void plan_transpose_tiled(Plan *plan) {
  transpose_with(plan, "transpose_tiled");
}

static void plan_transpose_padded(Plan *plan) {
  transpose_with(plan, "transpose_padded");
}

static bool prepare_convolution(Plan *plan, Error *error) {
  if (!matrix_prepare(plan, error)) return false;
  if (!plan->with.count)
    inputs_supply_with(plan, matrix_shaped(plan, inputs_generate(plan, 3 * 3, 3, plan->type), 3));
  if (!matrix_check(&plan->with, true, error)) return false;
  int high = plan->with.rows, wide = matrix_columns(&plan->with);
  if (high % 2 == 0 || wide % 2 == 0)
    return error_of_option(
        error, "with", "--with is %d × %d, and a filter needs odd sides, so that it has a centre",
        high, wide);
  return matrix_products_fit(plan, plan->n, plan->with.count, error) &&
         inputs_match_types(plan, error) &&
         choose_tile(plan, plan->input.rows, matrix_columns(&plan->input), USUAL_TILE, error);
}

static bool prepare_convolution_tiled(Plan *plan, Error *error) {
  if (!prepare_convolution(plan, error)) return false;
  if (plan->with.count > WEIGHT_CELLS)
    return error_of_option(error, "with",
                           "shared memory has room for %d weights, not %d; convolution takes more",
                           WEIGHT_CELLS, plan->with.count);
  int side = plan->options.tile;
  int high = side + plan->with.rows - 1, wide = side + matrix_columns(&plan->with) - 1;
  return high * wide <= HALO_TILE_CELLS ||
         error_of_option(error, "with",
                         "a tile with its halo would be %d × %d, and shared memory has room for %d "
                         "cells; try a smaller filter or --tile",
                         high, wide, HALO_TILE_CELLS);
}

static void convolve_with(Plan *plan, const char *kernel) {
  int rows = plan->input.rows, columns = matrix_columns(&plan->input);
  int in = plan_input(plan, "in"), filter = plan_with(plan, "filter");
  int out = matrix_output(plan, rows, columns);
  name_setting(plan);
  LAUNCH_TILES(plan, kernel, rows, columns, in, filter, out, rows, columns, plan->with.rows,
               matrix_columns(&plan->with));
  plan_finish(plan, out, plan->n);
}

static void plan_convolution(Plan *plan) {
  convolve_with(plan, "convolution");
}

static void plan_convolution_tiled(Plan *plan) {
  convolve_with(plan, "convolution_tiled");
}

static Numbers reference_transpose(const Plan *plan) {
  int rows = plan->input.rows, columns = matrix_columns(&plan->input);
  Numbers out = numbers_new(plan->arena, plan->n);
  for (int i = 0; i < plan->n; i++)
    out.values[i % columns * rows + i / columns] = plan->input.values[i];
  return out;
}

static Numbers reference_convolution(const Plan *plan) {
  int rows = plan->input.rows, columns = matrix_columns(&plan->input);
  int high = plan->with.rows, wide = matrix_columns(&plan->with);
  Numbers out = numbers_new(plan->arena, plan->n);
  for (int cell = 0; cell < plan->n; cell++) {
    Value zero = reference_identity(OP_ADD, plan->type), sum = zero;
    for (int k = 0; k < plan->with.count; k++) {
      int row = cell / columns + k / wide - high / 2, column = cell % columns + k % wide - wide / 2;
      bool inside = row >= 0 && row < rows && column >= 0 && column < columns;
      Value neighbour = inside ? plan->input.values[row * columns + column] : zero;
      sum = reference_combine(OP_ADD, sum,
                              reference_combine(OP_MUL, neighbour, plan->with.values[k]));
    }
    out.values[cell] = sum;
  }
  return out;
}

// clang-format off
#define TILED(what, options) \
  .family = "tiles", .result = (what), .takes = TAKES_TABLE | TAKES_TILE | (options)
#define TRANSPOSE \
  TILED("transpose", 0), ANY_SIZE, .prepare = prepare_transpose, .reference = reference_transpose, \
  .example = "0 1 2 3 4 5 6 7 / 8 9 10 11 12 13 14 15 / 16 17 18 19 20 21 22 23 / " \
             "24 25 26 27 28 29 30 31 / 32 33 34 35 36 37 38 39 / 40 41 42 43 44 45 46 47 / " \
             "48 49 50 51 52 53 54 55 / 56 57 58 59 60 61 62 63"
#define CONVOLUTION \
  TILED("convolution", TAKES_WITH), .max_n = MAX_TRACED_N, .max_counted_n = 1 << 20, \
  .with_meaning = "weights", .reference = reference_convolution, \
  .example = "3 1 7 0 4 1 6 3 / 2 5 0 2 1 3 4 8 / 1 4 2 6 0 5 3 2 / 7 0 3 1 8 2 1 4 / " \
             "0 6 1 4 2 7 5 0 / 5 2 8 0 3 1 2 6 / 4 3 0 5 1 0 7 1 / 1 8 2 3 6 4 0 2", \
  .example_with = "0 1 0 / 1 2 1 / 0 1 0"

const Algorithm TILES[] = {
    {"matmul-tiled", "Tiled matrix product", TILED("matrix product", TAKES_WITH),
     .summary = "Tiles in shared memory: W times fewer global reads",
     .aliases = "tiled-matmul", .with_meaning = "factors", .max_n = 1024, .max_counted_n = 1 << 16,
     .example = "1 2 0 3 / 4 1 2 0 / 0 3 1 2 / 2 0 4 1",
     .example_with = "2 1 0 1 / 0 3 1 2 / 1 0 2 4 / 3 2 1 0", .lends_example = true,
     .prepare = prepare_matmul_tiled, .launch = plan_matmul_tiled, .reference = reference_matmul},
    {"transpose", "Transpose", TRANSPOSE, .launch = plan_transpose,
     .summary = "Reads along rows, and writes down columns"},
    {"transpose-tiled", "Tiled transpose", TRANSPOSE, .launch = plan_transpose_tiled,
     .summary = "Turns each tile in shared memory; banks conflict"},
    {"transpose-padded", "Padded transpose", TRANSPOSE, .launch = plan_transpose_padded,
     .summary = "A spare cell in each row of the tile: no bank conflicts"},
    {"convolution", "Convolution", CONVOLUTION, .aliases = "conv2d",
     .summary = "Each cell sums its neighbours times a filter",
     .prepare = prepare_convolution, .launch = plan_convolution},
    {"convolution-tiled", "Tiled convolution", CONVOLUTION,
     .summary = "A block copies its tile and a halo to shared memory",
     .prepare = prepare_convolution_tiled, .launch = plan_convolution_tiled},
    {0}};
// clang-format on
