// Tables whose rows are all alike, as inputs and outputs of a plan.
#pragma once

#include "catalog/plan.h"

Numbers matrix_shaped(Plan *plan, Numbers numbers, int rows);
int matrix_columns(const Numbers *matrix);
// Refuses a table that is empty or ragged.
bool matrix_check(const Numbers *table, bool is_with, Error *error);
// Checks the input. A generated one becomes the squarest matrix of its cells.
bool matrix_prepare(Plan *plan, Error *error);
// The same for both factors of a product, which must fit together.
bool matrix_prepare_product(Plan *plan, Error *error);
// Refuses more work than a run may do: `cells` outputs of `each` products.
bool matrix_products_fit(const Plan *plan, int64_t cells, int each, Error *error);
int matrix_output(Plan *plan, int rows, int columns);
