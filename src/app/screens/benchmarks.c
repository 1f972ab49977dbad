// Benchmarks: how fast the kernels really are on a GPU.
#include "app/benchmarks/series_list.h"
#include "app/benchmarks/timings.h"
#include "app/plot_screen.h"
#include "app/screen.h"
#include "app/ui/buttons.h"
#include "base/integers.h"
#include "base/shell.h"
#include "export/plot_deck.h"
#include "figure/paragraph.h"
#include "figure/plot/bench_words.h"
#include "paint/fonts.h"

typedef struct {
  Timings timings;
  BenchFigure figure;
  // Each family keeps a choice of series for its ladder, and one for its curves.
  BenchNames chosen[BENCH_PLOTTED_FAMILIES][2];
} BenchmarksScreen;

static const Action NEXT_FAMILY = {"Next family of kernels", "F", "Benchmarks"};
static const Action NEXT_PLOT = {"Next kind of plot", "V", "Benchmarks"};
static const Action SMALLER = {"Halve n", "Left PageUp", "Benchmarks"};
static const Action LARGER = {"Double n", "Right PageDown", "Benchmarks"};

static bool open_benchmarks(void *state, const AppStart *start, Error *error) {
  BenchmarksScreen *screen = state;
  screen->figure = (BenchFigure){.results = &screen->timings.recorded, .view = start->bench};
  return timings_open(&screen->timings, start->bench_path, error) &&
         bench_view_check(&start->bench, screen->figure.results, error);
}

static void close_benchmarks(void *state) {
  timings_close(&((BenchmarksScreen *)state)->timings);
}

// A family that the results lack gives way to the next that they have.
static void switch_to(BenchmarksScreen *screen, int family, int plot) {
  BenchView *view = &screen->figure.view;
  while (!bench_find_kind(screen->figure.results, (BenchFamily)family, BENCH_TUNED))
    family = (family + 1) % BENCH_PLOTTED_FAMILIES;
  screen->chosen[view->family][view->plot != BENCH_LADDER] = view->series;
  view->family = (BenchFamily)family;
  view->plot = (BenchPlot)plot;
  view->series = screen->chosen[family][plot != BENCH_LADDER];
  // Families end at different sizes, and so do GPUs with less memory.
  if (!bench_find_point(bench_view_longest(view, screen->figure.results), view->n)) view->n = 0;
}

static PowerSlider size_slider(Arena *arena, const BenchFigure *figure) {
  const BenchSeries *longest = bench_view_longest(&figure->view, figure->results);
  return (PowerSlider){"n",
                       "elements, n",
                       plot_screen_power_text(arena, bench_view_n(&figure->view, figure->results)),
                       int_log2_up(longest->points.items[0].n),
                       int_log2_up(ARRAY_LAST(longest->points).n),
                       &SMALLER,
                       &LARGER};
}

static void read_presenter_keys(Ui *ui, BenchmarksScreen *screen) {
  BenchView *view = &screen->figure.view;
  switch_to(screen, ((int)view->family + ui_action(ui, &NEXT_FAMILY)) % BENCH_PLOTTED_FAMILIES,
            ((int)view->plot + ui_action(ui, &NEXT_PLOT)) % BENCH_PLOT_COUNT);
  PowerSlider sizes = size_slider(ui->arena, &screen->figure);
  int exponent = int_log2_up(bench_view_n(view, screen->figure.results));
  int larger = ui_action(ui, &LARGER) - ui_action(ui, &SMALLER);
  if (larger) view->n = 1 << int_clamp(exponent + larger, sizes.first, sizes.last);
}

static void update(Ui *ui, void *state, bool presenting) {
  BenchmarksScreen *screen = state;
  BenchFigure *figure = &screen->figure;
  timings_update(&screen->timings, ui);
  figure->results = timings_shown(&screen->timings);
  switch_to(screen, (int)figure->view.family, (int)figure->view.plot);
  if (presenting) read_presenter_keys(ui, screen);
}

static void build_panel(Ui *ui, Rect panel, BenchmarksScreen *screen) {
  static const char *const MEANING =
      "Bandwidth counts the input and the output once, however often a kernel moves them. "
      "Blocks/SM is how many of its blocks fit on one multiprocessor. Spread is from the 10th to "
      "the 90th percentile.";
  enum { FOOT_HEIGHT = 2 * (CONTROL_HEIGHT + CONTROL_GAP), RULES_HEIGHT = 40 };
  BenchFigure *figure = &screen->figure;
  Rect foot = layout_bottom(&panel, FOOT_HEIGHT);
  int n = plot_screen_slider(ui, &panel, size_slider(ui->arena, figure),
                             bench_view_n(&figure->view, figure->results));
  if (n) figure->view.n = n;
  series_list_build(ui, &panel, figure);
  timings_build(&screen->timings, ui, &foot);
  if (ui_paragraph_size(ui, MEANING, ui_muted(ui), panel.width).y + RULES_HEIGHT > panel.height)
    return;
  plot_screen_rule(ui, &panel);
  paragraph_draw(ui->scene, panel, MEANING, ui_muted(ui));
}

static void build_choices(Ui *ui, Flow *flow, BenchmarksScreen *screen) {
  const char *labels[BENCH_PLOTTED_FAMILIES];
  for (int i = 0; i < BENCH_PLOTTED_FAMILIES; i++) labels[i] = BENCH_FAMILIES[i].label;
  static const char *const PLOTS[BENCH_PLOT_COUNT] = {"Ladder", "Bandwidth", "Time"};
  Segments families = {"family", labels, BENCH_PLOTTED_FAMILIES, &NEXT_FAMILY};
  Segments plots = {"plot", PLOTS, BENCH_PLOT_COUNT, &NEXT_PLOT};
  int family = (int)screen->figure.view.family, plot = (int)screen->figure.view.plot;
  ui_segments(ui, flow_next(flow, ui_segments_width(ui, families), 0), families, &family);
  ui_segments(ui, flow_next(flow, ui_segments_width(ui, plots), GROUP_GAP), plots, &plot);
  switch_to(screen, family, plot);
}

static ScreenWishes build(Ui *ui, void *state, Rect area) {
  BenchmarksScreen *screen = state;
  BenchFigure *figure = &screen->figure;
  build_panel(ui, plot_screen_panel(ui, &area), screen);
  Flow flow = {.area = area};
  build_choices(ui, &flow, screen);
  PlotScreenLayout layout = plot_screen_layout(&flow, true);
  Spot pressed = plot_screen_figure(ui, "benchmark figure", layout.plot, layout.scale * TEXT_SMALL,
                                    bench_figure_source(ui->arena, figure));
  if (pressed.found) figure->view.n = (int)pressed.x;
  if (!ui->painting) return (ScreenWishes){0};
  PlotPage page = bench_words_page(ui->arena, figure);
  plot_screen_draw_words(ui, &layout, &page);
  return (ScreenWishes){0};
}

static bool make_deck(Arena *arena, const void *figure, const ExportOptions *options, Deck *deck,
                      Error *error) {
  return deck_of_plot(arena, bench_figure_page(arena, figure), options, deck, error);
}

static bool subject(void *state, Arena *arena, Subject *subject) {
  const BenchmarksScreen *screen = state;
  const char *path = screen->timings.path;
  const char *arguments =
      arena_printf(arena, "--bench %s%s%s", bench_view_arguments(arena, &screen->figure.view),
                   path ? " --from " : "", path ? shell_quote(arena, path) : "");
  *subject = (Subject){.name = "benchmarks",
                       .arguments = screen->figure.results->recorded ? arguments : NULL,
                       .make_deck = make_deck,
                       .data = &screen->figure};
  return true;
}

static const char *command(void *state, Arena *arena) {
  const BenchmarksScreen *screen = state;
  if (screen->timings.path || !screen->figure.results->recorded) return NULL;
  return arena_printf(arena, "upsweep bench %s --show",
                      bench_view_arguments(arena, &screen->figure.view));
}

static Badge badge(void *state, Arena *arena) {
  (void)arena;
  return badge_of_timings(((BenchmarksScreen *)state)->figure.results->recorded);
}

const Screen BENCHMARKS_SCREEN = {.name = "benchmarks",
                                  .title = "Benchmarks",
                                  .state_size = sizeof(BenchmarksScreen),
                                  .open = open_benchmarks,
                                  .close = close_benchmarks,
                                  .build = build,
                                  .update = update,
                                  .subject = subject,
                                  .command = command,
                                  .badge = badge};
