#include "cli/costing.h"

#include "cli/foreground.h"
#include "cli/running.h"
#include "cost/measure.h"

bool costing_measure(const CostOptions *options, CostQuery *query, Error *error) {
  static CostCache *cache;
  if (!cache) cache = cost_cache_new();
  bool measured = cost_measure(cache, options, foreground_begin("measuring"), error);
  foreground_end();
  if (measured) running_tell_backend(options->run.backend);
  *query = cost_query(cache, options);
  return measured;
}
