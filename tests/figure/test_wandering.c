// A seeded walk through options, areas and pointer positions: every shape stays finite, and every
// cell that is pointed at or stepped to can be found again.
#include <math.h>

#include "base/random.h"
#include "figure/panel/code_panel.h"
#include "figure/panel/key.h"
#include "figure/panel/note.h"
#include "figures.h"

enum { DIAGRAMS_PER_RUN = 6, FRAMES_PER_DIAGRAM = 5 };

static float random_up_to(Random *random, float most) {
  return most * (float)random_below(random, 1001) / 1000;
}

static void assert_finite(const Scene *scene) {
  for (int i = 0; i < scene->shapes.count; i++) {
    Rect bounds = scene->shapes.items[i].bounds;
    assert_true(isfinite(bounds.x + bounds.y + bounds.width + bounds.height));
  }
}

static void wander(Arena *arena, Random *random, const Analysis *analysis, Figure *diagram,
                   FigureOptions *options, Rect area) {
  Mark mark = {(MarkKind)random_below(random, MARK_WRONG + 1),
               {random_below(random, analysis->trace->buffers.count), random_below(random, 9) - 1},
               random_below(random, analysis->steps.count + 1)};
  Point point = {random_up_to(random, area.width), random_up_to(random, area.height)};
  options->marks = &mark;
  options->mark_count = random_below(random, 2);
  options->step = random_below(random, analysis->steps.count + 1);
  options->moving = random_below(random, 2);
  options->fraction = random_up_to(random, 1);
  options->critical_path = analysis->steps.count && random_below(random, 4) == 0;
  options->pan = (Point){random_up_to(random, 4000) - 100, random_up_to(random, 4000) - 100};
  if (random_below(random, 2)) options->pan = figure_pan_to_step(diagram, options);
  options->selected = options->hovered;
  options->hovered = figure_spot_at(diagram, options, point);
  Rect rect;
  if (options->hovered.found)
    assert_true(figure_spot_rect(diagram, options, options->hovered, &rect));
  options->focused = figure_neighbor(diagram, options, options->focused,
                                     random_below(random, 3) - 1, random_below(random, 3) - 1);
  options->pan = figure_pan_to_spot(diagram, options, options->focused);

  Scene *scene = scene_new(arena, fonts_measure, area.width, area.height, NO_COLOR);
  figure_draw(scene, light_theme(), diagram, options);
  key_draw_shared(scene, light_theme(), area, (const Figure *[]){diagram}, options, 1);
  note_draw(scene, light_theme(), &(Note){analysis, options, area, 14});
  code_panel_draw(scene, light_theme(),
                  &(CodePanel){analysis, area, options->step, 0, random_below(random, 99) - 49,
                               random_below(random, 3), 3, random_below(random, 2),
                               random_below(random, 2), random_below(random, 2)});
  assert_finite(scene);
  figure_zoom(diagram, options, point, 0.4F + random_up_to(random, 1.6F));
  options->mark_count = 0;
  options->marks = NULL;
}

static void any_options_give_a_sound_scene(void **state) {
  (void)state;
  static const char *const settings[] = {
      "", "n=2", "n=37 type=f32 op=mul", "n=130", "n=9 counts-only", "n=6 drop-barrier=1"};
  Random random = {1};
  Arena *arena = arena_new();
  for (int a = 0; a < catalog_count() * COUNT_OF(settings); a++) {
    const Analysis *analysis =
        try_run(arena, catalog_at(a / COUNT_OF(settings))->name, settings[a % COUNT_OF(settings)]);
    FigureOptions options = {0};
    for (int d = 0; analysis && d < DIAGRAMS_PER_RUN; d++) {
      Rect area = {0, 0, random_up_to(&random, d ? 1500 : 20), random_up_to(&random, d ? 900 : 20)};
      options.view = (FigureView)(d % VIEW_COUNT);
      options.labels = (CellLabels)random_below(&random, LABELS_COUNT);
      Figure *diagram = figure_of_run(arena, analysis, fonts_measure, area, &options);
      for (int frame = 0; frame < FRAMES_PER_DIAGRAM; frame++)
        wander(arena, &random, analysis, diagram, &options, area);
    }
    arena_clear(arena);
  }
  arena_free(arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(any_options_give_a_sound_scene)};
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  fonts_release();
  return failures;
}
