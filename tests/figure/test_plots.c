// The plots on made-up numbers, and the cost figures on real runs.
#include <math.h>

#include "cost/costs.h"
#include "figure/plot/cost_figure.h"
#include "figure/plot/cost_words.h"
#include "figure/plot/plot_scale.h"
#include "readable.h"

static const Rect AREAS[] = {{10, 20, 470, 330}, {0, 0, 660, 400}, {0, 0, 1300, 700}};

static Scene *blank_scene(Arena *arena, const Theme *theme) {
  return scene_new(arena, fonts_measure, 1400, 800, theme->background);
}

static const char *ticks_of(PlotAxis axis, double low, double high, int most) {
  PlotRange range = {0};
  plot_range_add(&range, low);
  plot_range_add(&range, high);
  PlotScale scale = plot_scale(test_arena(), &axis, range, most, false);
  const char *texts = "";
  for (int i = 0; i < scale.ticks.count; i++)
    texts = arena_printf(test_arena(), "%s|%s", texts, scale.ticks.items[i].text);
  return texts;
}

static void ticks_are_round(void **state) {
  (void)state;
  PlotAxis numbers = {.logarithmic = true}, linear = {0};
  assert_string_equal(ticks_of(numbers, 1, 1048575, 8), "|1|10|100|1K|10K|100K|1M");
  assert_string_equal(ticks_of(numbers, 3, 40, 8), "|2|5|10|20|50");
  assert_string_equal(ticks_of(linear, 5, 3400, 6), "|0|1K|2K|3K|4K");
  assert_string_equal(ticks_of(linear, 1, 2, 9), "|0|1|2");
  PlotAxis powers = {.unit = PLOT_POWER, .logarithmic = true};
  assert_string_equal(ticks_of(powers, 2, 1 << 20, 5), "|32|2¹⁰|2¹⁵|2²⁰");
  PlotAxis seconds = {.unit = PLOT_SECONDS, .logarithmic = true};
  assert_string_equal(ticks_of(seconds, 2e-6, 3e-3, 6), "|1 µs|10 µs|100 µs|1 ms");
  assert_string_equal(plot_value_text(test_arena(), &(PlotAxis){.unit = PLOT_BYTES}, 3 << 19),
                      "1.5 MiB");
  assert_string_equal(plot_rough_text(test_arena(), PLOT_NUMBER, 9.97e11), "1 × 10¹²");
}

static void a_ceiling_and_awkward_data_are_drawn_tidily(void **state) {
  (void)state;
  PlotPoint rising[] = {{1024, 0}, {4096, NAN}, {1 << 20, 900}, {1 << 28, 2950.5}};
  PlotSeries series[] = {{"rising", .points = {rising, 4, 4}},
                         {"the same", .style = 1, .points = {rising, 4, 4}},
                         {"one point", .style = 2, .points = {rising + 2, 1, 1}},
                         {"empty", .style = 3}};
  PlotAxis speed = {"bandwidth", .suffix = " GB/s"};
  PlotCeiling ceiling = {"memory's limit", 3350};
  PlotBarRow rows[] = {{"fast", 0, (double[]){3100}, NULL, NULL},
                       {"slow", 1, (double[]){0.25}, NULL, NULL},
                       {"none", 2, (double[]){NAN}, (const char *[]){"not run"}, NULL}};
  for (int i = 0; i < 2 * COUNT_OF(AREAS); i++) {
    label = arena_printf(test_arena(), "case %d", i);
    speed.logarithmic = i % 2;
    Rect area = AREAS[i / 2];
    LinePlot lines = {
        {"n", .unit = PLOT_POWER, .logarithmic = true}, speed, series, 4, .ceiling = ceiling};
    Scene *scene = blank_scene(test_arena(), light_theme());
    plot_draw(scene, light_theme(), (FigureSource){&LINE_PLOT, &lines}, area, 0);
    assert_texts_readable(scene, area);
    assert_int_equal(count_texts(scene, ceiling.label), 1);

    scene = blank_scene(test_arena(), light_theme());
    plot_draw(scene, light_theme(),
              (FigureSource){&BAR_PLOT, &(BarPlot){speed, rows, 3, .ceiling = ceiling}}, area, 0);
    assert_texts_readable(scene, area);
    assert_int_equal(count_texts(scene, "3,100 GB/s") + count_texts(scene, "not run"), 2);
  }
}

static void check_query(Arena *arena, const CostQuery *query) {
  for (int i = 0; i < COUNT_OF(AREAS); i++, arena_clear(arena)) {
    const Theme *theme = theme_find(THEME_NAMES[i % THEME_COUNT], &(Error){0});
    Scene *scene = blank_scene(arena, theme);
    plot_draw(scene, theme, cost_figure_source(arena, query), AREAS[i], 0);
    assert_texts_readable(scene, AREAS[i]);
    SlideOptions slide = {i ? 1920 : 1440, 1080, theme, PART_ALL, .hall = i == 2};
    assert_texts_readable(cost_figure_slide(arena, fonts_measure, query, &slide),
                          (Rect){0, 0, slide.width, slide.height});
  }
}

static void every_cost_plot_is_readable(void **state) {
  (void)state;
  static const char *const SETTINGS[] = {
      "max-n=4096 textbook", "max-n=2 processors=1",
      "algorithms=blelloch,scan-serial max-n=3000 n=100 processors=1000 linear textbook",
      "algorithms=fold,reduce,reduce-strided,reduce-shuffle,reduce-atomic,reduce-tiled,"
      "reduce-cascade,reduce-rounds max-n=2048 processors=2^20 textbook",
      "algorithms=runs-table,runs-chunked,runs-per-value,runs-summary,runs-join,runs-sort "
      "max-n=1024"};
  Arena *arena = arena_new();
  CostCache *empty = cost_cache_new();
  for (int i = 0; i < COUNT_OF(SETTINGS); i++)
    for (int plot = 0; plot < COST_PLOT_COUNT; plot++)
      for (int metric = 0; metric < (plot == COST_MAP ? 1 : COST_METRIC_COUNT); metric++) {
        label = arena_printf(test_arena(), "%s plot=%s metric=%s", SETTINGS[i],
                             option_of(OF_COST, "plot")->names[plot], COST_METRIC_NAMES[metric]);
        CostQuery query = measured(label);
        check_query(arena, &query);
        query.cache = empty;
        if (!metric) check_query(arena, &query);
      }
  cost_cache_free(empty);
  arena_free(arena);
}

static int count_dashed(const Scene *scene) {
  int count = 0;
  for (int i = 0; i < scene->shapes.count; i++)
    count += scene->shapes.items[i].stroke.style == LINE_DASHED;
  return count;
}

static Figure *laid_out(const CostQuery *query, Rect area) {
  return figure_new(test_arena(), cost_figure_source(test_arena(), query), fonts_measure, area,
                    &(FigureOptions){0});
}

static Scene *drawn(const Figure *figure, Spot hovered) {
  Scene *scene = blank_scene(test_arena(), light_theme());
  figure_draw(scene, light_theme(), figure, &(FigureOptions){.hovered = hovered});
  return scene;
}

static void only_the_textbook_is_dashed_and_it_is_named(void **state) {
  (void)state;
  CostQuery query = measured("max-n=256 metric=work");
  const Figure *figure = laid_out(&query, AREAS[1]);
  Spot spot = {0};
  assert_int_equal(count_dashed(drawn(figure, spot)) + count_texts(drawn(figure, spot), "textbook"),
                   0);
  query.options.textbook = true;
  figure = laid_out(&query, AREAS[1]);
  assert_true(count_dashed(drawn(figure, spot)) >= 3);
  assert_int_equal(count_texts(drawn(figure, spot), "textbook"), 1);
  assert_int_equal(count_texts(drawn(figure, spot), "n log n − n + 1"), 1);
}

static void pointing_finds_the_place_and_its_values(void **state) {
  (void)state;
  CostQuery query = measured("max-n=512 plot=map n=8 processors=1");
  const Figure *figure = laid_out(&query, AREAS[2]);
  CostPlace place = {0};
  Spot spot = {0};
  for (Point pointer = {1299, 0}; !spot.found || place.n != 512 || place.processors != 512;) {
    pointer = (Point){pointer.x - 1, fminf(pointer.y + 1, 40)};
    assert_true(pointer.x > 1000);
    spot = figure_spot_at(figure, &(FigureOptions){0}, pointer);
    place = cost_figure_place(&query, spot);
  }
  assert_int_equal(count_texts(drawn(figure, spot), "n = 512, P = 512"), 1);
  assert_int_equal(count_texts(drawn(figure, spot), "511"), 1);
}

static void words_tell_ties_refusals_and_what_is_not_measured(void **state) {
  (void)state;
  Arena *arena = test_arena();
  CostQuery query = measured("max-n=512");
  assert_string_equal(cost_words_caption(arena, &query),
                      "At n = 512 with 512 processors, Global Hillis-Steele takes the fewest "
                      "steps: 9. Next is Global Blelloch: 18 (2×).");
  assert_contains(cost_words_subtitle(arena, &query), "a model");
  assert_contains(cost_words_source(arena, &query), "CPU emulation");
  assert_contains(cost_words_description(arena, &query), "511 at n = 512");
  query.options.n = 2;
  assert_contains(cost_words_caption(arena, &query),
                  "Serial scan and Global Hillis-Steele tie at 1");

  query = measured("algorithms=runs-table,runs-sort max-n=8192 range=2000000000 metric=memory");
  Scene *scene = drawn(laid_out(&query, AREAS[2]), (Spot){0});
  assert_int_equal(count_texts(scene, "refused"), 1);
  assert_int_equal(count_texts(scene, "extrapolated"), 1);
}

static int close_fonts(void **state) {
  (void)state;
  fonts_release();
  return 0;
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(ticks_are_round),
      cmocka_unit_test(a_ceiling_and_awkward_data_are_drawn_tidily),
      cmocka_unit_test(every_cost_plot_is_readable),
      cmocka_unit_test(only_the_textbook_is_dashed_and_it_is_named),
      cmocka_unit_test(pointing_finds_the_place_and_its_values),
      cmocka_unit_test(words_tell_ties_refusals_and_what_is_not_measured),
  };
  return cmocka_run_group_tests(tests, NULL, close_fonts);
}
