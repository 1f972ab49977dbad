// Which algorithms and sizes a cost plot covers, given its options.
#pragma once

#include "catalog/catalog.h"
#include "options/words.h"

// The operands from `first` on name algorithms. It refuses what does not go together.
bool cost_options_read(Arena *arena, const Words *words, int first, CostOptions *options,
                       Error *error);
// In place of those that are there: names between spaces or commas.
bool cost_options_choose(Arena *arena, CostOptions *options, const char *list, Error *error);
// Does nothing if the algorithm is already there.
bool cost_options_add(CostOptions *options, const char *algorithm, Error *error);
// Refuses what does not go together, once everything is set.
bool cost_options_check(const CostOptions *options, Error *error);
// With every default filled in.
CostOptions cost_options_complete(const CostOptions *options);
// The algorithms and flags that give these options, quoted for a shell.
const char *cost_options_arguments(Arena *arena, const CostOptions *options);
// Of those, the ones that change what the kernels do, such as "--block 64".
const char *cost_options_run_flags(Arena *arena, const CostOptions *options);

// The largest n that `algorithm` takes on any back end.
int cost_algorithm_limit(const Algorithm *algorithm);
bool cost_algorithm_has_shape(const Algorithm *algorithm);
bool cost_options_have_shapes(const CostOptions *options);
