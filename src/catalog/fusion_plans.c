// The dot and matrix products.
#include "base/integers.h"
#include "catalog/families.h"
#include "catalog/inputs.h"
#include "catalog/matrices.h"
#include "catalog/reference.h"

static bool prepare_dot(Plan *plan, Error *error) {
  if (!plan->with.count)
    inputs_supply_with(plan, inputs_generate(plan, plan->n, INPUTS_DIGITS, plan->type));
  return prepare_tree(plan, error) && inputs_with_matches_length(plan, error) &&
         inputs_match_types(plan, error);
}

static void plan_dot(Plan *plan) {
  int a = plan_input(plan, "a"), b = plan_with(plan, "b"), out = plan_output(plan, 1);
  int block = plan_block(plan, plan->n), blocks = int_divide_up(plan->n, block);
  int sums = blocks == 1 ? out : plan_scratch(plan, "tiles", blocks);
  LAUNCH(plan, "dot", blocks, block, a, b, sums, plan->n);
  if (blocks > 1) reduce_in_tiles(plan, sums, out, blocks, block);
  plan_finish(plan, out, 1);
}

static void plan_dot_unfused(Plan *plan) {
  int a = plan_input(plan, "a"), b = plan_with(plan, "b"), out = plan_output(plan, 1);
  int products = plan_scratch(plan, "products", plan->n);
  LAUNCH_EACH(plan, "multiply", plan->n, a, b, products, plan->n);
  reduce_in_tiles(plan, products, out, plan->n, plan_block(plan, plan->n));
  plan_finish(plan, out, 1);
}

static void plan_matmul(Plan *plan) {
  int rows = plan->input.rows, inner = plan->with.rows, columns = matrix_columns(&plan->with);
  int a = plan_input(plan, "a"), b = plan_with(plan, "b"), out = matrix_output(plan, rows, columns);
  LAUNCH_EACH(plan, "matmul", rows * columns, a, b, out, rows, inner, columns);
  plan_finish(plan, out, rows * columns);
}

static Numbers reference_dot(const Plan *plan) {
  Numbers out = numbers_new(plan->arena, 1);
  out.values[0] =
      reference_products(plan->options.op, plan->input.values, plan->with.values, 1, plan->n);
  return out;
}

#define DOT_PRODUCT                                                                           \
  .family = "fusion", .result = "dot product", ANY_SIZE,                                      \
  .takes = TAKES_OP | TAKES_WITH | TAKES_BLOCK, .with_meaning = "factors", .example = DIGITS, \
  .example_with = "2 5 1 4 2 3 1 2", .work_formula = "2n − 1", .span_formula = "log n + 1",   \
  .prepare = prepare_dot, .reference = reference_dot

// clang-format off
const Algorithm PRODUCTS[] = {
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
     .prepare = matrix_prepare_product, .launch = plan_matmul, .reference = reference_matmul},
    {0}};
// clang-format on
