#include "catalog/fusion_plans.h"

#include "base/integers.h"
#include "base/text.h"
#include "catalog/inputs.h"
#include "catalog/reduce_plans.h"

enum { MOST_DRAWN_PRODUCTS = 1 << 16, MOST_COUNTED_PRODUCTS = 1 << 24 };

bool prepare_dot(Plan *plan, Error *error) {
  if (!plan->with.count)
    inputs_supply_with(plan, inputs_generate(plan, plan->n, INPUTS_DIGITS, plan->type));
  return prepare_tree(plan, error) && inputs_with_matches_length(plan, error) &&
         inputs_match_types(plan, error);
}

void plan_dot(Plan *plan) {
  int a = plan_input(plan, "a"), b = plan_with(plan, "b"), out = plan_output(plan, 1);
  int block = plan_block(plan, plan->n), blocks = int_divide_up(plan->n, block);
  int sums = blocks == 1 ? out : plan_scratch(plan, "tiles", blocks);
  LAUNCH(plan, "dot", blocks, block, a, b, sums, plan->n);
  if (blocks > 1) reduce_in_tiles(plan, sums, out, blocks, block);
  plan_finish(plan, out, 1);
}

void plan_dot_unfused(Plan *plan) {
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

bool prepare_matmul(Plan *plan, Error *error) {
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

void plan_matmul(Plan *plan) {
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
