// The table of kinds, and the simple ones: runs side by side, a recording, and none.
#include "lesson/exhibit.h"

#include "base/resource.h"
#include "base/text.h"
#include "options/values.h"
#include "trace/saved_run.h"

static const ExhibitKind EXHIBIT_RECORDED;
static const ExhibitKind *const NAMED_KINDS[] = {&EXHIBIT_NONE, &EXHIBIT_RECORDED, &EXHIBIT_BARS,
                                                 &EXHIBIT_COST, &EXHIBIT_BENCH};

bool exhibit_read(Arena *arena, Words words, Exhibit *exhibit, Error *error) {
  // A whole command may have been pasted.
  words_skip(&words, "upsweep");
  if (!words_skip(&words, "show") && !words_skip(&words, "compare")) words_skip(&words, "run");
  *exhibit = (Exhibit){.kind = &EXHIBIT_RUN, .words = words};
  for (int i = 0; i < COUNT_OF(NAMED_KINDS) && words.operands.count; i++)
    if (text_equal(words.operands.items[0], NAMED_KINDS[i]->name)) exhibit->kind = NAMED_KINDS[i];
  error->line = 0;
  return exhibit->kind->read(arena, exhibit, error) ||
         words_blame(error, error->line ? error->line : words.line);
}

bool exhibit_load(Arena *arena, const Exhibit *exhibit, Backend backend, Progress *progress,
                  ExhibitResult *result, Error *error) {
  *result = (ExhibitResult){0};
  return !exhibit->kind->load ||
         exhibit->kind->load(arena, exhibit, backend, progress, result, error) ||
         words_blame(error, exhibit->words.line);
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

static bool read_look(Arena *arena, Exhibit *exhibit, Error *error) {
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

static bool read_runs(Arena *arena, Exhibit *exhibit, Error *error) {
  if (!exhibit_read_algorithms(exhibit, 0, MAX_SIDES, error) ||
      !exhibit_read_run_options(arena, &exhibit->words, IN_PAGE_RUN, &exhibit->options, error) ||
      !read_look(arena, exhibit, error))
    return false;

  const char *unused = run_options_outside(arena, &exhibit->options, exhibit->algorithms[0]->takes);
  if (unused && exhibit->algorithm_count == 1)
    return error_set(error, ERROR_INPUT, "--%s does not apply to %s", unused,
                     exhibit->algorithms[0]->name);
  RunOptions sides[MAX_SIDES];
  return catalog_match(arena, &exhibit->options, exhibit->algorithms, exhibit->algorithm_count,
                       sides, error);
}

static bool load_runs(Arena *arena, const Exhibit *exhibit, Backend backend, Progress *progress,
                      ExhibitResult *result, Error *error) {
  RunOptions shared = exhibit_options(exhibit, 0, backend), sides[MAX_SIDES];
  result->run_count = exhibit->algorithm_count;
  if (!catalog_match(arena, &shared, exhibit->algorithms, result->run_count, sides, error))
    return false;
  for (int side = 0; side < result->run_count; side++) {
    result->runs[side] = exhibit_run(arena, sides[side], progress, error);
    if (!result->runs[side]) return false;
  }
  return true;
}

const ExhibitKind EXHIBIT_RUN = {.name = "run", .read = read_runs, .load = load_runs};

static bool read_recorded(Arena *arena, Exhibit *exhibit, Error *error) {
  if (exhibit->words.operands.count != 2)
    return error_set(error, ERROR_INPUT, "write this figure as: recorded NAME");
  exhibit->recording = exhibit->words.operands.items[1];
  const Setting *stray = words_stray(&exhibit->words, IN_PAGE_RECORDED);
  if (!stray) return read_look(arena, exhibit, error);
  error_of_option(error, stray->name, "a recorded run cannot be changed, so it takes no --%s",
                  stray->name);
  return words_blame(error, stray->line);
}

static bool load_recorded(Arena *arena, const Exhibit *exhibit, Backend backend, Progress *progress,
                          ExhibitResult *result, Error *error) {
  (void)backend;
  (void)progress;
  Trace *trace;
  if (!saved_run_built_in(arena, exhibit->recording, &trace, error)) return false;
  result->runs[result->run_count++] = analysis_of(arena, trace);
  return true;
}

// A saved run of a sample, so that a page can show one without compiling it.
static const ExhibitKind EXHIBIT_RECORDED = {
    .name = "recorded", .read = read_recorded, .load = load_recorded};

static bool read_none(Arena *arena, Exhibit *exhibit, Error *error) {
  (void)arena;
  return exhibit->words.operands.count + exhibit->words.settings.count == 1 ||
         error_set(error, ERROR_INPUT, "none stands alone in its block");
}

static Scene *draw_none(Arena *arena, MeasureText measure, const SlideOptions *options,
                        const Exhibit *exhibit, const ExhibitResult *result, bool concealed) {
  (void)exhibit, (void)result, (void)concealed;
  return scene_new(arena, measure, options->width, options->height, options->theme->background);
}

const ExhibitKind EXHIBIT_NONE = {.name = "none", .read = read_none, .draw = draw_none};
