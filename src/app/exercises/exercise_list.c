// The exercises as a grid, each with how far it has got.
#include "app/exercises/exercises_screen.h"
#include "app/exercises/passed.h"
#include "app/ui/buttons.h"
#include "app/ui/card_grid.h"
#include "app/ui/overlays.h"
#include "base/integers.h"
#include "figure/paragraph.h"

enum {
  PAGE_WIDTH = 1300,
  NARROWEST_CARD = 300,
  PITCH = 59,
  GAP = 7,
  BADGE = 28,
  PROGRESS_WIDTH = 180
};

static void open_entry(Ui *ui, ExercisesScreen *screen, int index) {
  Error error;
  if (!exercises_open(screen, &screen->entries.items[index], &error))
    ui_notify_fault(ui, error.message);
}

static const char *describe(Arena *arena, const ExerciseEntry *entry, bool passed) {
  const char *state = passed ? "Passed" : entry->is_started ? "Started" : NULL;
  const char *place =
      entry->lesson ? arena_printf(arena, "Lesson %d", entry->lesson->number) : "More practice";
  return state ? arena_printf(arena, "%s · %s", place, state) : place;
}

static bool build_card(Ui *ui, Rect area, const ExercisesScreen *screen, int index) {
  const ExerciseEntry *entry = &screen->entries.items[index];
  const Theme *theme = ui->theme;
  const Shades *accent = ui_role(ui, COLOR_ACCENT), *right = ui_role(ui, COLOR_RIGHT);
  bool passed = passed_has(entry->exercise->name), chosen = index == screen->chosen;
  Touch touch = ui_touch(ui, arena_printf(ui->arena, "exercise:%s", entry->exercise->name), area,
                         TOUCH_TAB | TOUCH_HAND);
  ui_box(ui, area,
         touch.hovered ? theme->hover
         : chosen      ? accent->wash
                       : theme->surface,
         chosen ? accent->strong : theme->border);
  ui_focus_ring(ui, touch, CORNER_RADIUS);
  area = rect_inset(area, 10, 6);
  Rect badge = layout_center(layout_left(&area, BADGE), BADGE, BADGE);
  layout_left(&area, 10);
  scene_ellipse(ui->scene, badge, passed ? right->strong : accent->tint, NO_STROKE);
  if (passed)
    ui_icon(ui, ICON_CHECK, rect_center(badge), right->on_strong);
  else
    ui_text(ui, badge, arena_printf(ui->arena, "%d", index + 1),
            text_style(FONT_BOLD, TEXT_SMALL, accent->text, ALIGN_CENTER));
  ui_text(ui, layout_bottom(&area, 18), describe(ui->arena, entry, passed),
          text_style(FONT_REGULAR, 12, passed ? right->text : theme->text_muted, ALIGN_LEFT));
  paragraph_draw_fitted(ui->scene, area, entry->exercise->title,
                        text_style(FONT_BOLD, TEXT_BODY, theme->text, ALIGN_LEFT));
  return ui_activated(ui, touch);
}

static bool build_heading(Ui *ui, Rect area, const ExercisesScreen *screen) {
  static const Action OPEN = {"Open the chosen exercise", "Return", "Exercises"};
  const ExerciseEntry *chosen = &screen->entries.items[screen->chosen];
  int passed = 0, count = screen->entries.count;
  for (int i = 0; i < count; i++) passed += passed_has(screen->entries.items[i].exercise->name);
  const char *verb = passed_has(chosen->exercise->name) ? "Revisit"
                     : chosen->is_started               ? "Continue"
                                                        : "Start";
  bool opens = ui_button_right(
      ui, &area,
      (Button){.name = "open exercise",
               .action = &OPEN,
               .look = LOOK_PRIMARY,
               .label = arena_printf(ui->arena, "%s exercise %d", verb, screen->chosen + 1)});
  layout_right(&area, GROUP_GAP);
  Rect progress = layout_center(layout_right(&area, PROGRESS_WIDTH), PROGRESS_WIDTH, 30);
  ui_text(ui, layout_top(&progress, 22), arena_printf(ui->arena, "%d of %d passed", passed, count),
          ui_muted(ui));
  progress.height = 6;
  scene_rect(ui->scene, progress, 3, ui->theme->border, NO_STROKE);
  progress.width = fmaxf(6, progress.width * (float)passed / (float)count);
  if (passed) scene_rect(ui->scene, progress, 3, ui_role(ui, COLOR_RIGHT)->strong, NO_STROKE);
  ui_text(ui, layout_top(&area, 34), "Write the kernels yourself",
          text_style(FONT_BOLD, 24, ui->theme->text, ALIGN_LEFT));
  ui_text(ui, area, "Each is checked as you type, and a failure is drawn on its smallest case.",
          text_style(FONT_REGULAR, TEXT_BODY, ui->theme->text_muted, ALIGN_LEFT));
  return opens;
}

static void read_arrows(Ui *ui, ExercisesScreen *screen, int columns, float height) {
  static const Action MOVES[] = {{"Choose an exercise", "Right", "Exercises"},
                                 {"Exercise before", "Left", NULL},
                                 {"Exercise below", "Down", NULL},
                                 {"Exercise above", "Up", NULL}};
  if (!card_grid_move(ui, MOVES, columns, screen->entries.count, &screen->chosen)) return;
  int top = PITCH * (screen->chosen / columns);
  screen->list_scroll = float_clamp(screen->list_scroll, (float)(top + PITCH) - height, (float)top);
}

void exercise_list_build(Ui *ui, Rect area, ExercisesScreen *screen) {
  Rect page = layout_center(area, fminf(area.width - 48, PAGE_WIDTH), area.height - 24);
  int wanted = build_heading(ui, layout_top(&page, 58), screen) ? screen->chosen : -1;
  layout_top(&page, 10);
  ui_text(ui, layout_bottom(&page, 24),
          "To open an exercise of your own, drop its Markdown file here.",
          ui_aligned(ui_muted(ui), ALIGN_CENTER));
  int columns = int_max(1, (int)(page.width / NARROWEST_CARD));
  float width = floorf((page.width + GAP) / (float)columns);
  read_arrows(ui, screen, columns, page.height);
  ui_scroll(ui, "exercises scroll", rect_inset(page, -16, 0),
            (float)(PITCH * int_divide_up(screen->entries.count, columns) - GAP),
            &screen->list_scroll);
  ui_clip(ui, rect_inset(page, -4, -3));
  for (int i = 0; i < screen->entries.count; i++) {
    int top = PITCH * (i / columns);
    Rect card = {page.x + width * (float)(i % columns), page.y + (float)top - screen->list_scroll,
                 width - GAP, PITCH - GAP};
    if (build_card(ui, card, screen, i)) wanted = i;
  }
  ui_unclip(ui);
  if (wanted >= 0) open_entry(ui, screen, wanted);
}
