#include "app/top_bar.h"

#include "app/ui/buttons.h"

const Action SWITCH_THEME = {"Light or dark", "T", "Window"};
const Action SHOW_HELP = {"Keys and help", "? F1", "Window"};
static const Action OPEN = {"Open a file", "Ctrl+O", "Window"};
static const Action PRESENT = {"Present full screen", "F5 Shift+F5", "Window"};
static const Action EXPORT = {"Export", "E Ctrl+E", "Window"};

enum { ROOMY_WIDTH = 1180, WIDE_WIDTH = 1340, TAB_SQUEEZE = 8 };

static void draw_name(Ui *ui, Rect *row) {
  ui_mark(ui->scene, ui->theme, rect_center(layout_left(row, 20)));
  layout_left(row, 8);
  if (ui->bounds.width < ROOMY_WIDTH) return;
  TextStyle style = text_style(FONT_BOLD, 18, ui->theme->text, ALIGN_LEFT);
  layout_left(row, ui_text(ui, *row, "upsweep", style) + 18);
}

static int build_tabs(Ui *ui, Rect *row, int current) {
  float squeeze = ui->bounds.width < WIDE_WIDTH ? TAB_SQUEEZE : 0;
  for (int i = 0; SCREENS[i]; i++) {
    Action *action = ARENA_NEW(ui->arena, Action);
    *action = (Action){SCREENS[i]->title, arena_printf(ui->arena, "Ctrl+%d", i + 1), "Window"};
    Button tab = {.name = arena_printf(ui->arena, "tab:%s", SCREENS[i]->name),
                  .label = SCREENS[i]->title,
                  .action = action,
                  .look = LOOK_TAB,
                  .on = i == current};
    if (ui_button(ui, layout_left(row, ui_button_width(tab) - squeeze), tab)) current = i;
  }
  return current;
}

TopBarWishes top_bar_build(Ui *ui, Rect area, const TopBar *bar) {
  ui_fill(ui, area, ui->theme->panel);
  ui_fill(ui, (Rect){area.x, rect_bottom(area) - 1, area.width, 1}, ui->theme->border);
  Rect row = rect_inset(area, PAGE_MARGIN, 0);
  draw_name(ui, &row);
  TopBarWishes wishes = {.screen = build_tabs(ui, &row, bar->screen)};

  Button open = {.icon = ICON_FOLDER, .action = &OPEN, .look = LOOK_QUIET};
  Button theme = {.icon = ICON_THEME, .action = &SWITCH_THEME, .look = LOOK_QUIET};
  Button help = {.label = "?", .action = &SHOW_HELP, .look = LOOK_QUIET};
  Button present = {.label = "Present", .action = &PRESENT, .disabled = !bar->has_figure};
  Button export = {
      .label = "Export", .action = &EXPORT, .look = LOOK_PRIMARY, .disabled = !bar->has_figure};
  Rect buttons =
      layout_right(&row, ui_button_width(open) + ui_button_width(theme) + ui_button_width(help) +
                             12 + ui_button_width(present) + CONTROL_GAP + ui_button_width(export));
  badge_build(ui, row, bar->badge);
  wishes.open = ui_button_left(ui, &buttons, open);
  wishes.theme = ui_button_left(ui, &buttons, theme);
  wishes.help = ui_button_left(ui, &buttons, help);
  layout_left(&buttons, 6);
  wishes.present = ui_button_left(ui, &buttons, present);
  wishes.export = ui_button_left(ui, &buttons, export);
  return wishes;
}
