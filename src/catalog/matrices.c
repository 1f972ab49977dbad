#include "catalog/matrices.h"

#include "base/text.h"
#include "catalog/inputs.h"

enum { MOST_DRAWN_PRODUCTS = 1 << 16, MOST_COUNTED_PRODUCTS = 1 << 24 };

Numbers matrix_shaped(Plan *plan, Numbers numbers, int rows) {
  numbers.rows = rows;
  numbers.row_starts = plan_row_starts(plan->arena, rows, numbers.count / rows);
  return numbers;
}

int matrix_columns(const Numbers *matrix) {
  return matrix->row_starts[1];
}

bool matrix_check(const Numbers *table, bool is_with, Error *error) {
  const char *option = is_with ? "with" : "input", *name = is_with ? "--with" : "the input";
  if (table->count == 0) return error_of_option(error, option, "%s has no numbers", name);
  for (int row = 1; row < table->rows; row++) {
    int length = table->row_starts[row + 1] - table->row_starts[row];
    if (length == matrix_columns(table)) continue;
    error_set(error, ERROR_INPUT,
              "row %d has %d number%s and row 0 has %d; a matrix's rows are all alike", row, length,
              text_plural(length), matrix_columns(table));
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

bool matrix_prepare(Plan *plan, Error *error) {
  if (plan->generated) plan->input = matrix_shaped(plan, plan->input, squarest_rows(plan->n));
  return matrix_check(&plan->input, false, error);
}

bool matrix_products_fit(const Plan *plan, int64_t cells, int each, Error *error) {
  const char *name = plan->algorithm->name;
  int64_t products = cells * each;
  bool counted = plan->options.counts_only;
  int most = counted ? MOST_COUNTED_PRODUCTS : MOST_DRAWN_PRODUCTS;
  if (products > most)
    return error_set(
        error, ERROR_INPUT, "%s makes at most %d products, and these matrices need %s%s", name,
        most, text_grouped(plan->arena, products), counted ? "" : "; --counts-only makes more");
  return counted || cells <= MAX_TRACED_N ||
         error_set(error, ERROR_INPUT,
                   "%s draws at most %d output cells, not %d; --counts-only makes more", name,
                   MAX_TRACED_N, (int)cells);
}

bool matrix_prepare_product(Plan *plan, Error *error) {
  if (!matrix_prepare(plan, error)) return false;
  int inner = matrix_columns(&plan->input);
  if (!plan->with.count)
    inputs_supply_with(
        plan,
        matrix_shaped(plan, inputs_generate(plan, plan->n, INPUTS_DIGITS, plan->type), inner));
  if (!matrix_check(&plan->with, true, error)) return false;
  if (plan->with.rows != inner)
    return error_set(
        error, ERROR_INPUT,
        "the input has %d column%s, so --with needs %d row%s, not %d; split rows with /", inner,
        text_plural(inner), inner, text_plural(inner), plan->with.rows);
  int64_t cells = (int64_t)plan->input.rows * matrix_columns(&plan->with);
  return matrix_products_fit(plan, cells, inner, error) && inputs_match_types(plan, error);
}

int matrix_output(Plan *plan, int rows, int columns) {
  return recording_buffer(plan->recording,
                          (Buffer){.name = "out",
                                   .role = ROLE_OUTPUT,
                                   .length = rows * columns,
                                   .rows = rows,
                                   .row_starts = plan_row_starts(plan->arena, rows, columns)});
}
