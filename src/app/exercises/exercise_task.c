// The task, what a solution is held to, and the hints that have been asked for.
#include "app/exercises/exercises_screen.h"
#include "app/ui/buttons.h"
#include "paint/fonts.h"

enum { GAP = 8, HINT_PADDING = 10, HINT_LABEL = 54, WIDE_WINDOW = 1700 };

static float prose_height(Ui *ui, float width, const Prose *prose, ProseStyle style) {
  Scene *unseen = scene_new(ui->arena, fonts_measure, width, 0, NO_COLOR);
  return ceilf(prose_draw(unseen, ui->theme, (Rect){0, 0, width, 0}, prose, style));
}

// Each draws in `scene` from the top of `area`, and returns the height used.
static float draw_hint(Ui *ui, Scene *scene, Rect area, const Prose *hint, int number,
                       ProseStyle style) {
  const Shades *shades = ui_role(ui, COLOR_HIGHLIGHT);
  Rect inside = rect_inset(area, HINT_PADDING, HINT_PADDING - 3);
  Rect label = layout_left(&inside, HINT_LABEL * style.size / TEXT_BODY);
  area.height = prose_height(ui, inside.width, hint, style) + 2 * (HINT_PADDING - 3);
  scene_rect(scene, area, CORNER_RADIUS, shades->wash, stroke_solid(shades->line, 1));
  scene_text(scene, (Point){label.x, text_baseline(label.y + 0.72F * style.size, style.size)},
             arena_printf(ui->arena, "Hint %d", number),
             text_style(FONT_BOLD, style.size - 1, shades->text, ALIGN_LEFT));
  prose_draw(scene, ui->theme, inside, hint, style);
  return area.height;
}

static float draw_all(Ui *ui, Scene *scene, Rect area, const ExercisesScreen *screen) {
  const Exercise *exercise = screen->open->exercise;
  float size = (float)(TEXT_BODY + 2 * (ui->bounds.width >= WIDE_WINDOW) +
                       screen->bench.editor.view.text_steps);
  ProseStyle style = {.size = size, .color = ui->theme->text},
             quiet = {.size = size - 1, .color = ui->theme->text_muted};
  Prose terms = exercise_terms(ui->arena, exercise);
  float top = area.y;
  area.y += ceilf(prose_draw(scene, ui->theme, area, &exercise->task, style)) + GAP;
  area.y += ceilf(prose_draw(scene, ui->theme, area, &terms, quiet)) + GAP;
  for (int i = 0; i < screen->open->hints_shown; i++)
    area.y += draw_hint(ui, scene, area, &exercise->hints.items[i], i + 1, style) + GAP;
  return area.y - top;
}

void exercise_task_build(Ui *ui, Rect *area, float tallest, ExercisesScreen *screen) {
  Rect text = rect_inset(*area, PAGE_MARGIN, 0);
  float height =
      draw_all(ui, scene_new(ui->arena, fonts_measure, text.width, 0, NO_COLOR), text, screen);
  Rect view = layout_top(area, floorf(fminf(height, tallest)));
  ui_fill(ui, view, ui->theme->panel);
  ui_scroll(ui, "task scroll", view, height, &screen->task_scroll);
  text.y -= screen->task_scroll;
  ui_clip(ui, view);
  if (ui->painting) draw_all(ui, ui->scene, text, screen);
  ui_unclip(ui);
}
