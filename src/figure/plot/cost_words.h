// A query of costs in words, all made from its measurements.
#pragma once

#include "cost/query.h"

// "steps on P", "work", ..., "peak memory".
extern const char *const COST_METRIC_LABELS[COST_METRIC_COUNT];
extern const char *const COST_METRIC_MEANINGS[COST_METRIC_COUNT];  // A sentence each.

// Whether P changes any value of the plot.
bool cost_words_need_processors(const CostQuery *query);

// "Steps on P as n grows", and "P = 512 · a model, from measured work".
const char *cost_words_title(Arena *arena, const CostQuery *query);
const char *cost_words_subtitle(Arena *arena, const CostQuery *query);
// Which algorithm is cheapest at the marked place, and by how much.
const char *cost_words_caption(Arena *arena, const CostQuery *query);
// "Counted by running: CPU emulation", with how many runs are missing, if any are.
const char *cost_words_source(Arena *arena, const CostQuery *query);
// Every value of the plot, for readers who cannot see it.
const char *cost_words_description(Arena *arena, const CostQuery *query);

// "512", "2²⁰" or "1,000,000".
const char *cost_words_count(Arena *arena, int64_t count);
// "4,112" or "8 MiB"; where there is no value, why: "refused", "takes n ≤ 1,024" or "…".
const char *cost_words_value(Arena *arena, const CostQuery *query, int algorithm, CostPlace place);
// "1,024 × 8".
const char *cost_words_table(Arena *arena, CostPlace place);
