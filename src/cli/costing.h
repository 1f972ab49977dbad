// What `cost` and `export --cost` share: the flags of a cost plot, and measuring for it.
#pragma once

#include "cli/command.h"
#include "cost/query.h"

extern const FlagGroup COSTING_FLAGS;  // All of them.
// Those that are not also in RUNNING_FLAGS, for a command that has both.
extern const FlagGroup COSTING_OWN_FLAGS;

// Reads the algorithms from the operands, and the flags of COSTING_FLAGS.
bool costing_options(const Invocation *invocation, CostOptions *options, Error *error);
// Measures as a job. The cache lasts until the program ends.
bool costing_measure(const CostOptions *options, CostQuery *query, Error *error);
// Refuses the flags of a run that a cost plot does not take, or, without --cost, the reverse.
bool costing_refuse_strays(const Invocation *invocation, Error *error);
