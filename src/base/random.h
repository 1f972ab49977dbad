// SplitMix64: the same numbers from the same seed on every machine.
#pragma once

#include <stdint.h>

typedef struct {
  uint64_t state;  // Start it at the seed.
} Random;

static inline uint64_t random_next(Random *random) {
  uint64_t mixed = random->state += 0x9E3779B97F4A7C15U;
  mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
  mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
  return mixed ^ (mixed >> 31);
}

static inline int random_below(Random *random, int limit) {
  return (int)(((random_next(random) >> 32) * (uint64_t)limit) >> 32);
}
