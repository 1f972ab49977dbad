// Review cards, one at a time, and what follows the last.
#include "app/lessons/lessons_screen.h"
#include "app/ui/buttons.h"
#include "app/ui/links.h"
#include "app/ui/overlays.h"
#include "base/text.h"
#include "figure/paragraph.h"

static void build_grading(Ui *ui, Rect row, LessonsScreen *screen) {
  static const Action TURN = {"Turn the card", "Space Return", "Lessons"};
  static const Action KNEW = {"I knew it", "Y", "Lessons"};
  static const Action AGAIN = {"Show this card again later", "N", "Lessons"};
  if (!screen->card_turned) {
    Button turn = {.label = "Show the answer", .action = &TURN, .look = LOOK_PRIMARY};
    if (ui_button_right(ui, &row, turn)) screen->card_turned = true;
    ui_text(ui, row, "Answer it in your head, then press Space.", ui_muted(ui));
    return;
  }
  bool knew = ui_button_right(
      ui, &row, (Button){.label = "I knew it", .action = &KNEW, .look = LOOK_PRIMARY});
  bool again = ui_button_right(ui, &row, (Button){.label = "Not yet", .action = &AGAIN});
  ui_text(ui, row, "Did you know it? Press Y or N.", ui_muted(ui));
  if (knew || again) lessons_grade_card(screen, knew);
}

static void build_card(Ui *ui, Rect area, LessonsScreen *screen, float size) {
  const Review *review = &screen->review;
  ReviewCard shown = review->cards.items[review->known];
  Rect top = layout_top(&area, 24), row = layout_bottom(&area, CONTROL_HEIGHT);
  ui_text(ui, top, shown.lesson->title,
          text_style(FONT_BOLD, TEXT_BODY, ui_role(ui, COLOR_ACCENT)->text, ALIGN_LEFT));
  ui_text(ui, top, arena_printf(ui->arena, "Card %d of %d", review->known + 1, review->cards.count),
          ui_aligned(ui_muted(ui), ALIGN_RIGHT));
  layout_top(&area, size);
  TextStyle front = text_style(FONT_BOLD, roundf(1.5F * size), ui->theme->text, ALIGN_LEFT);
  layout_top(&area, roundf(paragraph_draw(ui->scene, area, shown.card->front, front) + size));
  if (screen->card_turned) {
    ui_fill(ui, layout_top(&area, 1), ui->theme->border);
    layout_top(&area, size);
    int first_shape = ui->scene->shapes.count;
    prose_draw(ui->scene, ui->theme, area, &shown.card->back,
               (ProseStyle){NULL, roundf(1.2F * size), ui->theme->text});
    ui_links(ui, first_shape);
  }
  build_grading(ui, row, screen);
}

static const char *describe_result(Ui *ui, const LessonsScreen *screen) {
  const Lesson *lesson = screen->lesson;
  if (!lesson) return "The cards that you know least will come first next time.";
  int questions = lesson_question_count(lesson),
      right = study_count_pages(screen->study, lesson, STUDY_RIGHT);
  if (!questions) return "";
  const char *exercise = lesson_exercise(lesson);
  return arena_printf(ui->arena, "You got %d of its %d question%s right%s.%s", right, questions,
                      text_plural(questions),
                      !exercise                      ? ""
                      : lessons_has_passed(exercise) ? ", and passed its exercise"
                                                     : ". Its exercise is still to do",
                      right < questions ? " You can try again whenever you like." : "");
}

static void build_end(Ui *ui, Rect area, LessonsScreen *screen, float size) {
  static const Action GO_ON = {"Go on", "Return", "Lessons"};
  const Lesson *lesson = screen->lesson;
  const Course *course = &screen->course;
  int index = lesson ? course_index(course, lesson) : -1;
  const Lesson *next = index >= 0 && index + 1 < course->count ? course->items[index + 1] : NULL;
  const Shades *done = ui_role(ui, COLOR_RIGHT);
  Rect row = layout_bottom(&area, CONTROL_HEIGHT), badge = layout_top(&area, 40);
  badge.width = badge.height;
  scene_ellipse(ui->scene, badge, done->strong, NO_STROKE);
  ui_icon(ui, ICON_CHECK, rect_center(badge), done->on_strong);
  layout_top(&area, size);
  const char *title =
      lesson ? arena_printf(ui->arena, "Finished: %s", lesson->title) : "That is all the cards";
  layout_top(&area, 0.6F * size + paragraph_draw(ui->scene, area, title,
                                                 text_style(FONT_BOLD, roundf(1.5F * size),
                                                            ui->theme->text, ALIGN_LEFT)));
  paragraph_draw(ui->scene, area, describe_result(ui, screen),
                 text_style(FONT_REGULAR, size, ui->theme->text, ALIGN_LEFT));
  Button go_on = {
      .name = "Go on",
      .action = &GO_ON,
      .look = LOOK_PRIMARY,
      .label = next ? arena_printf(ui->arena, "Next: %s", next->title) : "Back to the lessons"};
  if (!ui_button_right(ui, &row, go_on)) return;
  if (next)
    lessons_open_lesson(screen, next, -1);
  else
    lessons_show_list(screen);
}

void cards_build(Ui *ui, Rect area, LessonsScreen *screen) {
  static const Action BACK = {"Back to the last page", "PageUp", "Lessons"};
  float size = lessons_text_size(screen, ui);
  ui_fill(ui, area, ui->theme->panel);
  Rect row = rect_inset(layout_top(&area, 52), PAGE_MARGIN - 8, 0);
  layout_bottom(&area, 52);
  Rect card = layout_center(area, fminf(area.width - 48, 44 * size), fminf(area.height, 22 * size));
  ui_box(ui, card, ui->theme->surface, ui->theme->border_strong);
  card = rect_inset(card, 2 * size, 1.6F * size);
  if (screen->review.known < screen->review.cards.count)
    build_card(ui, card, screen, size);
  else
    build_end(ui, card, screen, size);
  if (ui_button_left(ui, &row,
                     (Button){.label = "All lessons", .action = &SHOW_LESSONS, .look = LOOK_QUIET}))
    lessons_show_list(screen);
  if (screen->lesson &&
      ui_button_left(ui, &row, (Button){.label = "Last page", .action = &BACK, .look = LOOK_QUIET}))
    lessons_turn_to(screen, screen->lesson->pages.count - 1);
}
