// The course as a grid of lessons, each with its progress.
#include "app/lessons/carrying.h"
#include "app/lessons/lessons_screen.h"
#include "app/ui/buttons.h"
#include "app/ui/card_grid.h"
#include "app/ui/overlays.h"
#include "base/integers.h"
#include "base/text.h"
#include "figure/paragraph.h"

enum { COLUMNS = 4, GAP = 10, BADGE = 30 };

static bool is_finished(const LessonsScreen *screen, const Lesson *lesson) {
  return study_get(screen->study, lesson, STUDY_FINISHED, "") > 0;
}

static const char *describe_progress(Ui *ui, const LessonsScreen *screen, const Lesson *lesson) {
  const Study *study = screen->study;
  int questions = lesson_question_count(lesson),
      right = study_count_pages(study, lesson, STUDY_RIGHT);
  if (is_finished(screen, lesson))
    return arena_printf(ui->arena, "Finished · %d of %d right", right, questions);
  if (!study_last_visit(study, lesson))
    return arena_printf(ui->arena, "%d pages · %d questions", lesson->pages.count, questions);
  int page = study_place(study, lesson) + 1;
  return arena_printf(ui->arena, "Page %d of %d · %d of %d right", page, lesson->pages.count, right,
                      questions);
}

static void draw_badge(Ui *ui, Rect area, const LessonsScreen *screen, const Lesson *lesson) {
  bool finished = is_finished(screen, lesson);
  const Shades *shades = ui_role(ui, finished ? COLOR_RIGHT : COLOR_ACCENT);
  scene_ellipse(ui->scene, area, finished ? shades->strong : shades->tint, NO_STROKE);
  ui_text(ui, area, arena_printf(ui->arena, "%d", lesson->number),
          text_style(FONT_BOLD, 0.46F * area.height, finished ? shades->on_strong : shades->text,
                     ALIGN_CENTER));
}

// A dash for each page, filled once it is done.
static void draw_pages(Ui *ui, Rect area, const LessonsScreen *screen, const Lesson *lesson) {
  const Shades *shades = ui_role(ui, is_finished(screen, lesson) ? COLOR_RIGHT : COLOR_ACCENT);
  float pitch = fminf(12, floorf(area.width / (float)lesson->pages.count));
  for (int i = lesson->pages.count - 1; i >= 0; i--) {
    bool done = lessons_page_is_done(screen, lesson, &lesson->pages.items[i]);
    scene_rect(ui->scene, layout_center(layout_right(&area, pitch), pitch - 2, 4), 2,
               done ? shades->strong : ui->theme->border, NO_STROKE);
  }
}

static bool build_lesson(Ui *ui, Rect area, const LessonsScreen *screen, int index, float scale) {
  const Lesson *lesson = screen->course.items[index];
  const Theme *theme = ui->theme;
  Touch touch = ui_touch(ui, arena_printf(ui->arena, "lesson:%s", lesson->name), area,
                         TOUCH_TAB | TOUCH_HAND);
  bool chosen = index == screen->chosen;
  const Shades *accent = ui_role(ui, COLOR_ACCENT);
  ui_box(ui, area,
         touch.hovered ? theme->hover
         : chosen      ? accent->wash
                       : theme->surface,
         chosen ? accent->strong : theme->border);
  ui_focus_ring(ui, touch, CORNER_RADIUS);
  area = rect_inset(area, 12 * scale, 6 * scale);
  Rect badge = layout_left(&area, (BADGE + 10) * scale);
  draw_badge(ui, (Rect){badge.x, badge.y + 3, BADGE * scale, BADGE * scale}, screen, lesson);
  ui_text(ui, layout_top(&area, 22 * scale), lesson->title,
          text_style(FONT_BOLD, roundf(15 * scale), theme->text, ALIGN_LEFT));
  TextStyle quiet =
      text_style(FONT_REGULAR, roundf(TEXT_SMALL * scale), theme->text_muted, ALIGN_LEFT);
  Rect foot = layout_bottom(&area, 18 * scale);
  const char *summary = prose_plain(ui->arena, &lesson->summary, NULL);
  TextStyle style = text_style(FONT_REGULAR, quiet.size, theme->text, ALIGN_LEFT);
  area.height = fminf(area.height, ui_paragraph_size(ui, summary, style, area.width).y + 1);
  paragraph_draw_fitted(ui->scene, area, summary, style);
  quiet.size -= 1;
  layout_left(&foot, ui_text(ui, foot, describe_progress(ui, screen, lesson), quiet) + 8);
  draw_pages(ui, foot, screen, lesson);
  return ui_activated(ui, touch);
}

static void build_heading(Ui *ui, Rect area, LessonsScreen *screen, float scale) {
  static const Action OPEN = {"Open the chosen lesson", "Return", "Lessons"};
  static const Action REVIEW = {"Review the cards of finished lessons", "R", "Lessons"};
  const Lesson *chosen = screen->course.items[screen->chosen];
  int finished = 0;
  for (int i = 0; i < screen->course.count; i++)
    finished += is_finished(screen, screen->course.items[i]);
  const char *verb = is_finished(screen, chosen)               ? "Revisit"
                     : study_last_visit(screen->study, chosen) ? "Continue"
                                                               : "Start";
  Button open = {.name = "open lesson",
                 .action = &OPEN,
                 .look = LOOK_PRIMARY,
                 .label = arena_printf(ui->arena, "%s lesson %d", verb, chosen->number)};
  Button review = {.label = "Review cards",
                   .action = &REVIEW,
                   .disabled = !finished,
                   .tip = finished ? NULL : "Finish a lesson, and its cards come here"};
  if (ui_button_right(ui, &area, open)) lessons_open_lesson(screen, chosen, -1);
  if (ui_button_right(ui, &area, review)) lessons_start_review(screen);
  if (ui_button_right(ui, &area, (Button){.label = "Glossary", .action = &SHOW_GLOSSARY}))
    glossary_view_open(screen);
  ui_text(ui, layout_top(&area, 34 * scale), "Parallel patterns on the GPU",
          text_style(FONT_BOLD, roundf(24 * scale), ui->theme->text, ALIGN_LEFT));
  const char *words =
      finished
          ? arena_printf(ui->arena, "%d of %d lessons finished.", finished, screen->course.count)
          : "For anyone who knows C. Every figure is drawn from a real run of a CUDA kernel.";
  ui_text(ui, area, words,
          text_style(FONT_REGULAR, roundf(TEXT_BODY * scale), ui->theme->text_muted, ALIGN_LEFT));
}

static void build_foot(Ui *ui, Rect area, LessonsScreen *screen) {
  Button save = {.label = "Save progress",
                 .tip = "As a file, to take to another computer or a browser",
                 .look = LOOK_QUIET};
  if (ui_button_right(ui, &area, save)) carrying_save(ui, screen->study);
  ui_text(ui, area, "Drop a lesson of your own here to open it, or saved progress to add it.",
          ui_muted(ui));
}

// Returns whether the choice moved.
static bool read_arrows(Ui *ui, LessonsScreen *screen, int columns) {
  static const Action MOVES[] = {{"Choose a lesson", "Right", "Lessons"},
                                 {"Lesson before", "Left", NULL},
                                 {"Lesson below", "Down", NULL},
                                 {"Lesson above", "Up", NULL}};
  return card_grid_move(ui, MOVES, columns, screen->course.count, &screen->chosen);
}

void list_build(Ui *ui, Rect area, LessonsScreen *screen) {
  float scale = lessons_text_size(screen, ui) / 16;
  Rect page = layout_center(area, fminf(area.width - 48, 1340 * scale),
                            fminf(area.height - 20, 860 * scale));
  build_heading(ui, layout_top(&page, 58 * scale), screen, scale);
  layout_top(&page, 8 * scale);
  build_foot(ui, layout_bottom(&page, CONTROL_HEIGHT), screen);
  layout_bottom(&page, 6);
  int columns = int_clamp((int)(page.width / (310 * scale)), 1, COLUMNS);
  int rows = int_divide_up(screen->course.count, columns);
  float pitch = floorf(fmaxf(99 * scale, fminf(128 * scale, page.height / (float)rows)));
  float width = floorf((page.width + GAP) / (float)columns);
  if (read_arrows(ui, screen, columns) || isinf(screen->scroll)) {
    if (isinf(screen->scroll)) screen->scroll = 0;
    int row = screen->chosen / columns;
    float top = pitch * (float)row;
    screen->scroll = fmaxf(fminf(screen->scroll, top), top + pitch - page.height);
  }
  ui_clip(ui, rect_inset(page, -4, -3));
  for (int i = 0; i < screen->course.count; i++) {
    int row = i / columns;
    Rect cell = {page.x + width * (float)(i % columns),
                 roundf(page.y + pitch * (float)row - screen->scroll), width - GAP, pitch - GAP};
    if (build_lesson(ui, cell, screen, i, scale))
      lessons_open_lesson(screen, screen->course.items[i], -1);
  }
  ui_unclip(ui);
  ui_scroll(ui, "lessons scroll", rect_inset(page, -16, 0), pitch * (float)rows - GAP,
            &screen->scroll);
}
