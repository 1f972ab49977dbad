#include "app/ui/text_keys.h"

#include "app/ui/overlays.h"
#include "app/ui/platform/clipboard.h"
#include "base/text.h"
#include "base/utf8.h"

void text_keys_report(Ui *ui, bool fitted) {
  if (!fitted) ui_notify_fault(ui, "That is more text than can be edited here (1 MiB)");
}

static void move_caret(Ui *ui, TextEdit *edit) {
  const Input *input = &ui->input;
  TextRange range = text_edit_range(edit);
  int direction = text_equal(input->text, "Left") ? -1 : text_equal(input->text, "Right");
  int target;
  if (text_equal(input->text, "Home"))
    target = 0;
  else if (text_equal(input->text, "End"))
    target = edit->bytes.count;
  else if (!direction || input->alt)
    return;
  else if (range.start == range.end || input->shift)
    target = text_edit_neighbour(edit, direction, input->ctrl);
  else
    target = direction < 0 ? range.start : range.end;
  text_edit_move(edit, target, input->shift);
  ui_consume(ui);
}

static void read_clipboard_keys(Ui *ui, TextEdit *edit, TextInsert paste) {
  if (ui_key(ui, "Ctrl+V Shift+Insert")) {
    const char *pasted = clipboard_text(ui->arena);
    if (*pasted) text_keys_report(ui, paste(edit, pasted));
  }
  bool cut = ui_key(ui, "Ctrl+X Shift+Delete");
  if ((cut || ui_key(ui, "Ctrl+C Ctrl+Insert")) && edit->caret != edit->anchor)
    clipboard_set(text_edit_selection(ui->arena, edit));
  if (cut) text_edit_erase(edit, edit->caret);
}

void text_keys_read(Ui *ui, TextEdit *edit, TextInsert type, TextInsert paste) {
  const Input *input = &ui->input;
  if (input->kind == INPUT_TEXT) {
    text_keys_report(ui, type(edit, input->text));
    ui_consume(ui);
  }
  if (input->kind != INPUT_KEY) return;
  if (ui_key(ui, "Backspace Shift+Backspace Ctrl+Backspace"))
    text_edit_erase(edit, text_edit_neighbour(edit, -1, input->ctrl));
  if (ui_key(ui, "Delete Ctrl+Delete"))
    text_edit_erase(edit, text_edit_neighbour(edit, 1, input->ctrl));
  if (ui_key(ui, "Ctrl+Z")) text_edit_travel(edit, -1);
  if (ui_key(ui, "Ctrl+Y Ctrl+Shift+Z")) text_edit_travel(edit, 1);
  if (ui_key(ui, "Ctrl+A")) text_edit_select_all(edit);
  read_clipboard_keys(ui, edit, paste);
  if (input->kind == INPUT_KEY) move_caret(ui, edit);
  // A key that types is followed by its text, and is no shortcut here.
  bool types = !input->text[utf8_skip(input->text, 1)] || text_equal(input->text, "Space");
  if (types && !input->ctrl && !input->alt) ui_consume(ui);
}
