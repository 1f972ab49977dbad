#include "cost/selection.h"

#include <string.h>

#include "base/integers.h"
#include "base/text.h"

enum { USUAL_PROCESSORS = 512 };

static const char *const USUAL_ALGORITHMS[] = {"scan-serial", "hillis-steele-global",
                                               "blelloch-global"};

int cost_algorithm_limit(const Algorithm *algorithm) {
  return catalog_limit(algorithm, true, BACKEND_CUDA);
}

bool cost_algorithm_has_shape(const Algorithm *algorithm) {
  return algorithm->takes & TAKES_SHAPE;
}

bool cost_options_have_shapes(const CostOptions *options) {
  for (int i = 0; i < options->algorithm_count; i++)
    if (cost_algorithm_has_shape(options->algorithms[i])) return true;
  return false;
}

bool cost_options_add(CostOptions *options, const char *algorithm, Error *error) {
  const Algorithm *found = catalog_find(algorithm, error);
  if (!found) return false;
  for (int i = 0; i < options->algorithm_count; i++)
    if (options->algorithms[i] == found) return true;
  if (options->algorithm_count == COST_MOST_ALGORITHMS)
    return error_set(error, ERROR_INPUT, "a plot has room for %d algorithms, and %s is one more",
                     COST_MOST_ALGORITHMS, found->name);
  options->algorithms[options->algorithm_count++] = found;
  return true;
}

bool cost_options_choose(Arena *arena, CostOptions *options, const char *list, Error *error) {
  options->algorithm_count = 0;
  while (*(list += strspn(list, ", "))) {
    size_t length = strcspn(list, ", ");
    if (!cost_options_add(options, arena_strndup(arena, list, length), error)) return false;
    list += length;
  }
  return options->algorithm_count > 0 ||
         error_of_option(error, "algorithms", "--algorithms needs at least one name");
}

CostOptions cost_options_complete(const CostOptions *options) {
  CostOptions complete = *options;
  for (int i = 0; !options->algorithm_count && i < COUNT_OF(USUAL_ALGORITHMS); i++)
    cost_options_add(&complete, USUAL_ALGORITHMS[i], &(Error){0});
  int all_take = MAX_COUNTED_N_GPU, any_takes = 0;
  for (int i = 0; i < complete.algorithm_count; i++) {
    all_take = int_min(all_take, cost_algorithm_limit(complete.algorithms[i]));
    any_takes = int_max(any_takes, cost_algorithm_limit(complete.algorithms[i]));
  }
  // The default is the CPU's limit even with a GPU, so that a plot is alike on every machine.
  if (!complete.max_n) complete.max_n = int_max(MAX_COUNTED_N_CPU, complete.n);
  complete.max_n = int_min(complete.max_n, any_takes);
  complete.n = int_min(complete.n ? complete.n : all_take, complete.max_n);
  if (!complete.processors) complete.processors = USUAL_PROCESSORS;
  if (complete.plot == COST_MAP) complete.metric = COST_STEPS;
  return complete;
}

static bool check_sizes(Arena *arena, const CostOptions *options, Error *error) {
  CostOptions complete = cost_options_complete(options);
  if (options->n <= complete.max_n) return true;
  if (complete.max_n == options->max_n)
    return error_set(error, ERROR_INPUT, "-n %d is past --max-n %d", options->n, options->max_n);
  const char *larger = complete.algorithms[0]->larger;
  return error_set(error, ERROR_INPUT, "-n %d is past %d, the most that %s takes%s", options->n,
                   complete.max_n,
                   complete.algorithm_count > 1 ? "any of these" : complete.algorithms[0]->name,
                   larger ? arena_printf(arena, "; %s goes further", larger) : "");
}

static OptionSet taken_by_any(const CostOptions *options) {
  CostOptions complete = cost_options_complete(options);
  OptionSet takes = 0;
  for (int i = 0; i < complete.algorithm_count; i++) takes |= complete.algorithms[i]->takes;
  return takes;
}

bool cost_options_check(const CostOptions *options, Error *error) {
  if (options->plot == COST_MAP && options->metric != COST_STEPS)
    return error_set(error, ERROR_INPUT, "the map is of steps on P, so --metric %s does not apply",
                     COST_METRIC_NAMES[options->metric]);
  Arena *arena = arena_new();
  const char *unused = run_options_outside(arena, &options->run, taken_by_any(options));
  if (options->shape && !cost_options_have_shapes(options)) unused = "shape";
  bool fine =
      unused ? error_set(error, ERROR_INPUT, "--%s applies to none of these algorithms", unused)
             : check_sizes(arena, options, error);
  arena_free(arena);
  return fine;
}

bool cost_options_read(Arena *arena, const Words *words, int first, CostOptions *options,
                       Error *error) {
  *options = (CostOptions){0};
  const Setting *list = words_find(words, "algorithms");
  if (list && !cost_options_choose(arena, options, list->value, error))
    return words_blame(error, list->line);
  for (int i = first; i < words->operands.count; i++)
    if (!cost_options_add(options, words->operands.items[i], error)) return false;
  return words_apply(arena, words, OPTIONS(options), error) && cost_options_check(options, error);
}

const char *cost_options_run_flags(Arena *arena, const CostOptions *options) {
  RunOptions run = options->run;
  run.backend = BACKEND_AUTO;
  run_options_restrict(&run, taken_by_any(options));
  return options_flags(arena, OPTIONS(&run));
}

const char *cost_options_arguments(Arena *arena, const CostOptions *options) {
  CostOptions complete = cost_options_complete(options);
  Text text = {.arena = arena};
  for (int i = 0; i < complete.algorithm_count; i++)
    text_printf(&text, "%s%s", i ? " " : "", complete.algorithms[i]->name);
  CostOptions given = *options;
  given.metric = complete.metric;
  if (given.n) given.n = complete.n;
  if (!cost_options_have_shapes(&complete)) given.shape = COST_SQUARE;
  run_options_restrict(&given.run, taken_by_any(options));
  options_append_flags(&text, OPTIONS(&given));
  options_append_flags(&text, OPTIONS(&given.run));
  return text_string(&text);
}
