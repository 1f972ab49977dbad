#include "app/dialogs/help.h"

#include "app/ui/dialog.h"
#include "app/ui/overlays.h"
#include "base/integers.h"
#include "base/text.h"
#include "figure/paragraph.h"

enum { COLUMNS = 3, ROW_HEIGHT = 26, COLUMN_GAP = 28, KEYS_SHOWN = 2, FOOT_HEIGHT = 48 };

typedef struct {
  const char *title;
  ARRAY(const Action *) actions;
  int column;
} HelpSection;

typedef ARRAY(HelpSection) GroupArray;

static bool is_listed(const Action *action) {
  return action->group && action->keys;
}

static void add_action(Arena *arena, GroupArray *groups, const Action *action) {
  int index = 0;
  while (index < groups->count && !text_equal(groups->items[index].title, action->group)) index++;
  if (index == groups->count) ARRAY_PUSH(arena, *groups, (HelpSection){.title = action->group});
  HelpSection *group = &groups->items[index];
  for (int i = 0; i < group->actions.count; i++)
    if (group->actions.items[i] == action) return;
  ARRAY_PUSH(arena, group->actions, action);
}

// Each group goes to the column that is shortest so far. Returns the rows of the longest.
static int share_out(GroupArray *groups) {
  int rows[COLUMNS] = {0}, most = 0;
  for (HelpSection *group = groups->items; group < groups->items + groups->count; group++) {
    for (int column = 1; column < COLUMNS; column++)
      if (rows[column] < rows[group->column]) group->column = column;
    rows[group->column] += group->actions.count + 2;
    most = int_max(most, rows[group->column] - 1);
  }
  return most;
}

// A spare key is not worth showing where it is another action's own, as PageUp is in a lesson.
static bool is_another_actions_key(Ui *ui, const char *key) {
  for (int i = 0; i < ui->pass.actions.count; i++) {
    const Action *action = ui->pass.actions.items[i];
    if (is_listed(action) && text_equal(key, input_chord_label(ui->arena, action->keys, 0)))
      return true;
  }
  return false;
}

static void draw_action(Ui *ui, Rect row, const Action *action) {
  TextStyle style = text_style(FONT_REGULAR, TEXT_BODY, ui->theme->text, ALIGN_LEFT);
  float room = row.width - ui_text_width(action->label, style) - 8;
  const char *keys[KEYS_SHOWN];
  int count = 0;
  for (; count < KEYS_SHOWN; count++) {
    keys[count] = input_chord_label(ui->arena, action->keys, count);
    if (!keys[count] || (count > 0 && is_another_actions_key(ui, keys[count]))) break;
    room -= ui_key_cap_width(keys[count]) + 4;
    if (count > 0 && room < 0) break;
  }
  while (count-- > 0) layout_right(&row, ui_key_cap(ui, row, keys[count]) + 4);
  ui_text(ui, row, action->label, style);
}

static void draw_group(Ui *ui, Rect *column, const HelpSection *group, float row_height) {
  Rect heading = layout_top(column, row_height);
  ui_text(ui, heading, group->title,
          text_style(FONT_BOLD, TEXT_BODY, ui_role(ui, COLOR_ACCENT)->text, ALIGN_LEFT));
  ui_fill(ui, layout_bottom(&heading, 1), ui->theme->border);
  layout_top(column, 4);
  for (int i = 0; i < group->actions.count; i++)
    draw_action(ui, layout_top(column, row_height), group->actions.items[i]);
  layout_top(column, row_height - 8);
}

bool help_build(Ui *ui) {
  GroupArray groups = {0};
  for (int i = 0; i < ui->pass.actions.count; i++) {
    const Action *action = ui->pass.actions.items[i];
    if (is_listed(action)) add_action(ui->arena, &groups, action);
  }
  float rows = (float)int_max(1, share_out(&groups)), frame = FOOT_HEIGHT + 84;
  float row_height = fminf(ROW_HEIGHT, floorf((ui->bounds.height - frame - 32) / rows));
  float height = rows * row_height + frame;
  Rect area, columns[COLUMNS];
  bool closed = ui_dialog(ui, "Keys", 1040, height, &area);
  Rect card = ui_layer(ui)->shadow;
  paragraph_draw_fitted(ui->scene, layout_bottom(&area, FOOT_HEIGHT - 8),
                        "Tab goes through every control. Drop a file on the window to open it. "
                        "While presenting, ? lists the keys for the hall.",
                        ui_muted(ui));
  float width = floorf((area.width - (COLUMNS - 1) * COLUMN_GAP) / COLUMNS);
  for (int i = 0; i < COLUMNS; i++) {
    columns[i] = layout_left(&area, width);
    layout_left(&area, COLUMN_GAP);
  }
  for (int i = 0; i < groups.count; i++)
    draw_group(ui, &columns[groups.items[i].column], &groups.items[i], row_height);
  bool clicked_outside = ui->input.kind == INPUT_PRESS && !rect_contains(card, ui->mouse);
  return !closed && !clicked_outside;
}
