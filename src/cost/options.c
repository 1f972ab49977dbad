#include "cost/options.h"

#include <inttypes.h>
#include <string.h>

#include "base/integers.h"
#include "base/text.h"

enum { USUAL_PROCESSORS = 512 };

const char *const COST_METRIC_NAMES[COST_METRIC_COUNT] = {"steps",    "work",     "span",
                                                          "barriers", "launches", "memory"};
const char *const COST_PLOT_NAMES[COST_PLOT_COUNT] = {"n", "p", "map", "bars"};
const char *const COST_SHAPE_NAMES[COST_SHAPE_COUNT] = {"square", "tall", "wide"};

static const char *const USUAL_ALGORITHMS[] = {"scan-serial", "hillis-steele-global",
                                               "blelloch-global"};

static const OptionInfo OWN_OPTIONS[] = {
    {"algorithms", "A,B", "The algorithms, as one list"},
    {"plot", "n|p|map|bars", "Against n (default), against P, which wins where, or one n and P"},
    {"metric", "METRIC", "steps (on P; default), work, span, barriers, launches or memory"},
    {"max-n", "N", "The largest size to run (default 2^20; a GPU goes to 2^24)"},
    {"shape", "SHAPE", "How a table grows: square (default), tall or wide"},
    {"textbook", NULL, "Overlay the textbook's formulas, dashed"},
    {"linear", NULL, "A linear axis for the curves' metric"},
    // From here on, a run has an option of the same name.
    {"n", "N", "The size to mark or to hold (default: the largest that all take)"},
    {"processors", "P", "The processors to mark or to hold (default 512)"},
};

// The run options that make sense at every size.
static const char *const PASSED_ON[] = {"block",  "items", "bins", "keep",   "range",
                                        "budget", "order", "seed", "backend"};

int cost_option_count(void) {
  return COUNT_OF(OWN_OPTIONS) + COUNT_OF(PASSED_ON);
}

const OptionInfo *cost_option_at(int index) {
  if (index < COUNT_OF(OWN_OPTIONS)) return &OWN_OPTIONS[index];
  return run_option_find(PASSED_ON[index - COUNT_OF(OWN_OPTIONS)]);
}

const OptionInfo *cost_option_find(const char *name) {
  for (int i = 0; i < cost_option_count(); i++)
    if (text_equal(cost_option_at(i)->name, name)) return cost_option_at(i);
  return NULL;
}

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

// One option being read.
typedef struct {
  Arena *arena;
  const char *name, *value;
  Error *error;
} Setting;

static bool read_algorithms(Setting setting, CostOptions *options) {
  options->algorithm_count = 0;
  for (const char *list = setting.value; *(list += strspn(list, ", "));) {
    size_t length = strcspn(list, ", ");
    if (!cost_options_add(options, arena_strndup(setting.arena, list, length), setting.error))
      return false;
    list += length;
  }
  return options->algorithm_count > 0 ||
         error_set(setting.error, ERROR_INPUT, "--algorithms needs at least one name");
}

static bool read_choice(Setting setting, const char *const *names, int count, unsigned *choice) {
  return option_read_choice(setting.name, setting.value, names, count, choice, setting.error);
}

static bool read_size(Setting setting, int *size) {
  int64_t parsed;
  if (!option_parse_integer(setting.value, COST_SMALLEST_N, MAX_COUNTED_N_GPU, &parsed))
    return option_refuse(setting.name, setting.value,
                         arena_printf(setting.arena, "a whole number from %d to 2^%d",
                                      COST_SMALLEST_N, int_log2_up(MAX_COUNTED_N_GPU)),
                         setting.error);
  *size = (int)parsed;
  return true;
}

static bool read_processors(Setting setting, int64_t *processors) {
  RunOptions parsed = {0};
  if (!run_options_set(setting.arena, &parsed, setting.name, setting.value, setting.error) ||
      !parsed.processors || parsed.processors > MAX_COUNTED_N_GPU)
    return error_set(setting.error, ERROR_INPUT,
                     "--processors takes a whole number from 1 to 2^%d here, not \"%s\"; --metric "
                     "span is the time on unlimited processors",
                     int_log2_up(MAX_COUNTED_N_GPU), setting.value);
  *processors = parsed.processors;
  return true;
}

static bool refuse_name(Setting setting) {
  const char **names = ARENA_ARRAY(setting.arena, const char *, cost_option_count());
  for (int i = 0; i < cost_option_count(); i++) names[i] = cost_option_at(i)->name;
  const char *meant = text_equal(setting.name, "threads")
                          ? "processors"
                          : text_suggest(setting.name, names, cost_option_count());
  return error_set(setting.error, ERROR_INPUT, "a cost plot has no option \"%s\"%s", setting.name,
                   meant ? arena_printf(setting.arena, "; did you mean \"%s\"?", meant) : "");
}

static bool read_setting(Setting setting, CostOptions *options) {
  const char *name = setting.name;
  if (text_equal(name, "algorithms")) return read_algorithms(setting, options);
  if (text_equal(name, "plot"))
    return read_choice(setting, COST_PLOT_NAMES, COST_PLOT_COUNT, &options->plot);
  if (text_equal(name, "metric"))
    return read_choice(setting, COST_METRIC_NAMES, COST_METRIC_COUNT, &options->metric);
  if (text_equal(name, "shape"))
    return read_choice(setting, COST_SHAPE_NAMES, COST_SHAPE_COUNT, &options->shape);
  if (text_equal(name, "n")) return read_size(setting, &options->n);
  if (text_equal(name, "max-n")) return read_size(setting, &options->max_n);
  if (text_equal(name, "processors")) return read_processors(setting, &options->processors);
  if (text_equal(name, "textbook")) return options->textbook = true;
  if (text_equal(name, "linear")) return options->linear = true;
  if (!cost_option_find(name)) return refuse_name(setting);
  return run_options_set(setting.arena, &options->run, name, setting.value, setting.error);
}

bool cost_options_set(CostOptions *options, const char *name, const char *value, Error *error) {
  Setting setting = {arena_new(), name, value ? value : "", error};
  CostOptions changed = *options;
  bool read = read_setting(setting, &changed);
  if (read) *options = changed;
  arena_free(setting.arena);
  return read;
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

const char *cost_options_run_flags(Arena *arena, const CostOptions *options) {
  RunOptions run = options->run;
  run.backend = BACKEND_AUTO;
  run_options_restrict(&run, taken_by_any(options));
  return run_options_flags(arena, &run);
}

const char *cost_options_arguments(Arena *arena, const CostOptions *options) {
  CostOptions complete = cost_options_complete(options);
  Text text = {.arena = arena};
  for (int i = 0; i < complete.algorithm_count; i++)
    text_printf(&text, "%s%s", i ? " " : "", complete.algorithms[i]->name);
  if (options->plot) text_printf(&text, " --plot %s", COST_PLOT_NAMES[options->plot]);
  if (complete.metric) text_printf(&text, " --metric %s", COST_METRIC_NAMES[complete.metric]);
  if (options->shape && cost_options_have_shapes(&complete))
    text_printf(&text, " --shape %s", COST_SHAPE_NAMES[options->shape]);
  if (options->n) text_printf(&text, " -n %d", complete.n);
  if (options->processors) text_printf(&text, " --processors %" PRId64, options->processors);
  if (options->max_n) text_printf(&text, " --max-n %d", options->max_n);
  if (options->textbook) text_append(&text, " --textbook");
  if (options->linear) text_append(&text, " --linear");
  if (options->run.backend)
    text_printf(&text, " --backend %s", BACKEND_NAMES[options->run.backend]);
  const char *run_flags = cost_options_run_flags(arena, options);
  if (*run_flags) text_printf(&text, " %s", run_flags);
  return text_string(&text);
}
