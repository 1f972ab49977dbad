// A page's exercise: its title, whether it has been passed, and the way to the editor.
#include "app/lessons/lessons_screen.h"
#include "app/ui/buttons.h"
#include "figure/paragraph.h"

float exercise_card_build(Ui *ui, Rect area, LessonsScreen *screen) {
  static const Action WRITE = {"Open this page's exercise", "A Return", "Lessons"};
  static const Action REOPEN = {"Open this page's exercise", "A", "Lessons"};
  const Page *page = screen->page_state.page;
  PageExercise exercise = course_exercise(ui->arena, page->exercise);
  bool passed = lessons_has_passed(page->exercise);
  float size = lessons_text_size(screen, ui), padding = roundf(0.95F * size);
  const Shades *shades = ui_role(ui, passed ? COLOR_RIGHT : COLOR_ACCENT);
  TextStyle title = text_style(FONT_BOLD, roundf(1.1F * size), ui->theme->text, ALIGN_LEFT);
  float label_height = roundf(1.6F * size);
  float title_height =
      ceilf(ui_paragraph_size(ui, exercise.title, title, area.width - 2 * padding).y + 0.7F * size);
  area.height = 2 * padding + label_height + title_height + CONTROL_HEIGHT;
  scene_rect(ui->scene, rect_inset(area, 0.5F, 0.5F), 10, shades->wash,
             stroke_solid(shades->line, 1));
  Rect rest = rect_inset(area, padding, padding);
  ui_text(ui, layout_top(&rest, label_height), passed ? "Exercise · passed" : "Exercise",
          text_style(FONT_BOLD, roundf(0.9F * size), shades->text, ALIGN_LEFT));
  paragraph_draw(ui->scene, layout_top(&rest, title_height), exercise.title, title);
  // A question on the same page keeps its keys.
  const Action *action = page->question.kind ? NULL : passed ? &REOPEN : &WRITE;
  if (ui_button_left(ui, &rest,
                     (Button){.name = "open exercise",
                              .label = passed ? "Open it again" : "Write it",
                              .action = action,
                              .look = passed ? LOOK_PLAIN : LOOK_PRIMARY}))
    screen->wanted_exercise = page->exercise;
  return area.height;
}
