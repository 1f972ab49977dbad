// Compiled programs, each in a folder of $XDG_CACHE_HOME/upsweep/compiled that is named for all
// that went into it. A folder appears whole and never changes, so no lock is needed.
#pragma once

#include "compile/compile.h"

// A zeroed one is empty.
typedef struct {
  uint64_t halves[2];
} CacheKey;

void cache_key_add(CacheKey *key, const char *text);  // Accepts NULL.

// False if it is not there, or is damaged.
bool cache_find(Arena *arena, CacheKey key, Compiled *compiled);
// Keeps `built`, with a copy of its library, and opens what was kept. Drops the entries that have
// gone unused for longest, when there are too many.
bool cache_keep(Arena *arena, CacheKey key, const Compiled *built, Compiled *compiled,
                Error *error);
