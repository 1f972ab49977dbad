// The host's side of the six designs for the longest run of rows that share a value.
#pragma once

#include "catalog/runs_problem.h"

// Four have a column for every value in the input's range.
bool prepare_runs_table(Plan *plan, Error *error);
bool prepare_runs_chunked(Plan *plan, Error *error);
bool prepare_runs_per_value(Plan *plan, Error *error);
bool prepare_runs_summary(Plan *plan, Error *error);
void plan_runs_table(Plan *plan);
void plan_runs_chunked(Plan *plan);
void plan_runs_per_value(Plan *plan);
void plan_runs_summary(Plan *plan);

// Two work on (value, row) pairs, whatever the range.
void plan_runs_join(Plan *plan);
void plan_runs_sort(Plan *plan);
