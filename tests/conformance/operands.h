// Kinds of operand, and awkward values for them.
#pragma once

#include <stdbool.h>

#include "base/random.h"

typedef enum {
  SPREAD_ALL,
  SPREAD_NONZERO,
  SPREAD_COUNT,   // A shift or a position: mostly near the width of a register.
  SPREAD_BYTE,    // The same, below 256.
  SPREAD_LANE,    // From 0 to 31.
  SPREAD_OFFSET,  // From -33 to 33.
  SPREAD_FEW,     // One of four numbers, or nearly always one number: for votes and matches.
  SPREAD_MOSTLY,
  SPREAD_SEGMENTS,  // The third operand of a shuffle.
  SPREAD_RANGE,     // A float from `least` to `most`.
} Spread;

typedef struct {
  const char *name;
  int bits, fraction_bits;  // An integer has no fraction.
  bool is_pair;             // Of two 16-bit floats.
  Spread spread;
  double least, most;
} Kind;

const Kind *kind_named(const char *name);  // Aborts if there is none.
uint64_t kind_pick(const Kind *kind, Random *random);
// The same as `other`, or its neighbour, or of the opposite sign.
uint64_t kind_pick_near(const Kind *kind, uint64_t other, Random *random);
// Of a float that is not a pair.
double kind_value(const Kind *kind, uint64_t bits);
