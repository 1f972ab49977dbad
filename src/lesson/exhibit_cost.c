// A cost plot, with the options that the Cost screen has.

#include "base/platform/thread.h"
#include "cost/measure.h"
#include "figure/plot/cost_figure.h"
#include "lesson/exhibit.h"

// Kept for the whole program, so that turning back to a page runs nothing again.
static CostCache *measured;

static void make_cache(void) {
  measured = cost_cache_new();
}

static bool read_cost(Arena *arena, Exhibit *exhibit, Error *error) {
  CostOptions *options = exhibit->settings = ARENA_NEW(arena, CostOptions);
  const Words *words = &exhibit->words;
  exhibit->fixed_text = true;
  return words_refuse_strays(arena, words, IN_PAGE_COST, "a cost plot", error) &&
         cost_options_read(arena, words, 1, options, error);
}

static bool load_cost(Arena *arena, const Exhibit *exhibit, Backend backend, Progress *progress,
                      ExhibitResult *result, Error *error) {
  static Once once = ONCE_INITIALIZER;
  thread_once(&once, make_cache);
  CostOptions options = *(const CostOptions *)exhibit->settings;
  if (options.run.backend == BACKEND_AUTO) options.run.backend = backend;
  if (!cost_measure(measured, &options, progress, error)) return false;
  CostQuery query = cost_query(measured, &options);
  result->data = arena_copy(arena, &query, sizeof query);
  return true;
}

static Scene *draw_cost(Arena *arena, MeasureText measure, const SlideOptions *options,
                        const Exhibit *exhibit, const ExhibitResult *result, bool concealed) {
  (void)exhibit;
  (void)concealed;
  return cost_figure_slide(arena, measure, result->data, options);
}

const ExhibitKind EXHIBIT_COST = {
    .name = "cost", .read = read_cost, .load = load_cost, .draw = draw_cost};
