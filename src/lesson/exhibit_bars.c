// Bars: one measured counter of several algorithms on one input, which may be large.
#include <math.h>

#include "analysis/describe.h"
#include "base/text.h"
#include "figure/legibility.h"
#include "figure/plot/cost_figure.h"
#include "lesson/exhibit.h"

_Static_assert((int)EXHIBIT_MOST_RUNS <= (int)COST_MOST_ALGORITHMS,
               "bars take a cost plot's colours");

static bool read_counter(Arena *arena, Exhibit *exhibit, const Setting *setting, Error *error) {
  if (!quantity_parse(arena, setting->value, &exhibit->counter, error)) return false;
  return quantity_label(&exhibit->counter) ||
         error_set(error, ERROR_INPUT,
                   "--counter takes a count such as work, span or steps-on-p, not \"%s\"",
                   setting->value);
}

static bool read_bars(Arena *arena, Exhibit *exhibit, Error *error) {
  if (!exhibit_read_algorithms(exhibit, 1, EXHIBIT_MOST_RUNS, error)) return false;
  exhibit->counter = (Quantity){.name = "steps-on-p", .index = -1};
  // What the text says of the winner holds for these sizes alone.
  exhibit->fixed_text = true;
  exhibit->asks_once = words_find(&exhibit->words, "ask-once");
  const Setting *counter = words_find(&exhibit->words, "counter");
  if (counter && !read_counter(arena, exhibit, counter, error))
    return words_blame(error, counter->line);
  return exhibit_read_run_options(arena, &exhibit->words, IN_PAGE_BARS, &exhibit->options, error);
}

static bool load_bars(Arena *arena, const Exhibit *exhibit, Backend backend, Progress *progress,
                      ExhibitResult *result, Error *error) {
  int64_t *counts = ARENA_ARRAY(arena, int64_t, exhibit->algorithm_count);
  for (int i = 0; i < exhibit->algorithm_count; i++) {
    RunOptions options = exhibit_options(exhibit, i, backend);
    run_options_restrict(&options, exhibit->algorithms[i]->takes);
    options.counts_only = quantity_is_counted(&exhibit->counter);
    QuantityValue reading;
    result->runs[i] = exhibit_run(arena, options, progress, error);
    if (!result->runs[i] ||
        !quantity_read(arena, &exhibit->counter, result->runs[i], &reading, error))
      return false;
    counts[i] = reading.count;
  }
  result->run_count = exhibit->algorithm_count;
  result->data = counts;
  return true;
}

static const char *describe_sizes(Arena *arena, const Trace *trace) {
  Text text = {.arena = arena};
  if (trace->input.rows) text_printf(&text, "%s rows · ", text_grouped(arena, trace->input.rows));
  text_printf(&text, "n = %s", text_grouped(arena, trace->run.n));
  if (trace->run.processors)
    text_printf(&text, " · P = %s", text_grouped(arena, trace->run.processors));
  return text_string(&text);
}

static void draw_plot(Scene *scene, const Theme *theme, Rect area, float text_size,
                      const Exhibit *exhibit, const int64_t *counts, bool concealed) {
  Arena *arena = scene->arena;
  PlotBarRow *rows = ARENA_ARRAY(arena, PlotBarRow, exhibit->algorithm_count);
  double *values = ARENA_ARRAY(arena, double, exhibit->algorithm_count);
  static const char *const UNKNOWN[] = {"?"};
  for (int i = 0; i < exhibit->algorithm_count; i++) {
    values[i] = concealed ? NAN : (double)counts[i];
    rows[i] = (PlotBarRow){exhibit->algorithms[i]->title, cost_figure_style(exhibit->algorithms, i),
                           &values[i], concealed ? UNKNOWN : NULL, NULL};
  }
  BarPlot plot = {.rows = rows, .row_count = exhibit->algorithm_count};
  plot_draw(scene, theme, (FigureSource){&BAR_PLOT, &plot}, area, text_size);
}

static Scene *draw_bars(Arena *arena, MeasureText measure, const SlideOptions *options,
                        const Exhibit *exhibit, const ExhibitResult *result, bool concealed) {
  const Theme *theme = options->theme;
  const Trace *trace = result->runs[0]->trace;
  const int64_t *counts = result->data;
  Scene *scene = scene_new(arena, measure, options->width, options->height, theme->background);
  float em = fminf(options->width / 44, options->height / 32);
  float least = options->small_text ? 0 : SLIDE_LEAST_LABEL * slide_unit(options);
  em = fmaxf(em, least * SLIDE_LEAST_NUMBER / SLIDE_LEAST_LABEL);
  float small = fmaxf(0.7F * em, least);
  Rect area = rect_inset((Rect){0, 0, options->width, options->height}, 1.6F * em, em);
  const char *counter = text_capitalized(arena, quantity_label(&exhibit->counter));
  const char *sizes = describe_sizes(arena, trace);
  scene->title = options->title ? options->title : counter;
  slide_draw_heading(scene, theme, (Rect){area.x, area.y, area.width, 2 * em}, scene->title,
                     options->title ? "" : sizes, 1.4F * em);
  Rect plot = {area.x, area.y + 2.6F * em, area.width, area.height - 4 * em};
  draw_plot(scene, theme, plot, em, exhibit, counts, concealed);
  bool is_model = text_equal(exhibit->counter.name, "steps-on-p");
  scene_text(
      scene, (Point){area.x, rect_bottom(area)},
      arena_printf(arena, "%s by running: %s", is_model ? "A model, from work counted" : "Counted",
                   trace_device_label(arena, trace)),
      text_style(FONT_MEDIUM, small, theme->text_muted, ALIGN_LEFT));
  if (options->title)
    scene_text(scene, (Point){rect_right(area), rect_bottom(area)},
               arena_printf(arena, "%s · %s", counter, sizes),
               text_style(FONT_MEDIUM, small, theme->text, ALIGN_RIGHT));
  Text description = {.arena = arena};
  for (int i = 0; i < result->run_count; i++)
    text_printf(&description, "%s: %s. ", exhibit->algorithms[i]->title,
                concealed ? "unknown" : text_grouped(arena, counts[i]));
  scene->description = text_string(&description);
  return scene;
}

const ExhibitKind EXHIBIT_BARS = {
    .name = "bars", .read = read_bars, .load = load_bars, .draw = draw_bars};
