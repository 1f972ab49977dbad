// The arithmetic of an exercise's sizes, inputs and limits. It is C's, with a few functions.
#pragma once

#include "base/random.h"
#include "exercise/scanner.h"

typedef struct {
  double value;
  bool is_float;  // Dividing two that are not drops the fraction.
} Amount;

typedef struct {
  const char *name;
  Amount amount;
} Variable;

typedef ARRAY(Variable) VariableArray;

typedef struct Formula Formula;

const Formula *formula_read(Scanner *scanner);     // NULL on failure.
const char *formula_name(const Formula *formula);  // If it is only a name; else NULL.
// Of variables with one name, the last counts. An error is at the formula's line.
bool formula_evaluate(const Formula *formula, const VariableArray *variables, Random *random,
                      Amount *amount, Error *error);
Variable *variables_find(const VariableArray *variables, const char *name);  // Or NULL.
