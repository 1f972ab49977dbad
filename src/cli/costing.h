// What `cost` and `export --cost` share: measuring for a cost plot.
#pragma once

#include "cli/command.h"
#include "cost/query.h"

// Measures as a job. The cache lasts until the program ends.
bool costing_measure(const CostOptions *options, CostQuery *query, Error *error);
