// Only what is in sight is shaped, so a long text costs little. A pasted line break is kept for
// whoever reads the text, and shown as ¶.
#include "app/ui/text_field.h"

#include <string.h>

#include "app/ui/overlays.h"
#include "app/ui/text_keys.h"
#include "base/integers.h"
#include "base/text.h"
#include "base/utf8.h"
#include "figure/direction.h"
#include "paint/fonts.h"

// Where a character starts and ends. It starts on the right if it reads from right to left.
typedef struct {
  float start, end;
} CharacterEdges;

// The part of the text that is in sight. It is counted in characters.
typedef struct {
  Rect area;
  int first, count;
  const char *text;
  CharacterEdges *edges;
} Sight;

static TextFieldResult read_keyboard(Ui *ui, TextEdit *edit) {
  TextFieldResult result = {.entered = ui_key(ui, "Return")};
  if (result.entered || ui_key(ui, "Escape")) ui_focus(ui, NULL);
  unsigned version = edit->version;
  text_keys_read(ui, edit, text_edit_insert, text_edit_insert);
  result.changed = edit->version != version;
  return result;
}

// How many characters fit in `width`, going forward (1) or back (-1) from byte `at`.
static int characters_fitting(const char *text, int at, int direction, float width) {
  for (int count = 0;; count++) {
    if (direction < 0 ? at == 0 : !text[at]) return count;
    int start = direction < 0 ? utf8_start(text, at - 1) : at, length = utf8_skip(text + start, 1);
    char character[5] = {0};
    memcpy(character, text + start, (size_t)length);
    width -= fmaxf(1, fonts_measure(character, FONT_MONO, TEXT_BODY));
    if (width < 0) return count;
    at = direction < 0 ? start : start + length;
  }
}

// The characters of a ligature or a syllable share its width.
static void find_edges(Arena *arena, Sight *sight) {
  GlyphLine line = fonts_shape(arena, sight->text, FONT_MONO, false);
  const signed char *levels = direction_levels(arena, sight->text, false);
  sight->edges = ARENA_ARRAY(arena, CharacterEdges, sight->count);
  for (const Glyph *glyph = line.glyphs, *end = glyph; glyph < line.glyphs + line.count;
       glyph = end) {
    while (end < line.glyphs + line.count && end->start == glyph->start) end++;
    int first = utf8_count(sight->text, glyph->start);
    int count = utf8_count(sight->text, glyph->end) - first;
    float left = glyph->x, right = end[-1].x + end[-1].advance;
    bool backward = levels[glyph->start] % 2;
    float start = TEXT_BODY * (backward ? right : left);
    float step = TEXT_BODY * (backward ? left - right : right - left) / (float)count;
    for (int i = 0; i < count; i++)
      sight->edges[first + i] =
          (CharacterEdges){start + (float)i * step, start + (float)(i + 1) * step};
  }
}

static Sight sight_of(Ui *ui, Rect area, const char *text, int first, bool focused) {
  int at = utf8_skip(text, first);
  Sight sight = {area, first, .count = characters_fitting(text, at, 1, area.width)};
  Text shown = {.arena = ui->arena};
  for (int i = 0; i < sight.count; i++) {
    int next = at + utf8_skip(text + at, 1);
    if (!focused && i == sight.count - 1 && text[next])
      text_append(&shown, "…");
    else if (text[at] == '\n')
      text_append(&shown, "¶");
    else
      text_append_bytes(&shown, text + at, (size_t)(next - at));
    at = next;
  }
  sight.text = text_string(&shown);
  find_edges(ui->arena, &sight);
  return sight;
}

// Of the caret after `count` of the characters in sight. One that is unseen has no edges.
static float caret_x(Sight sight, int count) {
  count = int_clamp(count, 0, sight.count);
  while (count > 0 && sight.edges[count - 1].start == sight.edges[count - 1].end) count--;
  return sight.area.x + (count ? sight.edges[count - 1].end : 0);
}

static void read_pointer(Ui *ui, Touch touch, TextEdit *edit, Rect area) {
  if (touch.hovered) ui->pointer = POINTER_TEXT;
  if (!touch.pressed && !(touch.held && ui->input.kind == INPUT_MOVE)) return;
  Sight sight = sight_of(ui, area, text_edit_text(edit), edit->first_shown, true);
  float x = ui->mouse.x;
  int nearest = 0;
  for (int i = 1; i <= sight.count; i++)
    if (fabsf(caret_x(sight, i) - x) <= fabsf(caret_x(sight, nearest) - x)) nearest = i;
  // Dragging past an end scrolls.
  nearest += (int)((fmaxf(0, x - rect_right(area)) + fminf(0, x - area.x)) / (TEXT_BODY / 2.0F));
  text_edit_move(edit, utf8_skip(text_edit_text(edit), sight.first + nearest),
                 !touch.pressed || ui->input.shift);
  if (touch.pressed && ui->input.clicks == 2)
    text_edit_select(edit, text_edit_word_at(edit, edit->caret));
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

// Fills the foot of the characters from `from` to `to`, which may lie apart.
static void fill_characters(Ui *ui, Sight sight, int from, int to, float height, Color color) {
  for (int i = int_max(0, from - sight.first); i < int_min(sight.count, to - sight.first); i++) {
    CharacterEdges edges = sight.edges[i];
    float left = roundf(sight.area.x + fminf(edges.start, edges.end));
    float right = roundf(sight.area.x + fmaxf(edges.start, edges.end));
    ui_fill(ui, (Rect){left, rect_bottom(sight.area) - height, right - left, height}, color);
  }
}

// The first character that can be in sight when the one before byte `at` is.
static int earliest_with(const char *text, int at, float width) {
  return utf8_count(text, at) - characters_fitting(text, at, -1, width);
}

static void draw_contents(Ui *ui, TextField field, TextEdit *edit, Rect area, bool focused) {
  const char *text = text_edit_text(edit);
  int caret = utf8_count(text, edit->caret), anchor = utf8_count(text, edit->anchor);
  int fault = error_column(text, field.error);
  int latest = earliest_with(text, (int)strlen(text), area.width), first = latest;
  if (focused)
    first = int_clamp(edit->first_shown, earliest_with(text, edit->caret, area.width), caret);
  else if (!field.keeps_end_in_sight)
    first = earliest_with(text, utf8_skip(text, fault), area.width / 2);
  edit->first_shown = int_min(first, latest);
  Sight sight = sight_of(ui, area, text, edit->first_shown, focused);

  if (focused)
    fill_characters(ui, sight, int_min(caret, anchor), int_max(caret, anchor), area.height,
                    ui_role(ui, COLOR_ACCENT)->tint);
  if (fault >= 0) {
    int end = fault + int_max(1, field.error->length);
    fill_characters(ui, sight, fault, end, area.height, ui_role(ui, COLOR_FAULT)->tint);
    fill_characters(ui, sight, fault, end, 2, ui_role(ui, COLOR_FAULT)->strong);
  }
  scene_text(ui->scene, (Point){area.x, text_baseline(rect_center(area).y, TEXT_BODY)}, sight.text,
             text_style(FONT_MONO, TEXT_BODY, ui->theme->text, ALIGN_LEFT));
  if (*sight.text) ARRAY_LAST(ui->scene->shapes).right_to_left = false;
  if (!*text && field.placeholder) ui_text(ui, area, field.placeholder, ui_muted(ui));
  if (focused)
    ui_fill(ui, (Rect){roundf(caret_x(sight, caret - sight.first)) - 1, area.y, 2, area.height},
            ui->theme->text);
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
  if (ui_action(ui, field.action)) ui_focus(ui, field.name);
  Touch touch = ui_touch(ui, field.name, area, TOUCH_TAB | TOUCH_CLICK_FOCUS);
  if (touch.ringed && !edit->had_focus) text_edit_select_all(edit);
  edit->had_focus = touch.focused;

  Rect inside = layout_center(area, area.width - 20, 20);
  read_pointer(ui, touch, edit, inside);
  TextFieldResult result = {0};
  if (touch.focused && !ui->offering_shortcut) result = read_keyboard(ui, edit);
  if (!touch.focused) ui_tip(ui, touch, NULL, field.action);
  draw_frame(ui, touch, field.error);
  draw_contents(ui, field, edit, inside, touch.focused);
  return result;
}

void ui_field_resume(Ui *ui, const char *name, TextEdit *edit) {
  ui_focus(ui, name);
  edit->had_focus = true;
}
