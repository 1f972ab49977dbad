// Recorded timings, with the options that the Benchmarks screen has.
#include "figure/plot/bench_words.h"
#include "lesson/timing.h"

static bool read_bench(Arena *arena, Exhibit *exhibit, Error *error) {
  BenchFigure *figure = exhibit->settings = ARENA_NEW(arena, BenchFigure);
  const Words *words = &exhibit->words;
  exhibit->fixed_text = true;
  if (words->operands.count != 2)
    return error_set(error, ERROR_INPUT, "bench takes one of reduce, scan and pack, then flags");
  if (!words_refuse_strays(arena, words, IN_PAGE_BENCH, "a plot of timings", error)) return false;
  figure->keeps_order = words_value(words, "series") != NULL;
  figure->results = timing_results(error);
  return figure->results &&
         bench_view_read(arena, words, words->operands.items[1], &figure->view, error) &&
         bench_view_check(&figure->view, figure->results, error);
}

static Scene *draw_bench(Arena *arena, MeasureText measure, const SlideOptions *options,
                         const Exhibit *exhibit, const ExhibitResult *result, bool concealed) {
  (void)result;
  BenchFigure figure = *exhibit_bench_figure(exhibit);
  figure.concealed = concealed;
  PlotPage page = bench_figure_page(arena, &figure);
  return plot_page_slide(arena, measure, &page, options);
}

const ExhibitKind EXHIBIT_BENCH = {.name = "bench", .read = read_bench, .draw = draw_bench};

const BenchFigure *exhibit_bench_figure(const Exhibit *exhibit) {
  return exhibit->settings;
}

static bool is_race(Arena *arena, const BenchFigure *figure) {
  int timed = bench_words_ranking(arena, figure).count;
  return figure->view.plot == BENCH_LADDER && timed > 1 && timed <= EXHIBIT_MOST_RUNS &&
         timed == bench_view_shown(arena, &figure->view, figure->results).count;
}

bool exhibit_bench_is_race(Arena *arena, const Exhibit *exhibit) {
  return exhibit->kind == &EXHIBIT_BENCH && is_race(arena, exhibit_bench_figure(exhibit));
}

IntArray exhibit_bench_clear_sizes(Arena *arena, const Exhibit *exhibit) {
  BenchFigure figure = *exhibit_bench_figure(exhibit);
  const BenchSeries *longest = bench_view_longest(&figure.view, figure.results);
  int own_n = bench_view_n(&figure.view, figure.results);
  IntArray sizes = {0};
  for (int i = 0; i < longest->points.count; i++) {
    int n = figure.view.n = longest->points.items[i].n;
    if (n == own_n || !is_race(arena, &figure)) continue;
    BenchSeriesList ranked = bench_words_ranking(arena, &figure);
    if (bench_find_point(ARRAY_LAST(ranked), n)->high_ms <
        bench_find_point(ranked.items[ranked.count - 2], n)->low_ms)
      ARRAY_PUSH(arena, sizes, n);
  }
  return sizes;
}
