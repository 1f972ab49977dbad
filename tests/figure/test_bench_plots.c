// Plots of timings: the recorded ones for their layout, and made-up ones for what is said of them.
#include <string.h>

#include "base/integers.h"
#include "base/text.h"
#include "figure/plot/bench_figure.h"
#include "readable.h"

static Scene *slide_of(const BenchFigure *figure, float width, const char *theme) {
  Error error = {0};
  if (!bench_view_check(&figure->view, figure->results, &error)) fail_msg("%s", error.message);
  PlotPage page = bench_figure_page(test_arena(), figure);
  SlideOptions options = {width, 1080, theme_find(theme, &error), .parts = PART_ALL};
  return plot_page_slide(test_arena(), fonts_measure, &page, &options);
}

static void every_plot_is_readable_at_every_size(void **state) {
  (void)state;
  BenchResults results;
  assert_true(bench_recorded(test_arena(), &results, &(Error){0}));
  for (BenchFamily family = 0; family < BENCH_COPY; family++)
    for (BenchPlot plot = 0; plot < BENCH_PLOT_COUNT; plot++)
      for (int exponent = 10; exponent <= int_log2_up(BENCH_FAMILIES[family].largest_n);
           exponent++) {
        BenchFigure figure = {&results, .view = {family, plot, .n = 1 << exponent}};
        // The curves gain a series at each size, until all are there.
        BenchSeriesList offered = bench_view_offered(test_arena(), &figure.view, &results);
        for (int i = 0; plot != BENCH_LADDER && i < exponent - 10 && i < offered.count; i++)
          if (!bench_list_has(bench_view_shown(test_arena(), &figure.view, &results),
                              offered.items[i]))
            bench_view_toggle(&figure.view, &results, offered.items[i]);
        label = bench_view_arguments(test_arena(), &figure.view);
        Scene *scene =
            slide_of(&figure, exponent % 2 ? 1440 : 1920, THEME_NAMES[exponent % THEME_COUNT]);
        assert_texts_readable(scene, (Rect){0, 0, scene->width, scene->height});
      }
}

static void add_series(BenchResults *results, const char *name, BenchKind kind, double ms) {
  BenchSeries series = {name, kind == BENCH_MEMCPY ? BENCH_COPY : BENCH_SCAN, kind, .flags = ""};
  ARRAY_PUSH(test_arena(), series.points,
             (BenchPoint){1 << 20, ms, 0.9 * ms, 1.1 * ms, 9, 8000000, .fits_l2 = false});
  ARRAY_PUSH(test_arena(), results->series, series);
}

static BenchResults made_up(void) {
  BenchResults results = {"Some GPU", "1.2", "3", .date = "2026-01-31"};
  add_series(&results, "cub-scan", BENCH_CUB, 0.03);
  add_series(&results, "tuned-scan", BENCH_TUNED, 0.02);
  add_series(&results, "scan-tiled", BENCH_CATALOG, 0.5);
  add_series(&results, "copy", BENCH_MEMCPY, 0.016);
  return results;
}

static const char *texts_of(const Scene *scene) {
  Text text = {.arena = test_arena()};
  for (int i = 0; i < scene->shapes.count; i++)
    if (is_text(&scene->shapes.items[i])) text_printf(&text, "%s|", scene->shapes.items[i].text);
  return text_string(&text);
}

static void the_ladder_ranks_and_its_words_follow_the_numbers(void **state) {
  (void)state;
  BenchResults results = made_up();
  Scene *scene = slide_of(&(BenchFigure){&results, .view.family = BENCH_SCAN}, 1920, NULL);
  assert_contains(scene->description,
                  "Tuned scan takes 20 µs: 1.50 times as fast as the next, CUB. It has 80% of the "
                  "bandwidth of a copy. Tiled scan: 500 µs, 16 GB/s.");
  const char *texts = texts_of(scene);
  assert_contains(texts, "Measured on Some GPU, driver 1.2, 2026-01-31|");
  assert_contains(texts, "Tiled scan|CUB|Tuned scan|");
  assert_contains(texts, "16|267|400|copy: 500 GB/s|");
  assert_contains(texts, "spread|20.0%|");
}

static void a_concealed_ladder_gives_nothing_away(void **state) {
  (void)state;
  BenchResults results = made_up();
  Scene *scene =
      slide_of(&(BenchFigure){&results, .view.family = BENCH_SCAN, .concealed = true}, 1920, NULL);
  assert_contains(texts_of(scene), "CUB|Tuned scan|Tiled scan|");
  assert_null(strstr(texts_of(scene), "µs"));
  assert_null(strstr(scene->description, "µs"));
}

static void the_last_series_cannot_be_hidden(void **state) {
  (void)state;
  BenchResults results = made_up();
  BenchView view = {.family = BENCH_SCAN};
  for (int i = 0; i < 3; i++) bench_view_toggle(&view, &results, &results.series.items[i]);
  assert_string_equal(view.series.text, "scan-tiled");
  fonts_release();
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_plot_is_readable_at_every_size),
      cmocka_unit_test(the_ladder_ranks_and_its_words_follow_the_numbers),
      cmocka_unit_test(a_concealed_ladder_gives_nothing_away),
      cmocka_unit_test(the_last_series_cannot_be_hidden),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
