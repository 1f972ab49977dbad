#include "app/editor/code_view.h"
#include "app/ui/text_keys.h"
#include "base/text.h"
#include "editor/code_edit.h"
#include "editor/lines.h"

static void move_by_lines(CodeView *view, TextEdit *edit, int lines, bool extend) {
  const char *text = text_edit_text(edit);
  if (!view->kept_column) view->kept_column = lines_column_at(text, edit->caret) + 1;
  int line = lines_number_at(text, edit->caret) + lines;
  int target = line < 0 ? 0 : edit->bytes.count;
  if (line >= 0 && line < lines_count(text))
    target = lines_position_at(text, lines_start_of(text, line), (float)(view->kept_column - 1));
  text_edit_move(edit, target, extend);
}

// Returns whether the key was one of them.
static bool read_vertical_keys(Ui *ui, CodeView *view, TextEdit *edit, int page_lines) {
  int lines = ui_key(ui, "Down Shift+Down") - ui_key(ui, "Up Shift+Up");
  lines += page_lines * (ui_key(ui, "PageDown Shift+PageDown") - ui_key(ui, "PageUp Shift+PageUp"));
  if (lines) move_by_lines(view, edit, lines, ui->input.shift);
  return lines;
}

static void read_line_keys(Ui *ui, TextEdit *edit) {
  bool extend = ui->input.shift;
  if (ui_key(ui, "Home Shift+Home")) text_edit_move(edit, code_home(edit), extend);
  if (ui_key(ui, "End Shift+End"))
    text_edit_move(edit, lines_around(text_edit_text(edit), edit->caret).end, extend);
  if (ui_key(ui, "Backspace")) text_edit_erase(edit, code_erase_target(edit));
  if (ui_key(ui, "Return Shift+Return")) text_keys_report(ui, code_break_line(edit));
}

void code_keys_read(Ui *ui, CodeView *view, TextEdit *edit, bool focused, int page_lines) {
  static const Action COMMENT = {"Comment lines out, or back in", "Ctrl+/", "Editor"};
  static const Action UNDO = {"Undo typing; Ctrl Y redoes it", "Ctrl+Z", "Editor"};
  if (ui_action(ui, &UNDO)) view->reveals_caret = text_edit_travel(edit, -1);
  if (ui_action(ui, &COMMENT) && focused) text_keys_report(ui, code_toggle_comment(edit));
  bool is_key = ui->input.kind == INPUT_KEY || ui->input.kind == INPUT_TEXT;
  if (!focused || ui->offering_shortcut || !is_key) return;
  view->explains_caret = false;
  if (ui_key(ui, "Escape")) {
    if (!view->is_finding) ui_focus(ui, NULL);
    view->is_finding = false;
    return;
  }
  if (!view->lets_tab_pass && ui_key(ui, "Tab Shift+Tab"))
    text_keys_report(ui, code_indent(edit, ui->input.shift ? -1 : 1));
  view->lets_tab_pass = false;
  if (!read_vertical_keys(ui, view, edit, page_lines)) view->kept_column = 0;
  read_line_keys(ui, edit);
  text_keys_read(ui, edit, code_type, code_paste);
  bool keeps_place = ui->input.ctrl && text_is_among(ui->input.text, "A C");
  if (ui->input.kind == INPUT_NONE && !keeps_place) view->reveals_caret = true;
}
