// Something that a run can tell, as a lesson names it: "work", "output", "s[3]@2".
#pragma once

#include "analysis/analysis.h"
#include "base/error.h"
#include "options/figure.h"

typedef struct {
  const char *name;  // A counter, a fact about the run, or an array.
  int index;         // Of one cell, or -1.
  const char *step;  // What follows "@", or NULL for the end of the run.
} Quantity;

typedef enum { READING_COUNT, READING_VALUES, READING_TRUTH, READING_WORDS } QuantityValueKind;
typedef ARRAY(Spot) SpotArray;

// What a quantity came to.
typedef struct {
  QuantityValueKind kind;
  const char *text;  // As prose shows it.
  int64_t count;     // Also a truth, as 0 or 1.
  ARRAY(Value) values;
  SpotArray spots;  // The cells that hold the values, if the run has steps.
} QuantityValue;

bool quantity_parse(Arena *arena, const char *text, Quantity *quantity, Error *error);
bool quantity_read(Arena *arena, const Quantity *quantity, const Analysis *analysis,
                   QuantityValue *reading, Error *error);
// Whether a run that was only counted can tell it.
bool quantity_is_counted(const Quantity *quantity);
// "steps on P", for a count; NULL for anything else.
const char *quantity_label(const Quantity *quantity);

// A step by its number, "last", or the name of a phase, which means its last step. -1 on failure.
int quantity_find_step(const Analysis *analysis, const char *step, Error *error);
Spot quantity_spot_of_write(const Analysis *analysis, int write);
