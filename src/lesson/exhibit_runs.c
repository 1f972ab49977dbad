// What the kinds of exhibit share: reading algorithms, their options and their look, and running
// them.
#include "base/resource.h"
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

static bool read_hidden(Exhibit *exhibit, const char *list, Error *error) {
  return (slide_parts_parse(list, &exhibit->hidden, error) &&
          !(exhibit->hidden & ~(unsigned)(PART_CODE | PART_COUNTERS))) ||
         error_set(error, ERROR_INPUT, "--hide takes code, counters or both, not \"%s\"", list);
}

static bool read_light(Arena *arena, Exhibit *exhibit, const char *cells, Error *error) {
  Words words;
  if (!words_read(arena, cells, 0, IN_PAGES, &words, error)) return false;
  for (int i = 0; i < words.operands.count; i++) {
    Quantity light;
    if (!quantity_parse(arena, words.operands.items[i], &light, error)) return false;
    ARRAY_PUSH(arena, exhibit->lights, light);
  }
  return true;
}

static bool read_sample(Arena *arena, Exhibit *exhibit, const char *name, Error *error) {
  exhibit->sample = name;
  return resource_find(arena_printf(arena, "assets/samples/%s.cu", name)) ||
         error_set(error, ERROR_INPUT,
                   "--sample takes the name of a sample, such as scan-in-place, not \"%s\"", name);
}

bool exhibit_read_look(Arena *arena, Exhibit *exhibit, Error *error) {
  const Words *words = &exhibit->words;
  exhibit->step = words_value(words, "step");
  ExportOptions deck = {0};
  exhibit->steps = words_value(words, "steps");
  if (exhibit->steps && !options_set(arena, OPTIONS(&deck), "steps", exhibit->steps, error))
    return false;
  if (exhibit->steps && (exhibit->step || words_find(words, "play")))
    return error_set(
        error, ERROR_INPUT,
        "--steps says where the figure opens and how far it goes, so leave out --step and --play");
  exhibit->fixed_text = words_find(words, "fixed-text");
  exhibit->plays = words_find(words, "play");
  exhibit->asks_once = words_find(words, "ask-once");
  for (int i = 0; i < words->settings.count; i++) {
    Setting given = words->settings.items[i];
    if ((text_equal(given.name, "light") && !read_light(arena, exhibit, given.value, error)) ||
        (text_equal(given.name, "hide") && !read_hidden(exhibit, given.value, error)) ||
        (text_equal(given.name, "sample") && !read_sample(arena, exhibit, given.value, error)))
      return words_blame(error, given.line);
  }
  // A page's text may speak of any row, so nothing is folded unasked.
  if (!words_find(words, "fold") && !words_find(words, "unfold"))
    snprintf(exhibit->look.unfolded, sizeof exhibit->look.unfolded, "all");
  return words_apply(arena, words, OPTIONS(&exhibit->look), error);
}
