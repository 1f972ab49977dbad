// The dot and matrix products.
#include "base/integers.h"
#include "base/text.h"
#include "catalog/families.h"
#include "catalog/inputs.h"
#include "catalog/reference.h"

enum { MOST_DRAWN_PRODUCTS = 1 << 16, MOST_COUNTED_PRODUCTS = 1 << 24 };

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

static Numbers shaped(Plan *plan, Numbers numbers, int rows) {
  numbers.rows = rows;
  numbers.row_starts = plan_row_starts(plan->arena, rows, numbers.count / rows);
  return numbers;
}

static int columns_of(const Numbers *matrix) {
  return matrix->row_starts[1];
}

static bool is_matrix(const Numbers *table, bool is_with, Error *error) {
  const char *option = is_with ? "with" : "input", *name = is_with ? "--with" : "the input";
  if (table->count == 0) return error_of_option(error, option, "%s has no numbers", name);
  for (int row = 1; row < table->rows; row++) {
    int length = table->row_starts[row + 1] - table->row_starts[row];
    if (length == columns_of(table)) continue;
    error_set(error, ERROR_INPUT,
              "row %d has %d number%s and row 0 has %d; a matrix's rows are all alike", row, length,
              text_plural(length), columns_of(table));
    return error_in_option(error, option, name);
  }
  return true;
}

// The rows of the squarest matrix with `count` cells.
static int squarest_rows(int count) {
  int best = 1;
  for (int rows = 2; rows * rows <= count; rows++)
    if (count % rows == 0) best = rows;
  return best;
}

static bool product_fits(const Plan *plan, Error *error) {
  int64_t cells = (int64_t)plan->input.rows * columns_of(&plan->with);
  int64_t products = cells * plan->with.rows;
  bool counted = plan->options.counts_only;
  int most = counted ? MOST_COUNTED_PRODUCTS : MOST_DRAWN_PRODUCTS;
  if (products > most)
    return error_set(
        error, ERROR_INPUT, "matmul makes at most %d products, and these matrices need %s%s", most,
        text_grouped(plan->arena, products), counted ? "" : "; --counts-only makes more");
  return counted || cells <= MAX_TRACED_N ||
         error_set(error, ERROR_INPUT,
                   "matmul draws at most %d output cells, not %d; --counts-only makes more",
                   MAX_TRACED_N, (int)cells);
}

static bool prepare_matmul(Plan *plan, Error *error) {
  if (plan->generated) plan->input = shaped(plan, plan->input, squarest_rows(plan->n));
  if (!is_matrix(&plan->input, false, error)) return false;
  int inner = columns_of(&plan->input);
  if (!plan->with.count)
    inputs_supply_with(
        plan, shaped(plan, inputs_generate(plan, plan->n, INPUTS_DIGITS, plan->type), inner));
  if (!is_matrix(&plan->with, true, error)) return false;
  if (plan->with.rows != inner)
    return error_set(
        error, ERROR_INPUT,
        "the input has %d column%s, so --with needs %d row%s, not %d; split rows with /", inner,
        text_plural(inner), inner, text_plural(inner), plan->with.rows);
  return product_fits(plan, error) && inputs_match_types(plan, error);
}

static void plan_matmul(Plan *plan) {
  int rows = plan->input.rows, inner = plan->with.rows, columns = columns_of(&plan->with);
  int a = plan_input(plan, "a"), b = plan_with(plan, "b"), cells = rows * columns;
  int out = recording_buffer(plan->recording,
                             (Buffer){.name = "out",
                                      .role = ROLE_OUTPUT,
                                      .length = cells,
                                      .rows = rows,
                                      .row_starts = plan_row_starts(plan->arena, rows, columns)});
  LAUNCH_EACH(plan, "matmul", cells, a, b, out, rows, inner, columns);
  plan_finish(plan, out, cells);
}

static Value fold_products(Op op, const Value *a, const Value *b, int b_stride, int count) {
  Value sum = reference_combine(OP_MUL, a[0], b[0]);
  for (int k = 1; k < count; k++)
    sum = reference_combine(op, sum, reference_combine(OP_MUL, a[k], b[k * b_stride]));
  return sum;
}

static Numbers reference_dot(const Plan *plan) {
  Numbers out = numbers_new(plan->arena, 1);
  out.values[0] =
      fold_products(plan->options.op, plan->input.values, plan->with.values, 1, plan->n);
  return out;
}

static Numbers reference_matmul(const Plan *plan) {
  int rows = plan->input.rows, inner = plan->with.rows, columns = plan->with.count / inner;
  Numbers out = numbers_new(plan->arena, rows * columns);
  for (int row = 0; row < rows; row++)
    for (int column = 0; column < columns; column++)
      out.values[row * columns + column] = fold_products(
          OP_ADD, &plan->input.values[row * inner], &plan->with.values[column], columns, inner);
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
     .prepare = prepare_matmul, .launch = plan_matmul, .reference = reference_matmul},
    {0}};
// clang-format on
