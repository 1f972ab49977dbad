#include "figure/plot/bench_words.h"

#include <math.h>

#include "base/text.h"
#include "figure/plot/cost_words.h"

const char *bench_words_time(Arena *arena, const BenchPoint *point) {
  return plot_value_text(arena, &(PlotAxis){.unit = PLOT_SECONDS}, point->median_ms / 1000);
}

const char *bench_words_bandwidth(Arena *arena, const BenchPoint *point) {
  return plot_value_text(arena, &(PlotAxis){.suffix = point->operations ? " GFLOP/s" : " GB/s"},
                         bench_rate(point));
}

const char *bench_words_speedup(Arena *arena, const BenchPoint *point, const BenchPoint *baseline) {
  double ratio = baseline->median_ms / point->median_ms;
  if (ratio >= 10) return text_grouped(arena, llround(ratio));
  return arena_printf(arena, "%.*f", ratio < 2 ? 2 : 1, ratio);
}

BenchSeriesList bench_words_ranking(Arena *arena, const BenchFigure *figure) {
  BenchSeriesList shown = bench_view_shown(arena, &figure->view, figure->results), ranked = {0};
  int n = bench_view_n(&figure->view, figure->results);
  for (int i = 0; i < shown.count; i++) {
    const BenchPoint *point = bench_find_point(shown.items[i], n);
    if (!point) continue;
    int at = ranked.count;
    ARRAY_PUSH(arena, ranked, shown.items[i]);
    for (; at > 0 && bench_find_point(ranked.items[at - 1], n)->median_ms < point->median_ms; at--)
      ranked.items[at] = ranked.items[at - 1];
    ranked.items[at] = shown.items[i];
  }
  return ranked;
}

static void compare_with_copy(Text *text, const BenchFigure *figure, const BenchPoint *point) {
  const BenchPoint *copy = bench_find_copy(figure->results, figure->view.family, point->n);
  if (point->fits_l2 && !point->operations) text_append(text, " This size fits in the L2 cache.");
  if (point->fits_l2 || !copy) return;
  long percent = lround(100 * bench_rate(point) / bench_rate(copy));
  bool only_reads = percent > 100 &&
                    (figure->view.family == BENCH_REDUCE || figure->view.family == BENCH_HISTOGRAM);
  text_printf(text, " It has %ld%% of the bandwidth of a copy%s.", percent,
              only_reads ? ", which must also write" : "");
}

// "n = 2²⁸", or "4,096 × 4,096".
static const char *size_of(Arena *arena, const BenchFigure *figure) {
  int n = bench_view_n(&figure->view, figure->results), columns = bench_columns(n);
  return bench_is_table(figure->view.family)
             ? arena_printf(arena, "%s × %s", text_grouped(arena, n / columns),
                            text_grouped(arena, columns))
             : arena_printf(arena, "n = %s", cost_words_count(arena, n));
}

static const char *caption_of(Arena *arena, const BenchFigure *figure) {
  int n = bench_view_n(&figure->view, figure->results);
  const char *size = size_of(arena, figure);
  if (figure->concealed) return arena_printf(arena, "At %s, which is the fastest?", size);
  BenchSeriesList ranked = bench_words_ranking(arena, figure);
  if (!ranked.count)
    return arena_printf(
        arena, "None of these was timed at %s: too slow, or too large for one block.", size);
  const BenchPoint *best = bench_find_point(ARRAY_LAST(ranked), n);
  Text text = {.arena = arena};
  text_printf(&text, "At %s, %s takes %s", size, bench_series_title(ARRAY_LAST(ranked)),
              bench_words_time(arena, best));
  if (ranked.count > 1) {
    const BenchSeries *second = ranked.items[ranked.count - 2];
    text_printf(&text, ": %s times as fast as the next, %s",
                bench_words_speedup(arena, best, bench_find_point(second, n)),
                bench_series_title(second));
  }
  text_append(&text, ".");
  if (ARRAY_LAST(ranked)->kind == BENCH_CPU_LOOP)
    text_append(&text, " A loop has no launch to pay for.");
  else
    compare_with_copy(&text, figure, best);
  return text_string(&text);
}

static const char *description_of(Arena *arena, const BenchFigure *figure, const char *caption) {
  BenchSeriesList ranked = bench_words_ranking(arena, figure);
  int n = bench_view_n(&figure->view, figure->results);
  Text text = {.arena = arena};
  text_append(&text, caption);
  for (int i = 0; i < ranked.count && !figure->concealed; i++) {
    const BenchPoint *point = bench_find_point(ranked.items[i], n);
    text_printf(&text, " %s: %s, %s.", bench_series_title(ranked.items[i]),
                bench_words_time(arena, point), bench_words_bandwidth(arena, point));
  }
  return text_string(&text);
}

PlotPage bench_words_page(Arena *arena, const BenchFigure *figure) {
  static const char *const PLOTS[BENCH_PLOT_COUNT] = {"the ladder", "bandwidth as n grows",
                                                      "time as n grows"};
  const BenchView *view = &figure->view;
  const char *data = BENCH_FAMILIES[view->family].data;
  const char *size = size_of(arena, figure);
  const char *caption = caption_of(arena, figure);
  int untimed = bench_view_shown(arena, view, figure->results).count -
                bench_words_ranking(arena, figure).count;
  if (view->plot == BENCH_LADDER && untimed && !figure->keeps_order && !figure->concealed)
    data = arena_printf(arena, "%s · %d more not timed at this size", data, untimed);
  return (PlotPage){
      .title = arena_printf(arena, "%s: %s", BENCH_FAMILIES[view->family].title,
                            view->plot == BENCH_BANDWIDTH && view->family == BENCH_PRODUCT
                                ? "speed as n grows"
                                : PLOTS[view->plot]),
      .subtitle = view->plot == BENCH_LADDER ? arena_printf(arena, "%s · %s", size, data) : data,
      .caption = caption,
      .source = arena_printf(arena, "%s%s", figure->results->recorded ? "" : "Measured on ",
                             bench_label(arena, figure->results)),
      .description = description_of(arena, figure, caption)};
}
