// Fills a cache by running kernels.
#pragma once

#include "cost/cache.h"

// Runs whatever the plot needs and the cache lacks, small sizes first, so a plot drawn meanwhile
// fills in from the left. A size that an algorithm refuses is kept as refused, and is no failure.
// What was measured before a cancellation stays. Safe on any thread.
bool cost_measure(CostCache *cache, const CostOptions *options, Progress *progress, Error *error);
