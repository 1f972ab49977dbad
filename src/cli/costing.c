#include "cli/costing.h"

#include "base/text.h"
#include "cli/arguments.h"
#include "cli/foreground.h"
#include "cli/running.h"
#include "cost/measure.h"

static int own_flag_count(void) {
  int count = 0;
  while (!run_option_find(cost_option_at(count)->name)) count++;
  return count;
}

const FlagGroup COSTING_FLAGS = {"What to plot", cost_option_count, cost_option_at};
const FlagGroup COSTING_OWN_FLAGS = {"With --cost, beside -n and --processors", own_flag_count,
                                     cost_option_at};

bool costing_options(const Invocation *invocation, CostOptions *options, Error *error) {
  *options = (CostOptions){0};
  for (int i = 0; i < invocation->flags.count; i++) {
    GivenFlag flag = invocation->flags.items[i];
    if (cost_option_find(flag.name) && !cost_options_set(options, flag.name, flag.value, error))
      return false;
  }
  for (int i = 0; i < invocation->operands.count; i++)
    if (!cost_options_add(options, invocation->operands.items[i], error)) return false;
  return cost_options_check(options, error);
}

bool costing_measure(const CostOptions *options, CostQuery *query, Error *error) {
  static CostCache *cache;
  if (!cache) cache = cost_cache_new();
  bool measured = cost_measure(cache, options, foreground_begin("measuring"), error);
  foreground_end();
  if (measured) running_tell_backend(options->run.backend);
  *query = cost_query(cache, options);
  return measured;
}

bool costing_refuse_strays(const Invocation *invocation, Error *error) {
  bool is_cost = arguments_flag(invocation, "cost") != NULL;
  for (int i = 0; i < invocation->flags.count; i++) {
    const char *name = invocation->flags.items[i].name;
    if (!is_cost && cost_option_find(name) && !run_option_find(name))
      return error_set(error, ERROR_INPUT, "--%s is for a cost plot; add --cost", name);
    if (is_cost && run_option_find(name) && !cost_option_find(name))
      return error_set(error, ERROR_INPUT, "--%s does not apply to a cost plot%s", name,
                       text_equal(name, "threads") ? "; --processors sets the threads" : "");
  }
  return true;
}
