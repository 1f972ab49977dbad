#include <string.h>

#include "app/editor/code_view.h"
#include "app/ui/buttons.h"
#include "app/ui/text_field.h"
#include "editor/code_edit.h"

static const char FIELD[] = "find";
enum { BAR_HEIGHT = 42, COUNT_WIDTH = 76 };

static void select_found(CodeView *view, TextEdit *edit, int from, int direction) {
  const char *sought = text_edit_text(&view->sought);
  int found = code_find(text_edit_text(edit), sought, from, direction);
  if (found < 0) return;
  text_edit_select(edit, (TextRange){found, found + (int)strlen(sought)});
  view->reveals_caret = true;
}

static void open_bar(Ui *ui, CodeView *view, const TextEdit *edit) {
  const char *selection = text_edit_selection(ui->arena, edit);
  if (*selection && !strchr(selection, '\n')) text_edit_set(&view->sought, selection);
  text_edit_select_all(&view->sought);
  view->is_finding = true;
  ui_field_resume(ui, FIELD, &view->sought);
}

static const char *count_words(Arena *arena, const char *sought, const TextEdit *edit) {
  const char *text = text_edit_text(edit);
  int count = code_count_found(text, sought, edit->bytes.count);
  if (!count) return *sought ? "none" : "";
  TextRange range = text_edit_range(edit);
  if (range.start == range.end || code_find(text, sought, range.start, 1) != range.start)
    return arena_printf(arena, "%d found", count);
  return arena_printf(arena, "%d of %d", code_count_found(text, sought, range.start) + 1, count);
}

void find_bar_build(Ui *ui, Rect *area, CodeView *view, TextEdit *edit) {
  static const Action FIND = {"Find in the code", "Ctrl+F", "Editor"};
  static const Action NEXT = {"Find the next", "F3", NULL};
  static const Action PREVIOUS = {"Find the one before", "Shift+F3", NULL};
  if (ui_action(ui, &FIND)) open_bar(ui, view, edit);
  if (!view->is_finding) return;
  Rect row = layout_top(area, BAR_HEIGHT);
  ui_fill(ui, row, ui->theme->panel);
  ui_fill(ui, layout_bottom(&row, 1), ui->theme->border);
  row = layout_center(row, row.width - 2 * CONTROL_GAP, CONTROL_HEIGHT);

  bool is_typing = ui_has_focus(ui, FIELD);
  int direction = is_typing ? ui_key(ui, "Return Down") - ui_key(ui, "Shift+Return Up") : 0;
  bool closes = is_typing && ui_key(ui, "Escape");
  Button next = {.name = "find next", .icon = ICON_DOWN, .action = &NEXT, .look = LOOK_QUIET};
  Button back = {.name = "find previous", .icon = ICON_UP, .action = &PREVIOUS, .look = LOOK_QUIET};
  Button close = {.name = "close find", .icon = ICON_CLOSE, .look = LOOK_QUIET};
  Rect buttons = layout_right(&row, 3 * (CONTROL_HEIGHT + 2));
  Rect count = layout_right(&row, COUNT_WIDTH);
  TextField field = {.name = FIELD, .placeholder = "Find"};
  if (ui_text_field(ui, row, field, &view->sought).changed)
    select_found(view, edit, text_edit_range(edit).start, 1);
  direction -= ui_button_left(ui, &buttons, back);
  direction += ui_button_left(ui, &buttons, next);
  closes |= ui_button_left(ui, &buttons, close);
  TextRange range = text_edit_range(edit);
  if (direction) select_found(view, edit, direction > 0 ? range.end : range.start, direction);
  if (ui->painting)
    ui_text(ui, count, count_words(ui->arena, text_edit_text(&view->sought), edit),
            ui_aligned(ui_muted(ui), ALIGN_CENTER));
  if (!closes) return;
  view->is_finding = false;
  code_view_focus(ui, view);
}
