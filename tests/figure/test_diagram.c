#include <math.h>

#include "figure/diagram/graph.h"
#include "figures.h"

static const Rect AREA = {40, 30, 900, 600};
static const char WORKED_EXAMPLE[] = "input=3,1,7,0,4,1,6,3";

typedef struct {
  const Analysis *analysis;
  FigureOptions options;
  Figure *diagram;
} Shown;

static Shown figure_of(const char *algorithm, const char *settings, FigureOptions options) {
  Shown figure = {run(algorithm, settings), options, NULL};
  if (options.step < 0) figure.options.step = figure.analysis->steps.count - 1;
  figure.diagram = figure_of_run(test_arena(), figure.analysis, fonts_measure, AREA, &options);
  return figure;
}

static Scene *drawn(const Shown *figure) {
  Scene *scene = scene_new(test_arena(), fonts_measure, 1000, 700, light_theme()->background);
  figure_draw(scene, light_theme(), figure->diagram, &figure->options);
  return scene;
}

static Spot spot_of(const Shown *figure, const char *buffer, int index, int step) {
  Cell cell = {0, index};
  while (strcmp(figure->analysis->trace->buffers.items[cell.buffer].name, buffer) != 0)
    cell.buffer++;
  return (Spot){true, cell, step, analysis_write_at(figure->analysis, cell, step), .strip_hint = 0};
}

static Rect rect_of(const Shown *figure, Spot spot) {
  Rect rect = {0};
  assert_true(figure_spot_rect(figure->diagram, &figure->options, spot, &rect));
  return rect;
}

static const char *says(const Shown *figure, const char *buffer, int index, int step) {
  return text_in(drawn(figure), rect_of(figure, spot_of(figure, buffer, index, step)));
}

static int count_heads(const Scene *scene, const Color *color) {
  int count = 0;
  for (int i = 0; i < scene->shapes.count; i++)
    count += scene->shapes.items[i].kind == SHAPE_POLYGON &&
             (!color || color_equal(scene->shapes.items[i].fill, *color));
  return count;
}

static void nothing_moves_between_steps_and_the_future_is_blank(void **state) {
  (void)state;
  Shown figure = figure_of("blelloch", WORKED_EXAMPLE, (FigureOptions){0});
  Spot root = spot_of(&figure, "s", 7, 3);
  Rect first = rect_of(&figure, root);
  for (figure.options.step = 0; figure.options.step <= 7; figure.options.step++) {
    figure.options.pan = figure_pan_to_step(figure.diagram, &figure.options);
    Rect rect = rect_of(&figure, root);
    assert_true(rect.x == first.x && rect.y == first.y && rect.width == first.width);
    assert_string_equal(says(&figure, "s", 7, 3), figure.options.step < 3 ? "" : "25");
  }
}

static void every_source_of_a_computed_value_has_a_wire(void **state) {
  (void)state;
  for (int a = 0; a < catalog_count(); a++)
    for (int view = 0; view < VIEW_COUNT; view++) {
      const Analysis *analysis = run(catalog_at(a)->name, "");
      const Graph *graph = graph_new(test_arena(), analysis,
                                     &(FigureOptions){.view = (FigureView)view, .unfolded = "all"});
      int *wired = ARENA_ARRAY(test_arena(), int, analysis->writes.count);
      for (int i = 0; i < graph->wires.count; i++)
        wired[graph->makers[graph->wires.items[i].write]] += !graph->wires.items[i].quiet;
      for (int w = 0; w < analysis->writes.count; w++) {
        const Write *write = &analysis->writes.items[w];
        if (write->kind == WRITE_COMPUTED && wired[w] != write->source_count)
          fail_msg("%s, %s view: write %d has %d wires for %d sources", catalog_at(a)->name,
                   VIEW_NAMES[view], w, wired[w], write->source_count);
      }
    }
}

static void cells_show_ranges_and_letters(void **state) {
  (void)state;
  Shown ranges =
      figure_of("blelloch", WORKED_EXAMPLE, (FigureOptions){.labels = LABELS_RANGES, .step = -1});
  assert_string_equal(says(&ranges, "s", 3, 2), "0..3");
  assert_string_equal(says(&ranges, "s", 7, 4), "id");
  Shown letters =
      figure_of("reduce-sequential", "n=4", (FigureOptions){.labels = LABELS_LETTERS, .step = -1});
  assert_string_equal(says(&letters, "s", 0, 2), "acbd");
}

static void long_numbers_are_whole_or_marked_as_rounded(void **state) {
  (void)state;
  Shown identity = figure_of("blelloch", "input=3,1,7,0 op=max", (FigureOptions){.step = -1});
  assert_string_equal(says(&identity, "out", 0, identity.options.step), "−∞");
  Shown roomy = figure_of("reduce-serial", "input=16777216,0,1,1 type=f32", (FigureOptions){0});
  assert_string_equal(says(&roomy, "in", 0, 0), "16777216");
  Shown narrow = figure_of("hillis-steele", "input=1234567890,1,2,3,4,5,6,7,8,9,1,2,3,4,5,6",
                           (FigureOptions){0});
  assert_contains(says(&narrow, "in", 0, 0), "≈1");
  assert_string_equal(says(&narrow, "in", 1, 0), "1");
}

static void a_question_hides_its_value_and_arrows(void **state) {
  (void)state;
  Shown figure = figure_of("blelloch", WORKED_EXAMPLE, (FigureOptions){.step = 1});
  int heads = count_heads(drawn(&figure), NULL);
  Mark marks[] = {{MARK_ASKED, spot_of(&figure, "s", 3, 2).cell, 2},
                  {MARK_HIDDEN, spot_of(&figure, "s", 1, 1).cell, 1}};
  figure.options.marks = marks;
  figure.options.mark_count = 2;
  assert_string_equal(says(&figure, "s", 3, 2), "?");
  assert_string_equal(says(&figure, "s", 1, 1), "");
  assert_int_equal(count_heads(drawn(&figure), NULL), heads - 2);
}

static void a_worksheet_has_arrows_and_only_the_inputs(void **state) {
  (void)state;
  Shown figure = figure_of("blelloch", WORKED_EXAMPLE, (FigureOptions){.step = -1});
  int heads = count_heads(drawn(&figure), NULL);
  figure.options.blank_computed = true;
  assert_int_equal(count_heads(drawn(&figure), NULL), heads);
  assert_int_equal(count_texts(drawn(&figure), "25"), 0);
  assert_string_equal(says(&figure, "in", 2, 0), "7");
}

static void a_lineage_and_the_critical_path_are_lit(void **state) {
  (void)state;
  const Color *lit = &light_theme()->roles[COLOR_HIGHLIGHT].strong;
  Shown figure = figure_of("blelloch", WORKED_EXAMPLE, (FigureOptions){.step = 3});
  figure.options.selected = spot_of(&figure, "s", 3, 2);
  assert_int_equal(count_heads(drawn(&figure), lit), 6);
  figure =
      figure_of("hillis-steele", WORKED_EXAMPLE, (FigureOptions){.step = 3, .critical_path = true});
  assert_int_equal(count_heads(drawn(&figure), lit), 3);
}

static void values_travel_and_then_arrive(void **state) {
  (void)state;
  Shown figure = figure_of("blelloch", WORKED_EXAMPLE,
                           (FigureOptions){.step = 3, .moving = true, .fraction = 0.5F});
  Scene *moving = scene_new(test_arena(), fonts_measure, 1000, 700, NO_COLOR);
  figure_draw_moving(moving, light_theme(), figure.diagram, &figure.options);
  assert_int_equal(count_texts(moving, "11") + count_texts(moving, "14"), 2);
  assert_int_equal(count_texts(drawn(&figure), "25"), 0);
  figure.options.fraction = 1;
  assert_string_equal(says(&figure, "s", 7, 3), "25");
}

static void the_keyboard_walks_the_cells_so_far(void **state) {
  (void)state;
  Shown figure = figure_of("blelloch", WORKED_EXAMPLE, (FigureOptions){.step = 2});
  Spot spot = figure_neighbor(figure.diagram, &figure.options, (Spot){0}, 1, 0);
  assert_true(spot.found && spot.step == 2 && spot.cell.index == 3);
  spot = figure_neighbor(figure.diagram, &figure.options, spot, 0, 1);
  assert_int_equal(spot.step, 2);
  spot = figure_neighbor(figure.diagram, &figure.options, spot, 0, -1);
  spot = figure_neighbor(figure.diagram, &figure.options, spot, -1, 0);
  assert_true(spot.step == 1 && spot.cell.index == 2);
}

static void zooming_keeps_the_pointed_cell_and_brings_numbers_back(void **state) {
  (void)state;
  Shown figure = figure_of("hillis-steele", "n=1024", (FigureOptions){.step = 3});
  assert_true(figure_text_size(figure.diagram) == 0);
  Spot spot = spot_of(&figure, "in", 700, 0);
  Point point = rect_center(rect_of(&figure, spot));
  figure_zoom(figure.diagram, &figure.options, point, 64);
  assert_true(figure_is_current(figure.diagram,
                                figure_source_of_run(figure.analysis, &figure.options), AREA,
                                &figure.options));
  Shown fresh = figure_of("hillis-steele", "n=1024", figure.options);
  Rect zoomed = rect_of(&figure, spot), laid_out_anew = rect_of(&fresh, spot);
  assert_memory_equal(&zoomed, &laid_out_anew, sizeof zoomed);
  assert_true(fabsf(rect_center(rect_of(&figure, spot)).x - point.x) < 1);
  assert_string_equal(says(&figure, "in", 700, 0),
                      value_text(figure.analysis->trace->input.values[700]).text);
  assert_true(drawn(&figure)->shapes.count < 2000);
}

static void a_long_serial_run_keeps_its_step_readable(void **state) {
  (void)state;
  Shown figure = figure_of("scan-serial", "n=300", (FigureOptions){0});
  for (int step = 1; step < figure.analysis->steps.count; step += step < 60 ? 1 : 37) {
    figure.options.step = step;
    figure.options.pan = figure_pan_to_step(figure.diagram, &figure.options);
    assert_string_equal(says(&figure, "out", step, step),
                        value_text(figure.analysis->trace->output.values[step]).text);
  }
}

static void every_row_of_a_small_product_has_its_own_line(void **state) {
  (void)state;
  Shown figure = figure_of("matmul", "input=1,2/3,4 with=5,7/9,4",
                           (FigureOptions){.step = -1, .drawn_as = DRAWN_AS_DIAGRAM});
  assert_int_equal(count_texts(drawn(&figure), "23"), 2);
  assert_int_equal(count_texts(drawn(&figure), "51"), 2);
}

static void a_value_that_was_lost_is_not_called_out(void **state) {
  (void)state;
  Shown figure = figure_of("scatter", "input=7001,7002 with=40,40", (FigureOptions){.step = -1});
  const Analysis *analysis = figure.analysis;
  Rect narrow = {0, 0, 500, 400};
  figure.diagram = figure_of_run(test_arena(), analysis, fonts_measure, narrow, &figure.options);
  assert_true(figure_text_size(figure.diagram) == 0);
  assert_int_equal(count_texts(drawn(&figure), "700"), 1);
  assert_int_equal(count_texts(drawn(&figure), value_text(analysis->trace->output.values[40]).text),
                   1);
}

static void gaps_and_the_serial_answer_are_shown(void **state) {
  (void)state;
  Shown scatter = figure_of("scatter", "input=1,2,3 with=0,4,4", (FigureOptions){.step = -1});
  assert_int_equal(count_texts(drawn(&scatter), "gap"), 3);
  Shown wrong =
      figure_of("reduce-interleaved", "input=90,1,2,4 op=sub", (FigureOptions){.step = -1});
  assert_int_equal(count_texts(drawn(&wrong), "serial answer"), 1);
  assert_int_equal(count_texts(drawn(&wrong), "83"), 1);
  Shown lettered = figure_of("reduce-interleaved", "input=90,1,2,4 op=sub",
                             (FigureOptions){.labels = LABELS_LETTERS, .step = -1});
  assert_int_equal(count_texts(drawn(&lettered), "83"), 0);
}

static void an_empty_row_of_a_table_keeps_its_line(void **state) {
  (void)state;
  Shown figure = figure_of("runs-sort", "input=1,2///2,3", (FigureOptions){0});
  assert_int_equal(count_texts(drawn(&figure), "empty"), 2);
  assert_int_equal(count_texts(drawn(&figure), "in[2]"), 1);
  Spot first = figure_neighbor(figure.diagram, &figure.options, (Spot){0}, 0, 0);
  assert_int_equal(figure_neighbor(figure.diagram, &figure.options, first, 0, 1).cell.index, 2);
}

static void a_crowded_step_still_names_its_first_buffer(void **state) {
  (void)state;
  Shown figure =
      figure_of("scan-lookback", "n=32 block=4", (FigureOptions){.step = 4, .unfolded = "all"});
  assert_true(count_texts(drawn(&figure), "before") > 0);
}

static void the_winning_run_is_lit_in_the_last_step(void **state) {
  (void)state;
  for (int view = 0; view < VIEW_COUNT; view++) {
    Shown figure =
        figure_of("runs-sort", "", (FigureOptions){.view = (FigureView)view, .step = -1});
    figure.options.pan = figure_pan_to_step(figure.diagram, &figure.options);
    const Scene *scene = drawn(&figure);
    int lit = 0;
    for (int i = 0; i < scene->shapes.count; i++)
      lit += color_equal(scene->shapes.items[i].fill, light_theme()->roles[COLOR_HIGHLIGHT].tint);
    assert_int_equal(lit, 3);
  }
}

static void options_are_set_by_name(void **state) {
  (void)state;
  FigureOptions options = {0};
  Error error = {0};
  assert_true(options_set(test_arena(), OPTIONS(&options), "view", "Tree", &error));
  assert_true(options_set(test_arena(), OPTIONS(&options), "critical-path", NULL, &error));
  assert_string_equal(options_flags(test_arena(), OPTIONS(&options)),
                      "--view tree --critical-path");
  assert_false(options_set(test_arena(), OPTIONS(&options), "show", "colours", &error));
  assert_contains(error.message, "values, ranges or letters");
  assert_false(options_set(test_arena(), OPTIONS(&options), "zoom", "nan", &error));
}

static void every_other_cell_is_never_a_solid_bar(void **state) {
  (void)state;
  for (int n = 128; n <= 1024; n *= 2) {
    Shown figure =
        figure_of("blelloch", arena_printf(test_arena(), "n=%d", n), (FigureOptions){.step = 1});
    Rect row = rect_of(&figure, spot_of(&figure, "s", 1, 1));
    const Scene *scene = drawn(&figure);
    float covered = 0;
    for (const Shape *shape = scene->shapes.items;
         shape < scene->shapes.items + scene->shapes.count; shape++)
      if (shape->kind == SHAPE_RECT && fabsf(shape->bounds.y - row.y) < 1 &&
          color_contrast(shape->fill, scene->background) > 1.7F)
        covered += shape->bounds.width;
    assert_in_range(covered, 200, 450);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(nothing_moves_between_steps_and_the_future_is_blank),
      cmocka_unit_test(every_source_of_a_computed_value_has_a_wire),
      cmocka_unit_test(cells_show_ranges_and_letters),
      cmocka_unit_test(long_numbers_are_whole_or_marked_as_rounded),
      cmocka_unit_test(a_question_hides_its_value_and_arrows),
      cmocka_unit_test(a_worksheet_has_arrows_and_only_the_inputs),
      cmocka_unit_test(a_lineage_and_the_critical_path_are_lit),
      cmocka_unit_test(values_travel_and_then_arrive),
      cmocka_unit_test(the_keyboard_walks_the_cells_so_far),
      cmocka_unit_test(zooming_keeps_the_pointed_cell_and_brings_numbers_back),
      cmocka_unit_test(a_long_serial_run_keeps_its_step_readable),
      cmocka_unit_test(gaps_and_the_serial_answer_are_shown),
      cmocka_unit_test(every_row_of_a_small_product_has_its_own_line),
      cmocka_unit_test(a_value_that_was_lost_is_not_called_out),
      cmocka_unit_test(an_empty_row_of_a_table_keeps_its_line),
      cmocka_unit_test(a_crowded_step_still_names_its_first_buffer),
      cmocka_unit_test(the_winning_run_is_lit_in_the_last_step),
      cmocka_unit_test(every_other_cell_is_never_a_solid_bar),
      cmocka_unit_test(options_are_set_by_name),
  };
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  fonts_release();
  return failures;
}
