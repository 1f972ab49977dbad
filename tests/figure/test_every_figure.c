// Every algorithm in every view, at awkward sizes: text is whole, apart and readable, arrows cross
// no number, and cells say what the analysis says and stay where they are.
#include <math.h>
#include <stdlib.h>

#include "readable.h"

static const char *const SETTINGS[] = {"", "n=1", "n=13", "n=64", "n=5 op=max", "n=200"};
static const Rect AREAS[] = {{10, 20, 470, 330}, {0, 0, 1300, 700}};

static Point on_curve(const Point *points, float t) {
  Point level[4] = {points[0], points[1], points[2], points[3]};
  for (int count = 3; count > 0; count--)
    for (int i = 0; i < count; i++)
      level[i] = (Point){level[i].x + t * (level[i + 1].x - level[i].x),
                         level[i].y + t * (level[i + 1].y - level[i].y)};
  return level[0];
}

static bool crosses(const Shape *shaft, Rect rect) {
  if (!rect_overlaps(rect_inset(shaft->bounds, -0.1F, -0.1F), rect)) return false;
  if (shaft->kind == SHAPE_POLYLINE) return true;
  for (int first = 0; first + 3 < shaft->point_count; first += 3)
    for (int i = 0; i <= 64; i++)
      if (rect_contains(rect, on_curve(shaft->points + first, (float)i / 64))) return true;
  return false;
}

// An arrow is a shaft and then a head. Labels that come later lie on plates over the arrows.
static void assert_arrows_cross_no_number(const Scene *scene) {
  const Shape *end = scene->shapes.items + scene->shapes.count;
  for (const Shape *shaft = scene->shapes.items; shaft + 1 < end; shaft++)
    for (const Shape *text = scene->shapes.items; shaft[1].kind == SHAPE_POLYGON && text < shaft;
         text++)
      if (is_text(text) && text->text_style.align == ALIGN_CENTER && crosses(shaft, ink_of(text)))
        fail_msg("%s: an arrow crosses \"%s\"", label, text->text);
}

static void assert_says(const char *text, const Write *write) {
  if (strstr(text, "∞") && fabs(value_number(write->value)) >= INT32_MAX) return;
  bool is_rounded = strncmp(text, "≈", strlen("≈")) == 0;
  text += is_rounded ? strlen("≈") : 0;
  bool is_negative = strncmp(text, "−", strlen("−")) == 0;
  char *end;
  double number = strtod(text + (is_negative ? strlen("−") : 0), &end) * (is_negative ? -1 : 1);
  bool agrees = is_rounded ? fabs(number / value_number(write->value) - 1) < 0.05
                           : (float)number == (float)value_number(write->value);
  if (*end || !*text || !agrees)
    fail_msg("%s: a cell with %s says \"%s\"", label, value_text(write->value).text, text);
}

// A key in binary is a text for each bit.
static const char *number_in(const Scene *scene, Rect rect, int key_bits) {
  int bits = 0, value = 0;
  for (const Shape *shape = scene->shapes.items; shape < scene->shapes.items + scene->shapes.count;
       shape++)
    if (is_text(shape) && shape->text_style.align == ALIGN_CENTER &&
        rect_contains(rect, rect_center(shape->bounds))) {
      value = 2 * value + (*shape->text == '1');
      bits++;
    }
  return bits > 1 && bits == key_bits ? arena_printf(scene->arena, "%d", value)
                                      : text_in(scene, rect);
}

static void assert_step_is_shown(const Scene *scene, const Figure *diagram,
                                 const Analysis *analysis, const FigureOptions *options,
                                 Rect area) {
  const Step *step = &analysis->steps.items[options->step];
  for (int w = step->first_write; w < step->first_write + step->write_count; w++) {
    const Write *write = &analysis->writes.items[w];
    Rect rect;
    Spot spot = {true, write->cell, write->step, w, .strip_hint = 0};
    if (write->lost || !figure_spot_rect(diagram, options, spot, &rect)) continue;
    Point limit = figure_pan_limit(diagram);
    if (limit.x > 0 || limit.y > 0 || figure_text_size(diagram) == 0) continue;
    if (!encloses(area, rect)) fail_msg("%s: a new cell is out of sight", label);
    assert_says(number_in(scene, rect, analysis->trace->buffers.items[write->cell.buffer].key_bits),
                write);
    Spot hit = figure_spot_at(diagram, options, rect_center(rect));
    if (!hit.found || hit.write < 0 ||
        !value_equal(analysis->writes.items[hit.write].value, write->value))
      fail_msg("%s: pointing at write %d finds %d", label, w, hit.write);
  }
}

static void check_diagram(Arena *arena, const Analysis *analysis, Rect area, FigureView view,
                          const Theme *theme) {
  FigureOptions options = {.view = view};
  const Figure *diagram = figure_of_run(arena, analysis, fonts_measure, area, &options);
  const char *name = label;
  int last = analysis->steps.count - 1;
  for (int half = 0; half <= 2; half++) {
    options.step = half * last / 2;
    options.pan = figure_pan_to_step(diagram, &options);
    label = arena_printf(arena, "%s, %s view, %g wide, step %d", name, VIEW_NAMES[view],
                         (double)area.width, options.step);
    Scene *scene = scene_new(arena, fonts_measure, 1400, 800, theme->background);
    figure_draw(scene, theme, diagram, &options);
    assert_texts_readable(scene, area);
    assert_arrows_cross_no_number(scene);
    assert_step_is_shown(scene, diagram, analysis, &options, area);
  }
  label = name;
}

static void every_diagram_is_clear_and_true(void **state) {
  (void)state;
  Arena *arena = arena_new();
  for (int a = 0; a < catalog_count(); a++)
    for (int s = 0; s < COUNT_OF(SETTINGS); s++) {
      const Analysis *analysis = try_run(arena, catalog_at(a)->name, SETTINGS[s]);
      const Theme *theme = theme_find(THEME_NAMES[(a + s) % THEME_COUNT], &(Error){0});
      label = arena_printf(arena, "%s %s", catalog_at(a)->name, SETTINGS[s]);
      assert_true(analysis || s > 0);
      for (int view = 0; analysis && view < VIEW_COUNT; view++)
        for (int i = 0; i < COUNT_OF(AREAS); i++)
          check_diagram(arena, analysis, AREAS[i], (FigureView)view, theme);
      arena_clear(arena);
    }
  arena_free(arena);
}

static void check_slide(Arena *arena, const Analysis *first, const Analysis *second, int variant) {
  static const Point sizes[] = {{1920, 1080}, {1024, 768}, {595, 842}};
  Point size = sizes[variant % COUNT_OF(sizes)];
  SlideOptions options = {.width = size.x,
                          .height = size.y,
                          .theme = light_theme(),
                          .parts = PART_ALL,
                          .hall = variant >= COUNT_OF(sizes)};
  const Slide *slide = slide_new(arena, fonts_measure, first, second, &options);
  for (int half = 0; half <= 2; half++) {
    int frame = half * (slide_frame_count(slide) - 1) / 2;
    label = arena_printf(arena, "slide %d of %s%s, frame %d", variant, first->trace->run.algorithm,
                         second ? " beside another" : "", frame);
    assert_texts_readable(slide_scene(arena, slide, frame, 1), (Rect){0, 0, size.x, size.y});
  }
}

static void every_slide_is_clear(void **state) {
  (void)state;
  const Analysis *rival = run("blelloch", "op=sub");
  Arena *arena = arena_new();
  for (int a = 0; a < catalog_count(); a++) {
    const Analysis *analysis = try_run(arena, catalog_at(a)->name, "");
    for (int variant = 0; variant < 4; variant++) {
      check_slide(arena, analysis, NULL, variant);
      check_slide(arena, analysis, rival, variant);
    }
    arena_clear(arena);
  }
  arena_free(arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_diagram_is_clear_and_true),
      cmocka_unit_test(every_slide_is_clear),
  };
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  fonts_release();
  return failures;
}
