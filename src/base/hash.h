// A quick hash for telling whether something has changed. It is never stored.
#pragma once

#include <stdint.h>
#include <string.h>

#define HASH_START UINT64_C(0xCBF29CE484222325)

static inline uint64_t hash_word(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
  return hash ^ (hash >> 29);
}

static inline uint64_t hash_floats(uint64_t hash, float first, float second) {
  float pair[2] = {first, second};
  uint64_t word;
  memcpy(&word, pair, sizeof word);
  return hash_word(hash, word);
}

static inline uint64_t hash_text(uint64_t hash, const char *text) {
  for (; *text; text++) hash = hash_word(hash, (unsigned char)*text);
  return hash;
}
