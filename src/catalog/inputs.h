// Reading, generating and checking a plan's inputs.
#pragma once

#include "catalog/plan.h"

enum { INPUTS_DIGITS = 10 };  // -n makes numbers below this.

// Fills in the plan's input, with, n and type from its options, within the algorithm's limit.
bool inputs_read(Plan *plan, Error *error);

NumbersSource inputs_typed(const char *text);  // Which may be NULL.
// `count` numbers below `limit`, from the plan's generator.
Numbers inputs_generate(Plan *plan, int count, int limit, ValueType type);
// Uses `numbers` as the second array, and says that it was not the user's.
void inputs_supply_with(Plan *plan, Numbers numbers);
void inputs_make_floats(Plan *plan);
// Makes both arrays f32 if either is.
bool inputs_match_types(Plan *plan, Error *error);

bool inputs_with_matches_length(const Plan *plan, Error *error);
// Each value of the second array is a whole number from 0 to `limit` - 1; they become i32.
bool inputs_with_below(Plan *plan, int limit, const char *why, Error *error);
// Each input is a whole number from `low` to `high`.
bool inputs_whole(const Plan *plan, int low, int high, const char *why, Error *error);
