#pragma once

#include <string.h>

#include "cost/measure.h"
#include "cost/query.h"
#include "support/testing.h"

static inline bool cost_set(CostOptions *options, const char *name, const char *value,
                            Error *error) {
  return text_equal(name, "algorithms")
             ? cost_options_choose(test_arena(), options, value, error)
             : options_set(test_arena(), OPTIONS(options), name, value, error);
}

// `settings` is like "algorithms=map,blelloch plot=p textbook". Always on the CPU.
static inline CostOptions cost_options_of(const char *settings) {
  CostOptions options = {.run.backend = BACKEND_CPU};
  Error error = {0};
  char *rest = arena_strdup(test_arena(), settings);
  for (char *name; (name = strtok_r(rest, " ", &rest));) {
    char *value = strchr(name, '=');
    if (value) *value++ = '\0';
    if (!cost_set(&options, name, value, &error)) fail_msg("%s", error.message);
  }
  return options;
}

// In one cache, which lasts until the program ends.
static inline CostQuery measured(const char *settings) {
  static CostCache *cache;
  if (!cache) cache = cost_cache_new();
  CostOptions options = cost_options_of(settings);
  Error error = {0};
  if (!cost_measure(cache, &options, NULL, &error)) fail_msg("%s", error.message);
  return cost_query(cache, &options);
}
