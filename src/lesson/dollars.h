// Finds the formulas in Markdown. md4c's own rule for dollar signs differs between its versions,
// and in some it takes "$5 and $6" for one.
#pragma once

#include "figure/maths/maths.h"

typedef struct {
  int start, end;  // In the source, with the dollar signs.
  bool is_double;
  const Maths *formula;  // NULL if it cannot be shown, and `problem` then says why.
  const char *problem;
  const char *text;  // Its plain form, or else what was written.
} DollarPair;

typedef ARRAY(DollarPair) DollarPairs;

// In order. What is between each pair is overwritten with letters, which md4c passes over.
// `dialect` is md4c's flags.
DollarPairs dollars_take(Arena *arena, char *source, unsigned dialect);
