// Findings on the figure: each is drawn where it happened, with its lines lit and its sentence.
#include "figure/fault_sites.h"
#include "figure/panel/code_panel.h"
#include "figure/panel/note.h"
#include "readable.h"

static const char RACE[] = "input=1,2,3,4,5,6,7,8 drop-barrier=2 schedule=forward";
static const Rect AREA = {0, 0, 900, 600};

static Scene *blank_scene(void) {
  return scene_new(test_arena(), fonts_measure, AREA.width, AREA.height, light_theme()->background);
}

static Rect bounds_of_text(const Scene *scene, const char *text) {
  for (int i = 0; i < scene->shapes.count; i++)
    if (is_text(&scene->shapes.items[i]) && !strcmp(scene->shapes.items[i].text, text))
      return scene->shapes.items[i].bounds;
  fail_msg("there is no \"%s\"", text);
  return AREA;
}

static void both_accesses_of_a_race_are_named_beside_their_cells(void **state) {
  (void)state;
  const Analysis *analysis = run("reduce-interleaved", RACE);
  const Finding *race = &analysis->findings.items[0];
  FigureOptions options = {.step = race->step};
  Figure *diagram = figure_of_run(test_arena(), analysis, fonts_measure, AREA, &options);
  Scene *scene = blank_scene();
  figure_draw(scene, light_theme(), diagram, &options);
  FaultSites sites = fault_sites_of(test_arena(), analysis, race);
  const char *const words[] = {"thread 2 writes s[2]", "thread 0 reads s[2]"};
  const int cells[] = {2, 0};
  for (int i = 0; i < 2; i++) {
    const FaultSite *site = &sites.items[i];
    assert_int_equal(site->cell.index, cells[i]);
    Rect cell;
    assert_true(figure_spot_rect(diagram, &options,
                                 (Spot){true, site->cell, site->step, site->write, .strip_hint = 0},
                                 &cell));
    assert_true(rect_overlaps(rect_inset(cell, 0, -25), bounds_of_text(scene, words[i])));
  }
  options.step = race->step - 1;
  scene = blank_scene();
  figure_draw(scene, light_theme(), diagram, &options);
  assert_int_equal(count_texts(scene, "reads s[2]"), 0);
}

static void a_tag_pushed_off_its_cell_is_tied_to_it(void **state) {
  (void)state;
  const Analysis *analysis =
      run("hillis-steele", "input=3,1,7,0,4,1,6,3 op=max drop-barrier=2 schedule=reverse");
  FigureOptions options = {.step = analysis->findings.items[0].step};
  Rect narrow = {0, 0, 600, AREA.height};
  Figure *diagram = figure_of_run(test_arena(), analysis, fonts_measure, narrow, &options);
  Scene *scene = blank_scene();
  figure_draw(scene, light_theme(), diagram, &options);
  FaultSites sites = fault_sites_of(test_arena(), analysis, analysis->findings.items);
  int tied = 0;
  for (int i = 0; i < sites.count; i++) {
    const FaultSite *site = &sites.items[i];
    Rect cell, tag = bounds_of_text(scene, site->words);
    assert_true(figure_spot_rect(diagram, &options,
                                 (Spot){true, site->cell, site->step, site->write, .strip_hint = 0},
                                 &cell));
    for (int s = 0; s < scene->shapes.count; s++) {
      const Shape *line = &scene->shapes.items[s];
      tied += line->kind == SHAPE_POLYLINE &&
              color_equal(line->stroke.color, light_theme()->roles[COLOR_FAULT].strong) &&
              rect_contains(rect_inset(cell, -5, -5), line->points[0]) &&
              rect_contains(rect_inset(tag, -5, -5), line->points[1]);
    }
  }
  assert_int_equal(tied, 1);
}

static int count_fault_lines(const Analysis *analysis, int step, int finding) {
  Scene *scene = blank_scene();
  code_panel_draw(
      scene, light_theme(),
      &(CodePanel){.analysis = analysis, .area = AREA, .step = step, .finding = finding});
  int count = 0;
  for (int i = 0; i < scene->shapes.count; i++)
    count += color_equal(scene->shapes.items[i].fill, light_theme()->roles[COLOR_FAULT].tint);
  return count;
}

static void both_lines_are_lit_and_stay_lit_in_focus(void **state) {
  (void)state;
  const Analysis *analysis = run("reduce-sequential", "n=8 drop-barrier=1");
  int step = analysis->findings.items[0].step;
  assert_int_equal(count_fault_lines(analysis, step, 0), 2);
  assert_int_equal(count_fault_lines(analysis, step + 1, 0), 2);
  assert_int_equal(count_fault_lines(analysis, step + 1, 1), 2);
}

static void a_race_is_blamed_and_not_its_result(void **state) {
  (void)state;
  const Analysis *missed = run("reduce-interleaved", RACE);
  assert_int_equal(count_fault_lines(missed, missed->steps.count - 1, 0), 1);
  assert_false(fault_sites_of(test_arena(), missed, missed->findings.items).flows);
  const Analysis *lucky = run("reduce-interleaved", "n=8 drop-barrier=2 schedule=reverse");
  assert_true(fault_sites_of(test_arena(), lucky, lucky->findings.items).flows);
}

static void a_page_has_the_arrows_of_old_values_and_new(void **state) {
  (void)state;
  const Analysis *analysis = run("reduce-interleaved", RACE);
  FigureOptions options = {.view = VIEW_STEP, .step = 2};
  Scene *scene = blank_scene();
  figure_draw(scene, light_theme(),
              figure_of_run(test_arena(), analysis, fonts_measure, AREA, &options), &options);
  int heads = 0;
  for (int i = 0; i < scene->shapes.count; i++)
    heads += scene->shapes.items[i].kind == SHAPE_POLYGON;
  assert_int_equal(heads, 4);
  assert_int_equal(count_texts(scene, "at step"), 2);
}

static void assert_tags_cover_no_number(const Scene *scene) {
  const Shape *end = scene->shapes.items + scene->shapes.count;
  for (const Shape *tag = scene->shapes.items; tag + 1 < end; tag++) {
    if (!is_text(tag + 1) || strncmp(tag[1].text, "thread ", strlen("thread ")) != 0) continue;
    for (const Shape *text = scene->shapes.items; text < tag; text++)
      if (is_text(text) && rect_overlaps(tag->bounds, ink_of(text)))
        fail_msg("%s: \"%s\" covers \"%s\"", label, tag[1].text, text->text);
  }
}

static void tags_keep_off_numbers_in_any_room(void **state) {
  (void)state;
  static const char *const NAMES[] = {"reduce-interleaved", "reduce-sequential", "blelloch",
                                      "hillis-steele"};
  for (int i = 0; i < 2 * COUNT_OF(NAMES); i++) {
    const Analysis *analysis =
        run(NAMES[i / 2], i % 2 ? "n=8 drop-barrier=1" : "n=16 drop-barrier=2");
    for (int height = 200; height < 600; height += 30) {
      FigureOptions options = {0};
      Figure *diagram =
          figure_of_run(test_arena(), analysis, fonts_measure, (Rect){0, 0, 620, height}, &options);
      for (; options.step < analysis->steps.count; options.step++) {
        label =
            arena_printf(test_arena(), "%s, %d high, step %d", NAMES[i / 2], height, options.step);
        options.pan = figure_pan_to_step(diagram, &options);
        Scene *scene = blank_scene();
        figure_draw(scene, light_theme(), diagram, &options);
        assert_tags_cover_no_number(scene);
      }
    }
  }
}

static void a_low_note_has_every_number_and_one_sentence(void **state) {
  (void)state;
  const Analysis *analysis = run("reduce-interleaved", RACE);
  float whole = note_height(fonts_measure, analysis, AREA.width, 14, AREA.height);
  for (int low = 0; low < 2; low++) {
    Scene *scene = blank_scene();
    Note note = {analysis, &(FigureOptions){.finding = 2}, AREA, 14};
    note.area.height = note_height(fonts_measure, analysis, AREA.width, 14, whole - (float)low);
    note_draw(scene, light_theme(), &note);
    assert_int_equal(count_texts(scene, "where a serial loop gives"), 1);
    assert_int_equal(count_texts(scene, "no barrier between"), !low);
    assert_true(note_finding_rect(fonts_measure, &note, 0).width > 0);
  }
}

static void slides_of_races_are_readable(void **state) {
  (void)state;
  static const char *const NAMES[] = {"reduce-interleaved", "reduce-sequential", "blelloch",
                                      "hillis-steele"};
  for (int i = 0; i < 2 * COUNT_OF(NAMES); i++) {
    label = NAMES[i / 2];
    const Analysis *analysis = run(label, i % 2 ? "n=8 drop-barrier=1" : "n=8 drop-barrier=2");
    SlideOptions options = {
        .width = 1280, .height = 720, .theme = light_theme(), .parts = PART_ALL};
    Slide *slide = slide_new(test_arena(), fonts_measure, analysis, NULL, &options);
    for (int step = 0; step < analysis->steps.count; step++)
      assert_texts_readable(slide_scene(test_arena(), slide, step, 1), (Rect){0, 0, 1280, 720});
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(both_accesses_of_a_race_are_named_beside_their_cells),
      cmocka_unit_test(a_tag_pushed_off_its_cell_is_tied_to_it),
      cmocka_unit_test(both_lines_are_lit_and_stay_lit_in_focus),
      cmocka_unit_test(a_low_note_has_every_number_and_one_sentence),
      cmocka_unit_test(slides_of_races_are_readable),
      cmocka_unit_test(a_page_has_the_arrows_of_old_values_and_new),
      cmocka_unit_test(a_race_is_blamed_and_not_its_result),
      cmocka_unit_test(tags_keep_off_numbers_in_any_room),
  };
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  fonts_release();
  return failures;
}
