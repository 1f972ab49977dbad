// Every character is one column wide, so a long text costs only what is in sight. A pasted line
// break is kept for whoever reads the text, and shown as ¶.
#include "app/ui/text_field.h"

#include <string.h>

#include "app/ui/overlays.h"
#include "app/ui/platform/clipboard.h"
#include "app/ui/platform/glyphs.h"
#include "base/integers.h"
#include "base/text.h"
#include "base/utf8.h"

// The part of the text that is in sight.
typedef struct {
  Rect area;
  float column_width;
  int first, columns;
  bool wide;  // It has characters of East Asian width, and every column is as wide as those.
} Sight;

static bool insert(Ui *ui, TextEdit *edit, const char *text) {
  if (text_edit_insert(edit, text)) return true;
  ui_notify_fault(ui, "That is more text than a field holds (1 MiB)");
  return false;
}

static bool erase(Ui *ui, TextEdit *edit, int direction) {
  if (!*text_edit_selection(ui->arena, edit))
    text_edit_move(edit, text_edit_neighbour(edit, direction, ui->input.ctrl), true);
  return *text_edit_selection(ui->arena, edit) && insert(ui, edit, "");
}

static void move_caret(Ui *ui, TextEdit *edit) {
  const Input *input = &ui->input;
  TextVersion now = text_edit_version(edit);
  int direction = text_equal(input->text, "Left") ? -1 : text_equal(input->text, "Right");
  int target;
  if (text_equal(input->text, "Home"))
    target = 0;
  else if (text_equal(input->text, "End"))
    target = TEXT_EDIT_MAX_BYTES;
  else if (!direction)
    return;
  else if (now.caret == now.anchor || input->shift)
    target = text_edit_neighbour(edit, direction, input->ctrl);
  else
    target = direction < 0 ? int_min(now.caret, now.anchor) : int_max(now.caret, now.anchor);
  text_edit_move(edit, target, input->shift);
  ui_consume(ui);
}

// Returns whether the text changed.
static bool read_key(Ui *ui, TextEdit *edit) {
  const char *selection = text_edit_selection(ui->arena, edit);
  if (ui_key(ui, "Backspace Shift+Backspace Ctrl+Backspace")) return erase(ui, edit, -1);
  if (ui_key(ui, "Delete Ctrl+Delete")) return erase(ui, edit, 1);
  if (ui_key(ui, "Ctrl+Z")) return text_edit_travel(edit, -1);
  if (ui_key(ui, "Ctrl+Y Ctrl+Shift+Z")) return text_edit_travel(edit, 1);
  if (ui_key(ui, "Ctrl+V Shift+Insert")) {
    const char *pasted = clipboard_text(ui->arena);
    return *pasted && insert(ui, edit, pasted);
  }
  bool cut = ui_key(ui, "Ctrl+X");
  if ((cut || ui_key(ui, "Ctrl+C")) && *selection) clipboard_set(selection);
  if (cut) return *selection && insert(ui, edit, "");
  if (ui_key(ui, "Ctrl+A")) text_edit_select_all(edit);
  if (ui->input.kind == INPUT_KEY) move_caret(ui, edit);
  // A key that types is followed by its text, and is no shortcut here.
  const char *key = ui->input.text;
  bool types = !key[utf8_skip(key, 1)] || text_equal(key, "Space");
  if (types && !ui->input.ctrl && !ui->input.alt) ui_consume(ui);
  return false;
}

static TextFieldResult read_keyboard(Ui *ui, TextEdit *edit) {
  TextFieldResult result = {.entered = ui_key(ui, "Return")};
  if (result.entered || ui_key(ui, "Escape")) ui_focus(ui, NULL);
  if (ui->input.kind == INPUT_KEY) result.changed = read_key(ui, edit);
  if (ui->input.kind == INPUT_TEXT) {
    result.changed = insert(ui, edit, ui->input.text);
    ui_consume(ui);
  }
  return result;
}

static void read_pointer(Ui *ui, Touch touch, TextEdit *edit, Sight sight) {
  if (touch.hovered) ui->pointer = POINTER_TEXT;
  if (!touch.pressed && !(touch.held && ui->input.kind == INPUT_MOVE)) return;
  int column = sight.first + (int)lroundf((ui->mouse.x - sight.area.x) / sight.column_width);
  text_edit_move(edit, utf8_skip(text_edit_text(edit), column), !touch.pressed || ui->input.shift);
  if (touch.pressed && ui->input.clicks == 2) text_edit_select_word(edit);
  if (touch.pressed && ui->input.clicks > 2) text_edit_select_all(edit);
}

// The column of the whole text where an error points, or -1.
static int error_column(const char *text, const Error *error) {
  if (!error || error->line < 1 || error->column < 1) return -1;
  int line_start = 0;
  for (int line = 1, at = 0; line < error->line && text[at]; at++)
    if (text[at] == '\n') {
      line++;
      line_start = at + 1;
    }
  return utf8_count(text, line_start) + error->column - 1;
}

static Rect columns_rect(Sight sight, int from, int to) {
  from = int_clamp(from - sight.first, 0, sight.columns);
  to = int_clamp(to - sight.first, 0, sight.columns);
  return (Rect){roundf(sight.area.x + (float)from * sight.column_width), sight.area.y,
                roundf((float)(to - from) * sight.column_width), sight.area.height};
}

static const char *text_in_sight(Ui *ui, const char *text, Sight sight, bool focused) {
  Text shown = {.arena = ui->arena};
  int at = utf8_skip(text, sight.first);
  for (int column = 0; column < sight.columns && text[at]; column++) {
    int next = at + utf8_skip(text + at, 1);
    if (!focused && column == sight.columns - 1 && text[next])
      text_append(&shown, "…");
    else if (text[at] == '\n')
      text_append(&shown, "¶");
    else if ((unsigned char)text[at] < ' ')
      text_append(&shown, " ");
    else
      text_append_bytes(&shown, text + at, (size_t)(next - at));
    at = next;
  }
  return text_string(&shown);
}

static void draw_columns(Ui *ui, const char *text, Sight sight) {
  Point origin = {sight.area.x, text_baseline(rect_center(sight.area).y, TEXT_BODY)};
  while (*text) {
    size_t length = sight.wide ? (size_t)utf8_skip(text, 1) : strlen(text);
    scene_text(ui->scene, origin, arena_strndup(ui->arena, text, length),
               text_style(FONT_MONO, TEXT_BODY, ui->theme->text, ALIGN_LEFT));
    origin.x += sight.column_width;
    text += length;
  }
}

static bool has_wide_characters(const char *text) {
  enum { FIRST_WIDE = 0x2E80, BYTE_ORDER_MARK = 0xFEFF };
  while (*text) {
    uint32_t character = utf8_next(&text);
    if (character >= FIRST_WIDE && character != BYTE_ORDER_MARK) return true;
  }
  return false;
}

static void draw_contents(Ui *ui, TextField field, TextEdit *edit, Sight sight, bool focused) {
  TextVersion now = text_edit_version(edit);
  int caret = utf8_count(now.text, now.caret), anchor = utf8_count(now.text, now.anchor);
  int fault = error_column(now.text, field.error);
  int overflow = utf8_count(now.text, TEXT_EDIT_MAX_BYTES) - sight.columns;
  if (focused)
    sight.first = int_clamp(sight.first, caret - sight.columns, caret);
  else
    sight.first = field.keeps_end_in_sight ? overflow : fault - sight.columns / 2;
  edit->first_shown = sight.first = int_clamp(sight.first, 0, overflow);

  if (focused)
    ui_fill(ui, columns_rect(sight, int_min(caret, anchor), int_max(caret, anchor)),
            ui_role(ui, COLOR_ACCENT)->tint);
  if (fault >= 0) {
    Rect place = columns_rect(sight, fault, fault + int_max(1, field.error->length));
    ui_fill(ui, place, ui_role(ui, COLOR_FAULT)->tint);
    ui_fill(ui, layout_bottom(&place, 2), ui_role(ui, COLOR_FAULT)->strong);
  }
  draw_columns(ui, text_in_sight(ui, now.text, sight, focused), sight);
  if (!*now.text && field.placeholder) ui_text(ui, sight.area, field.placeholder, ui_muted(ui));
  Rect bar = columns_rect(sight, caret, caret);
  if (focused) ui_fill(ui, (Rect){bar.x - 1, bar.y, 2, bar.height}, ui->theme->text);
}

static void draw_frame(Ui *ui, Touch touch, bool at_fault) {
  Color outline = touch.hovered ? ui->theme->text_muted : ui->theme->border_strong;
  if (touch.focused || at_fault)
    outline = ui_role(ui, at_fault ? COLOR_FAULT : COLOR_ACCENT)->strong;
  float weight = touch.focused ? 2 : 1;
  scene_rect(ui->scene, rect_inset(touch.bounds, weight / 2, weight / 2), CORNER_RADIUS,
             ui->theme->surface, stroke_solid(outline, weight));
}

TextFieldResult ui_text_field(Ui *ui, Rect area, TextField field, TextEdit *edit) {
  static const char RULER[] = "0000000000000000000000000000000000000000000000000000000000000000";
  if (ui_action(ui, field.action)) ui_focus(ui, field.name);
  Touch touch = ui_touch(ui, field.name, area, TOUCH_TAB | TOUCH_CLICK_FOCUS);
  if (touch.ringed && !edit->had_focus) text_edit_select_all(edit);
  edit->had_focus = touch.focused;

  Sight sight = {.area = layout_center(area, area.width - 20, 20), .first = edit->first_shown};
  sight.column_width = fmaxf(1, glyphs_measure(RULER, FONT_MONO, TEXT_BODY) / (sizeof RULER - 1));
  sight.wide = has_wide_characters(text_edit_text(edit));
  if (sight.wide) sight.column_width = TEXT_BODY;
  sight.columns = (int)(sight.area.width / sight.column_width);
  read_pointer(ui, touch, edit, sight);
  TextFieldResult result = {0};
  if (touch.focused && !ui->offering_shortcut) result = read_keyboard(ui, edit);
  if (!touch.focused) ui_tip(ui, touch, NULL, field.action);
  draw_frame(ui, touch, field.error);
  draw_contents(ui, field, edit, sight, touch.focused);
  return result;
}

void ui_field_resume(Ui *ui, const char *name, TextEdit *edit) {
  ui_focus(ui, name);
  edit->had_focus = true;
}
