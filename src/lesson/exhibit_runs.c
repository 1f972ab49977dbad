// What the kinds of exhibit share: reading algorithms and their options, and running them.
#include "base/text.h"
#include "catalog/schedules.h"
#include "lesson/exhibit.h"
#include "options/values.h"

RunOptions exhibit_on_backend(RunOptions options, Backend backend) {
  if (options.backend == BACKEND_AUTO && !schedules_given(&options)) options.backend = backend;
  return options;
}

RunOptions exhibit_options(const Exhibit *exhibit, int index, Backend backend) {
  RunOptions options = exhibit->options;
  options.algorithm = exhibit->algorithms[index]->name;
  return exhibit_on_backend(options, backend);
}

bool exhibit_read_algorithms(Exhibit *exhibit, int first, int most, Error *error) {
  int count = exhibit->words.operands.count - first;
  if (count < 1 || count > most)
    return error_set(error, ERROR_INPUT, "this figure takes 1 to %d algorithms, before any flag",
                     most);
  exhibit->algorithm_count = count;
  for (int i = 0; i < count; i++) {
    exhibit->algorithms[i] = catalog_find(exhibit->words.operands.items[first + i], error);
    if (!exhibit->algorithms[i]) return false;
  }
  return true;
}

bool exhibit_read_run_options(Arena *arena, const Words *words, OptionPlaces places,
                              RunOptions *options, Error *error) {
  const Setting *stray = words_stray(words, places);
  if (stray && text_is_among(stray->name, "file with-file counts-only")) {
    error_of_option(error, stray->name,
                    text_equal(stray->name, "counts-only")
                        ? "a lesson needs no --counts-only: bars count large runs"
                        : "a lesson holds its own numbers: use --input or --with");
    return words_blame(error, stray->line);
  }
  return words_refuse_strays(arena, words, places, "a run on a page", error) &&
         words_apply(arena, words, OPTIONS(options), error);
}

const Analysis *exhibit_run(Arena *arena, RunOptions options, Progress *progress, Error *error) {
  RunResult result;
  if (!catalog_run(arena, &options, progress, &result, error)) return NULL;
  return analysis_of(arena, result.trace);
}
