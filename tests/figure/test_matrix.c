#include "base/text.h"
#include "figure/comparison.h"
#include "figure/matrix/lighting.h"
#include "figure/signs.h"
#include "readable.h"

static const Rect AREA = {0, 0, 1000, 600};

static Scene *drawn(const Analysis *analysis, FigureOptions options) {
  Scene *scene = scene_new(test_arena(), fonts_measure, 1000, 600, light_theme()->background);
  figure_draw(scene, light_theme(),
              figure_of_run(test_arena(), analysis, fonts_measure, AREA, &options), &options);
  return scene;
}

static Scene *at_end(const char *algorithm, const char *settings) {
  const Analysis *analysis = run(algorithm, settings);
  return drawn(analysis, (FigureOptions){.step = analysis->steps.count - 1});
}

// The cells of a panel that go into the lit thread's result, as rows of # and dots.
static const char *lit_cells(const Analysis *analysis, const FigureOptions *options, int index) {
  Arena *arena = test_arena();
  MatrixView *view = matrix_view_new(
      arena, matrix_lay_out(arena, analysis, fonts_measure, AREA, options), options);
  matrix_light(arena, view);
  const PanelView *panel = &view->panels[index];
  Text text = {.arena = arena};
  for (int row = 0; row < panel->rows.count; row++) {
    for (int column = 0; column < panel->columns.count; column++)
      text_append(&text, matrix_slot(panel, row, column)->regions[REGION_THREAD] ? "#" : ".");
    text_append(&text, " ");
  }
  return text_string(&text);
}

static void shapes_choose_the_figure(void **state) {
  (void)state;
  for (int a = 0; a < catalog_count(); a++) {
    const Algorithm *algorithm = catalog_at(a);
    assert_int_equal(figure_is_matrix(run(algorithm->name, ""), &(FigureOptions){0}),
                     text_equal(algorithm->family, "tiles") ||
                         text_is_among(algorithm->name, "matmul runs-table runs-chunked"));
  }
  assert_false(figure_is_matrix(run("matmul", ""), &(FigureOptions){.view = VIEW_TREE}));
}

static void a_chosen_cell_lights_its_row_column_or_halo(void **state) {
  (void)state;
  const char *square = "input=1,2,3/4,5,6/7,8,9 with=1,0,2/0,1,0/3,0,1";
  FigureOptions options = {.step = 1, .cell = {2, 3}};
  assert_string_equal(lit_cells(run("matmul", square), &options, 0), "... ### ... ");
  assert_string_equal(lit_cells(run("matmul", square), &options, 1), "..# ..# ..# ");
  assert_string_equal(lit_cells(run("convolution", square), &options, 0), ".## .## .## ");
}

static void heat_shows_the_saving_of_tiles(void **state) {
  (void)state;
  const char *square = "input=1,2,3,4/4,5,6,7/7,8,9,1/1,1,2,2 with=1,0,2,1/0,1,0,2/3,0,1,1/2,2,1,0";
  const char *tiled = arena_printf(test_arena(), "%s tile=4", square);
  assert_int_equal(count_texts(at_end("matmul", square), "each cell read 4 times"), 2);
  assert_int_equal(count_texts(at_end("matmul-tiled", tiled), "each cell read once"), 2);
  Comparison *both = comparison_new(
      test_arena(), (const Analysis *[]){run("matmul", square), run("matmul-tiled", tiled)}, 2);
  assert_contains(comparison_caption(test_arena(), both, both->frames.count - 1), "4 times the 32");
}

static void a_worksheet_has_no_heat_and_no_lit_thread(void **state) {
  (void)state;
  const Analysis *analysis = run("matmul", "");
  for (int is_blank = 0; is_blank < 2; is_blank++) {
    const Scene *scene = drawn(
        analysis, (FigureOptions){.step = analysis->steps.count - 1, .blank_computed = is_blank});
    int hot = 0;
    for (int i = 0; i < scene->shapes.count; i++)
      hot += color_equal(scene->shapes.items[i].fill, sign_reads_color(light_theme(), 1));
    assert_int_equal(hot, is_blank ? 0 : 12 - 2);  // The last two operands are blue.
  }
  assert_string_equal(lit_cells(analysis, &(FigureOptions){.step = 1, .blank_computed = true}, 0),
                      "... ... ");
}

static void the_transposes_show_sectors_and_banks(void **state) {
  (void)state;
  assert_int_equal(count_texts(at_end("transpose", ""), "write: 4 sectors"), 1);
  assert_int_equal(count_texts(at_end("transpose-tiled", ""), "write: 1 sector"), 1);
  assert_int_equal(count_texts(at_end("transpose-tiled", ""), "4-way conflict"), 1);
  assert_int_equal(count_texts(at_end("transpose-padded", ""), "no conflict"), 1);
}

static void a_tile_is_seen_on_its_way(void **state) {
  (void)state;
  const Analysis *analysis = run("transpose-tiled", "");
  Point places[2];
  for (int i = 0; i < 2; i++) {
    const Scene *scene =
        drawn(analysis, (FigureOptions){.step = 1, .moving = true, .fraction = i ? 0.7F : 0.3F});
    const Shape *last = &ARRAY_LAST(scene->shapes);
    while (!is_text(last)) last--;
    places[i] = rect_center(last->bounds);
  }
  assert_true(hypotf(places[1].x - places[0].x, places[1].y - places[0].y) > 20);
}

static void a_dropped_barrier_is_drawn_on_the_tile(void **state) {
  (void)state;
  const Analysis *analysis = run("transpose-tiled", "drop-barrier=1");
  assert_true(analysis->findings.count > 0);
  const Scene *scene = drawn(analysis, (FigureOptions){.step = analysis->findings.items[0].step});
  int rings = 0;
  for (int i = 0; i < scene->shapes.count; i++)
    rings +=
        scene->shapes.items[i].kind == SHAPE_RECT &&
        color_equal(scene->shapes.items[i].stroke.color, light_theme()->roles[COLOR_FAULT].strong);
  assert_true(rings > 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(shapes_choose_the_figure),
      cmocka_unit_test(a_chosen_cell_lights_its_row_column_or_halo),
      cmocka_unit_test(heat_shows_the_saving_of_tiles),
      cmocka_unit_test(a_worksheet_has_no_heat_and_no_lit_thread),
      cmocka_unit_test(the_transposes_show_sectors_and_banks),
      cmocka_unit_test(a_tile_is_seen_on_its_way),
      cmocka_unit_test(a_dropped_barrier_is_drawn_on_the_tile),
  };
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  fonts_release();
  return failures;
}
