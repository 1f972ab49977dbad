// The table of kinds, and the simple ones: runs side by side, a picture, and none.
#include "lesson/exhibit.h"

#include "base/ending.h"
#include "base/text.h"
#include "options/values.h"

static const ExhibitKind *const NAMED_KINDS[] = {
    &EXHIBIT_NONE, &EXHIBIT_RECORDED, &EXHIBIT_PROGRAM, &EXHIBIT_PICTURE,
    &EXHIBIT_BARS, &EXHIBIT_COST,     &EXHIBIT_BENCH};

bool exhibit_read(Arena *arena, Words words, Exhibit *exhibit, Error *error) {
  // A whole command may have been pasted.
  words_skip(&words, "upsweep");
  if (!words_skip(&words, "show") && !words_skip(&words, "compare")) words_skip(&words, "run");
  *exhibit = (Exhibit){.kind = &EXHIBIT_RUN, .words = words};
  for (int i = 0; i < COUNT_OF(NAMED_KINDS) && words.operands.count; i++)
    if (text_equal(words.operands.items[0], NAMED_KINDS[i]->name)) exhibit->kind = NAMED_KINDS[i];
  const char *first = words.operands.count ? words.operands.items[0] : "";
  bool is_program = has_ending(first, ".cu");
  if (is_program || has_ending(first, SAVED_RUN_ENDING)) {
    error_set(error, ERROR_INPUT, "write this figure as: %s %s",
              is_program ? "program" : "recorded", first);
    return words_blame(error, words.line);
  }
  error->line = 0;
  return (exhibit->kind->read(arena, exhibit, error) && exhibit_read_threads(exhibit, error)) ||
         words_blame(error, error->line ? error->line : words.line);
}

bool exhibit_attach(Exhibit *exhibit, Attachments *attachments, Error *error) {
  return !exhibit->kind->attach || exhibit->kind->attach(exhibit, attachments, error) ||
         words_blame(error, exhibit->words.line);
}

bool exhibit_load(Arena *arena, const Exhibit *exhibit, Backend backend, Progress *progress,
                  ExhibitResult *result, Error *error) {
  *result = (ExhibitResult){0};
  return !exhibit->kind->load ||
         exhibit->kind->load(arena, exhibit, backend, progress, result, error) ||
         words_blame(error, exhibit->words.line);
}

static bool read_runs(Arena *arena, Exhibit *exhibit, Error *error) {
  if (!exhibit_read_algorithms(exhibit, 0, MAX_SIDES, error) ||
      !exhibit_read_run_options(arena, &exhibit->words, IN_PAGE_RUN, &exhibit->options, error) ||
      !exhibit_read_look(arena, exhibit, error))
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

static bool read_picture(Arena *arena, Exhibit *exhibit, Error *error) {
  (void)arena;
  int operands = exhibit->words.operands.count;
  return ((operands == 2 || operands == 3) && !exhibit->words.settings.count) ||
         error_set(error, ERROR_INPUT, "write this figure as: picture FILE \"what it shows\"");
}

static bool attach_picture(Exhibit *exhibit, Attachments *attachments, Error *error) {
  exhibit->picture = attachments_picture(attachments, exhibit->words.operands.items[1], error);
  return exhibit->picture != NULL;
}

static Scene *draw_picture(Arena *arena, MeasureText measure, const SlideOptions *options,
                           const Exhibit *exhibit, const ExhibitResult *result, bool concealed) {
  (void)result, (void)concealed;
  static const float MARGIN = 0.04F;
  Scene *scene =
      scene_new(arena, measure, options->width, options->height, options->theme->background);
  float margin = MARGIN * fminf(scene->width, scene->height);
  Rect area = rect_inset((Rect){0, 0, scene->width, scene->height}, margin, margin);
  scene->title = scene->description = ARRAY_LAST(exhibit->words.operands);
  scene_picture(scene, picture_fit(exhibit->picture, area), exhibit->picture, scene->description);
  return scene;
}

const ExhibitKind EXHIBIT_PICTURE = {
    .name = "picture", .read = read_picture, .attach = attach_picture, .draw = draw_picture};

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

bool exhibit_has_steps(const Exhibit *exhibit) {
  return !exhibit->kind->draw || exhibit->run_kind;
}

bool exhibit_takes_run_options(const Exhibit *exhibit) {
  return exhibit->kind == &EXHIBIT_RUN || exhibit->run_kind == &EXHIBIT_RUN;
}
