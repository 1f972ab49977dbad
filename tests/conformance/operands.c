#include "operands.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"

#define INTEGERS(width)                                                         \
  {.name = "b" #width, .bits = (width)}, {.name = "u" #width, .bits = (width)}, \
      {.name = "s" #width, .bits = (width)}, {                                  \
    .name = "nonzero" #width, .bits = (width), .spread = SPREAD_NONZERO         \
  }
#define FLOAT(label, width, fraction, pair) \
  { .name = (label), .bits = (width), .fraction_bits = (fraction), .is_pair = (pair) }
#define RANGE(label, from, to)                           \
  {label "32", 32, 23, false, SPREAD_RANGE, from, to}, { \
    label "64", 64, 52, false, SPREAD_RANGE, from, to    \
  }

static const Kind KINDS[] = {
    INTEGERS(8),
    INTEGERS(16),
    INTEGERS(32),
    INTEGERS(64),
    {.name = "pred", .bits = 1},
    {.name = "mostly", .bits = 1, .spread = SPREAD_MOSTLY},
    {.name = "mostly32", .bits = 32, .spread = SPREAD_MOSTLY},
    {.name = "mostly64", .bits = 64, .spread = SPREAD_MOSTLY},
    {.name = "few32", .bits = 32, .spread = SPREAD_FEW},
    {.name = "few64", .bits = 64, .spread = SPREAD_FEW},
    {.name = "count", .bits = 32, .spread = SPREAD_COUNT},
    {.name = "byte", .bits = 32, .spread = SPREAD_BYTE},
    {.name = "lane", .bits = 32, .spread = SPREAD_LANE},
    {.name = "offset", .bits = 32, .spread = SPREAD_OFFSET},
    {.name = "segments", .bits = 32, .spread = SPREAD_SEGMENTS},
    FLOAT("f16", 16, 10, false),
    FLOAT("bf16", 16, 7, false),
    FLOAT("f16x2", 32, 10, true),
    FLOAT("bf16x2", 32, 7, true),
    FLOAT("f32", 32, 23, false),
    FLOAT("f64", 64, 52, false),
    RANGE("angle", -3.14, 3.14),
    RANGE("unit", -1, 1),
    RANGE("chance", 0, 1),
    RANGE("positive", 0, 8),
    RANGE("mild", -20, 20),
};

const Kind *kind_named(const char *name) {
  for (int i = 0; i < COUNT_OF(KINDS); i++)
    if (strcmp(KINDS[i].name, name) == 0) return &KINDS[i];
  fprintf(stderr, "no kind of operand is called \"%s\"\n", name);
  abort();
}

static uint64_t ones(int count) {
  return count < 64 ? ((uint64_t)1 << count) - 1 : UINT64_MAX;
}

static uint64_t pick_integer(int bits, Random *random) {
  uint64_t any = random_next(random), nudge = (uint64_t)random_below(random, 5) - 2;
  int place = random_below(random, bits);
  switch (random_below(random, 8)) {
    case 0: return nudge;
    case 1: return ((uint64_t)1 << (bits - 1)) + nudge;
    case 2: return ((uint64_t)1 << place) + nudge;
    case 3: return nudge - ((uint64_t)1 << place);
    case 4: return any & ones(place + 1);
    case 5: return ((any | 1) << place) + nudge / 2;  // Often half-way between two floats.
    default: return any;
  }
}

static uint64_t pick_float(int bits, int fraction_bits, Random *random) {
  // Where integers and the narrower floats end.
  static const int edges[] = {-150, -149, -133, -127, -126, -25, -24, -15, -14, -1, 0,  6,
                              7,    8,    14,   15,   16,   30,  31,  32,  62,  63, 64, 127};
  int top = (int)ones(bits - 1 - fraction_bits), bias = top / 2, exponent;
  switch (random_below(random, 12)) {
    case 0: exponent = 0; break;
    case 1: exponent = top - random_below(random, 2); break;
    case 2: exponent = 1 + random_below(random, 3); break;
    case 3: exponent = bias / 2 - 2 + random_below(random, 5); break;  // Products underflow.
    case 4:
    case 5: exponent = bias + edges[random_below(random, COUNT_OF(edges))]; break;
    case 6: exponent = random_below(random, top); break;
    default: exponent = bias - 4 + random_below(random, 12);
  }
  if (exponent < 0 || exponent > top) exponent = bias;
  uint64_t fraction = random_next(random);
  int place = random_below(random, fraction_bits);
  switch (random_below(random, 8)) {
    case 0:
    case 1: fraction = 0; break;
    case 2: fraction = UINT64_MAX << random_below(random, 2) * place; break;
    case 3: fraction = (fraction | 1) << place; break;
    case 4: fraction = (uint64_t)1 << place; break;
    default: break;
  }
  return (random_next(random) & 1) << (bits - 1) | (uint64_t)exponent << fraction_bits |
         (fraction & ones(fraction_bits));
}

static uint64_t pick_in_range(const Kind *kind, Random *random) {
  double part = (double)(random_next(random) >> 11) * 0x1p-53;
  double wide = kind->least + part * (kind->most - kind->least);
  float narrow = (float)wide;
  uint64_t bits = 0;
  memcpy(&bits, kind->bits == 32 ? (void *)&narrow : (void *)&wide, (size_t)kind->bits / 8);
  return bits;
}

static uint64_t pick(const Kind *kind, Random *random) {
  switch (kind->spread) {
    case SPREAD_COUNT:
      return random_below(random, 8) ? (uint64_t)random_below(random, 70)
                                     : pick_integer(32, random);
    case SPREAD_BYTE: return (uint64_t)random_below(random, random_below(random, 8) ? 70 : 256);
    case SPREAD_LANE: return (uint64_t)random_below(random, 32);
    case SPREAD_OFFSET: return (uint64_t)random_below(random, 67) - 33;
    case SPREAD_FEW: return random_next(random) & (1 | (uint64_t)1 << (kind->bits - 1));
    case SPREAD_MOSTLY: return (uint64_t)(random_below(random, 40) != 0) << (kind->bits - 1);
    case SPREAD_SEGMENTS: {
      uint64_t width = (uint64_t)1 << random_below(random, 6);
      return (32 - width) << 8 | (uint64_t)random_below(random, 2) * 31;
    }
    case SPREAD_RANGE: return pick_in_range(kind, random);
    default: break;
  }
  if (kind->bits == 1) return random_next(random);
  if (!kind->fraction_bits) return pick_integer(kind->bits, random);
  if (!kind->is_pair) return pick_float(kind->bits, kind->fraction_bits, random);
  uint64_t low = pick_float(16, kind->fraction_bits, random);
  return low | pick_float(16, kind->fraction_bits, random) << 16;
}

uint64_t kind_pick(const Kind *kind, Random *random) {
  uint64_t bits = pick(kind, random) & ones(kind->bits);
  return bits || kind->spread != SPREAD_NONZERO ? bits : ones(kind->bits);
}

uint64_t kind_pick_near(const Kind *kind, uint64_t other, Random *random) {
  if (kind->spread != SPREAD_ALL) return kind_pick(kind, random);
  other ^= (random_next(random) & 1) << (kind->bits - 1);
  return (other + (uint64_t)(random_below(random, 4) / 3)) & ones(kind->bits);
}

double kind_value(const Kind *kind, uint64_t bits) {
  int top = (int)ones(kind->bits - 1 - kind->fraction_bits);
  int exponent = (int)(bits >> kind->fraction_bits) & top;
  uint64_t fraction = bits & ones(kind->fraction_bits);
  double size = exponent == top
                    ? (fraction ? NAN : INFINITY)
                    : ldexp((double)(fraction | (uint64_t)(exponent > 0) << kind->fraction_bits),
                            exponent + !exponent - top / 2 - kind->fraction_bits);
  return bits >> (kind->bits - 1) & 1 ? -size : size;
}
