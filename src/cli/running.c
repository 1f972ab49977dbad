#include "cli/running.h"

#include "base/text.h"
#include "catalog/catalog.h"
#include "cli/arguments.h"
#include "cli/foreground.h"
#include "cli/terminal.h"
#include "device/device.h"
#include "input/numbers.h"
#include "trace/sides.h"

static bool reads_stdin(const Invocation *invocation, const char *name) {
  const char *path = arguments_flag(invocation, name);
  return path && text_equal(path, "-");
}

static bool refuse_shape_beside_data(const Invocation *invocation, Error *error) {
  static const char *const shapes[] = {"rows", "cols", "range"};
  for (int i = 0; i < COUNT_OF(shapes); i++)
    if (!arguments_exclude(invocation, "input", shapes[i], error) ||
        !arguments_exclude(invocation, "file", shapes[i], error))
      return false;
  return true;
}

static bool refuse_contradictions(const Invocation *invocation, Error *error) {
  if (reads_stdin(invocation, "file") && reads_stdin(invocation, "with-file"))
    return error_set(error, ERROR_INPUT, "--file and --with-file cannot both read standard input");
  return arguments_exclude(invocation, "input", "file", error) &&
         arguments_exclude(invocation, "with", "with-file", error) &&
         arguments_exclude(invocation, "header", "no-header", error) &&
         arguments_exclude(invocation, "footer", "no-footer", error) &&
         arguments_exclude(invocation, "inclusive", "exclusive", error) &&
         refuse_shape_beside_data(invocation, error);
}

// Given beside the data, -n only states its length. Data that cannot be read is left for the run
// to report.
static bool check_stated_length(const RunOptions *options, int stated, bool table, Error *error) {
  Arena *scratch = arena_new();
  NumbersFormat format = {options->type, table, options->column, options->reading};
  Numbers numbers;
  const char *notice;
  bool differs = numbers_read(scratch, options->input.text, options->input.size, format, &numbers,
                              &notice, error) &&
                 numbers.count != stated;
  arena_free(scratch);
  if (!differs) return true;
  return error_set(error, ERROR_INPUT, "-n is %d but the input has %d number%s; leave one out",
                   stated, numbers.count, text_plural(numbers.count));
}

bool running_read(Invocation *invocation, Options whole, RunOptions *options, bool is_table,
                  Error *error) {
  Arena *arena = invocation->arena;
  // First, so that the data replaces it and not the reverse.
  const char *length = arguments_flag(invocation, "n");
  if (!refuse_contradictions(invocation, error) ||
      (length && !options_set(arena, OPTIONS(options), "n", length, error)))
    return false;
  int stated = options->n;
  Words rest = words_with(arena, &invocation->words, "n", NULL);
  if (!words_apply(arena, &rest, whole, error)) return false;
  invocation->input = options->input;
  invocation->with = options->with;
  if (!stated || !options->input.text) return true;
  return check_stated_length(options, stated, is_table, error);
}

bool running_options(Invocation *invocation, const char *algorithm, RunOptions *options,
                     Error *error) {
  const Algorithm *found = algorithm ? catalog_find(algorithm, error) : NULL;
  if (algorithm && !found) return false;
  *options = (RunOptions){.algorithm = found ? found->name : NULL};
  return running_read(invocation, OPTIONS(options), options, found && (found->takes & TAKES_TABLE),
                      error);
}

bool running_options_of_operands(Invocation *invocation, RunOptions *options, Error *error) {
  const char *const *names = invocation->words.operands.items;
  if (invocation->words.operands.count == 1)
    return running_options(invocation, names[0], options, error);
  RunOptions shared;
  const Algorithm *algorithms[MAX_SIDES];
  int count = invocation->words.operands.count;
  for (int side = 0; side < count; side++) {
    algorithms[side] = catalog_find(names[side], error);
    if (!algorithms[side]) return false;
  }
  return running_options(invocation, names[0], &shared, error) &&
         catalog_match(invocation->arena, &shared, algorithms, count, options, error);
}

void running_tell_backend(Backend wanted) {
  static bool told;
  if (told || wanted != BACKEND_AUTO || device_gpu()->available) return;
  terminal_message("running on the CPU: %s", device_gpu()->absence);
  told = true;
}

bool running_analyse(Arena *arena, const RunOptions *options, const Analysis **analysis,
                     Error *error) {
  Progress *progress = foreground_begin(options->algorithm);
  RunResult result;
  bool ran = catalog_run(arena, options, progress, &result, error);
  foreground_end();
  if (!ran) return false;
  if (progress_cancelled(progress)) return error_cancelled(error);

  running_tell_backend(options->backend);
  if (result.notice) terminal_message("%s", result.notice);
  *analysis = analysis_of(arena, result.trace);
  return true;
}

void running_point_at_fault(const Invocation *invocation, const Error *error) {
  bool in_with = text_is_among(error->option, "with with-file");
  terminal_point_at(invocation->arena, in_with ? invocation->with : invocation->input, error);
}
