// The dot and matrix products, and softmax.
#include <float.h>
#include <math.h>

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

static bool prepare_softmax(Plan *plan, Error *error) {
  (void)error;
  if (plan->options.type == VALUE_I32)
    plan_notice(plan, "softmax works in f32, whatever --type says");
  inputs_make_floats(plan);
  return true;
}

static int softmax_threads(const Plan *plan) {
  return int_min(plan->options.block ? plan->options.block : MAX_BLOCK_THREADS, plan->n);
}

static void plan_softmax(Plan *plan) {
  int in = plan_input(plan, "in"), out = plan_output(plan, plan->n);
  LAUNCH(plan, "softmax", 1, softmax_threads(plan), in, out, plan->n);
  plan_finish(plan, out, plan->n);
}

// In doubles. A sum of floats rounds at each addition, so an output that is within one rounding for
// each link of the kernel's longest chain stands as the answer.
static Numbers reference_softmax(const Plan *plan) {
  enum { TREE_AND_MAPS = 14 };
  const Value *in = plan->input.values;
  float top = in[0].f;
  double sum = 0, links = int_divide_up(plan->n, softmax_threads(plan)) + TREE_AND_MAPS;
  for (int i = 1; i < plan->n; i++) top = fmaxf(top, in[i].f);
  for (int i = 0; i < plan->n; i++) sum += exp((double)(in[i].f - top));
  Numbers out = numbers_new(plan->arena, plan->n);
  for (int i = 0; i < plan->n; i++) {
    double exact = exp((double)(in[i].f - top)) / sum;
    Value got = plan->output.values[i];
    bool is_near = got.type && fabs(got.f - exact) <= links * FLT_EPSILON * exact + FLT_MIN;
    out.values[i] = is_near ? got : value_f32((float)exact);
  }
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
    {"softmax", "Softmax", .family = "fusion", .result = "softmax",
     .summary = "A maximum, exponentials, their sum and a division, in one kernel",
     .takes = TAKES_BLOCK, .max_n = MAX_TRACED_N, .max_counted_n = 1 << 20, .example = "1 3 0 2",
     .prepare = prepare_softmax, .launch = plan_softmax, .reference = reference_softmax},
    {0}};
// clang-format on
