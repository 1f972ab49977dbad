// Only the lines in sight are coloured and drawn, so a long file costs little more than a short
// one.
#include <string.h>
#include <strings.h>

#include "app/editor/code_view.h"
#include "base/integers.h"
#include "base/text.h"
#include "base/utf8.h"
#include "editor/code_edit.h"
#include "editor/lines.h"
#include "figure/direction.h"
#include "figure/panel/syntax.h"
#include "figure/paragraph.h"

enum { MESSAGE_GAP = 3, MOST_MESSAGE_HEIGHT = 92 };

// A line in sight.
typedef struct {
  TextRange range;
  int line;
  Rect box;  // Across the whole view.
} Row;

static float x_of(const CodeGrid *grid, int column) {
  return grid->code.x + (float)(column - grid->first_column) * grid->column_width;
}

// As far as the right edge, with spaces for tabs, and a sign for what cannot be printed.
static void append_shown(Text *shown, const CodeGrid *grid, const char *text, TextRange range) {
  int last = grid->first_column + grid->shown_columns;
  for (int at = range.start, column = 0, length; at < range.end; at += length) {
    length = utf8_grapheme_length(text + at);
    int width = lines_character_width(text + at, length, column);
    const char *next = text + at;
    if (column > last) {
      // Whether a comment is open goes on to the next line.
      text_append(shown, code_is_in_block_comment(text, range.end) ? " /*" : " /**/");
      break;
    }
    if (text[at] == '\t')
      text_printf(shown, "%*s", width, "");
    else if (length == 1 && text[at] >= ' ' && text[at] <= '~')
      text_append_bytes(shown, text + at, 1);
    else if (utf8_is_printable(utf8_next(&next)) && utf8_columns(text + at, length) > 0)
      text_append(shown, utf8_repaired(shown->arena,
                                       arena_strndup(shown->arena, text + at, (size_t)length)));
    else
      text_append(shown, "\uFFFD");
    column += width;
  }
  text_append(shown, "\n");
}

// The line before the first says whether a comment is open.
static SourceLines colour_rows(Arena *arena, const CodeGrid *grid, const char *text,
                               const Row *rows, int count) {
  Text shown = {.arena = arena};
  int cut = code_piece_start(text, rows[0].range.start);
  text_append(&shown,
              code_is_in_block_comment(text + cut, rows[0].range.start - cut) ? "/*\n" : "\n");
  for (int i = 0; i < count; i++)
    append_shown(&shown, grid, text + cut,
                 (TextRange){rows[i].range.start - cut, rows[i].range.end - cut});
  SourceLines lines = syntax_read(arena, text_string(&shown));
  lines.items++;
  return lines;
}

// Other fonts' characters are placed one by one, to keep to the grid. Words that read from right
// to left must stay whole.
static int piece_length(const SyntaxLine *line, int start, bool keeps_words) {
  const char *text = line->text;
  int end = start + utf8_grapheme_length(text + start);
  bool is_plain = end == start + 1;
  while (end < line->length && (line->kinds[end] == line->kinds[start] || text[end] == ' ')) {
    int length = utf8_grapheme_length(text + end);
    if (!keeps_words && !(is_plain && length == 1)) break;
    end += length;
  }
  return end - start;
}

static void draw_tokens(Ui *ui, const CodeGrid *grid, const SyntaxLine *line, float baseline) {
  const Theme *theme = ui->theme;
  const Color colors[] = {theme->text, theme->code_keyword, theme->code_builtin, theme->code_number,
                          theme->code_comment};
  bool keeps_words = direction_has_right_to_left(line->text);
  int last = grid->first_column + grid->shown_columns;
  for (int at = 0, column = 0, length; at < line->length && column < last; at += length) {
    const char *start = line->text + at;
    bool is_seen = column >= grid->first_column && *start != ' ';
    length = utf8_grapheme_length(start);
    if (is_seen)
      length =
          int_min(piece_length(line, at, keeps_words), utf8_fitting_length(start, last - column));
    const char *piece = arena_strndup(ui->arena, start, (size_t)length);
    if (is_seen) {
      scene_text(ui->scene, (Point){x_of(grid, column), baseline}, piece,
                 text_style(FONT_MONO, grid->size, colors[line->kinds[at]], ALIGN_LEFT));
      ARRAY_LAST(ui->scene->shapes).right_to_left = false;
    }
    column += lines_column_at(piece, length);
  }
}

// Of the part of `range` that is in the row. Its line break takes one column.
static Rect box_of(const CodeGrid *grid, const char *text, const Row *row, TextRange range) {
  if (range.start > row->range.end || range.end <= row->range.start || range.start == range.end)
    return (Rect){0};
  int from = lines_column_at(text, int_max(range.start, row->range.start));
  int to = lines_column_at(text, int_min(range.end, row->range.end)) + (range.end > row->range.end);
  float left = roundf(x_of(grid, from));
  return rect_intersection((Rect){left, row->box.y, roundf(x_of(grid, to)) - left, row->box.height},
                           grid->code);
}

static void draw_box(Ui *ui, Rect box, Color fill, Stroke stroke) {
  if (box.width > 0)
    scene_rect(ui->scene, rect_inset(box, stroke.width / 2, stroke.width / 2), 0, fill, stroke);
}

static void draw_found(Ui *ui, const CodeGrid *grid, const char *text, const Row *row,
                       const char *sought) {
  int length = (int)strlen(sought);
  int first = lines_position_at(text, row->range.start, (float)(grid->first_column - length));
  int end =
      lines_position_at(text, row->range.start, (float)(grid->first_column + grid->shown_columns));
  const Shades *shades = ui_role(ui, COLOR_HIGHLIGHT);
  for (int at = first; length && at < end; at++) {
    if (strncasecmp(text + at, sought, (size_t)length) != 0) continue;
    draw_box(ui, box_of(grid, text, row, (TextRange){at, at + length}), shades->tint,
             stroke_solid(shades->line, 1));
    at += length - 1;
  }
}

// The earlier mark wins.
static const CodeMark *mark_of(CodeMarks marks, int line) {
  for (int i = 0; i < marks.count; i++)
    if (marks.items[i].line == line) return &marks.items[i];
  return NULL;
}

static void draw_band(Ui *ui, const CodeGrid *grid, const Row *row, const CodeMark *mark,
                      bool has_caret) {
  const Shades *shades = mark ? ui_role(ui, mark->role) : NULL;
  Rect band = row->box;
  layout_left(&band, 2);
  band.width = rect_right(grid->code) - band.x;
  if (mark || has_caret) ui_fill(ui, band, mark ? shades->wash : ui->theme->panel);
  if (mark) ui_fill(ui, layout_left(&band, 3), shades->strong);
  float middle = rect_center(row->box).y;
  if (mark && mark->message)
    scene_ellipse(ui->scene, (Rect){grid->area.x + 8, middle - 3, 6, 6}, shades->strong, NO_STROKE);
  Color ink = mark ? shades->text : has_caret ? ui->theme->text : ui->theme->text_muted;
  scene_text(ui->scene,
             (Point){grid->code.x - 1.5F * grid->column_width, text_baseline(middle, grid->size)},
             arena_printf(ui->arena, "%d", row->line + 1),
             text_style(FONT_MONO, grid->size - 1.5F, ink, ALIGN_RIGHT));
}

// A message goes after its line if it fits there. Returns whether it did.
static bool draw_line_end(Ui *ui, const CodeGrid *grid, const char *text, const Row *row,
                          const CodeMark *mark) {
  int columns = lines_column_at(text, row->range.end);
  Rect room = row->box;
  if (columns > grid->first_column + grid->shown_columns) {
    Point tip = {rect_right(grid->code) + 3, rect_center(room).y};
    Point arrow[] = {{tip.x - 3, tip.y - 3}, tip, {tip.x - 3, tip.y + 3}};
    scene_polyline(ui->scene, arrow, COUNT_OF(arrow), stroke_solid(ui->theme->text_muted, 1.3F));
  }
  if (!mark) return false;
  room.x = fmaxf(grid->code.x, x_of(grid, columns + MESSAGE_GAP));
  room.width = rect_right(grid->code) - room.x;
  TextStyle style =
      text_style(FONT_MEDIUM, grid->size - 1, ui_role(ui, mark->role)->text, ALIGN_LEFT);
  if (strchr(mark->message, '\n') || ui_text_width(mark->message, style) > room.width) return false;
  ui_text(ui, room, mark->message, style);
  return true;
}

// Under the caret's line or, near the foot, over it.
static void draw_message(Ui *ui, const CodeGrid *grid, const Row *row, const CodeMark *mark) {
  const Shades *shades = ui_role(ui, mark->role);
  TextStyle style = text_style(FONT_REGULAR, TEXT_SMALL, ui->theme->text, ALIGN_LEFT);
  Point size = ui_paragraph_size(ui, mark->message, style, grid->code.width - 24);
  Rect card = {grid->code.x, rect_bottom(row->box) + 2, size.x + 22,
               fminf(size.y, MOST_MESSAGE_HEIGHT) + 12};
  if (rect_bottom(card) > rect_bottom(grid->area)) card.y = row->box.y - card.height - 2;
  Depth earlier = ui_card(ui, DEPTH_FLOATING, card, ui->theme->surface, shades->line);
  paragraph_draw_fitted(ui->scene, rect_inset(card, 10, 5), mark->message, style);
  ui_set_depth(ui, earlier);
}

// The bracket beside the caret and its partner, or -1 for each.
static TextRange brackets_at(const char *text, int caret) {
  for (int at = caret; at >= int_max(0, caret - 1); at--) {
    int partner = code_matching_bracket(text, at);
    if (partner >= 0) return (TextRange){at, partner};
  }
  return (TextRange){-1, -1};
}

static Row *rows_of(Arena *arena, const CodeGrid *grid, const char *text, int count) {
  Row *rows = ARENA_ARRAY(arena, Row, count);
  for (int i = 0, at = lines_start_of(text, grid->first_line); i < count; i++) {
    rows[i] = (Row){lines_around(text, at),
                    grid->first_line + i,
                    {grid->area.x, grid->code.y + (float)i * grid->line_height, grid->area.width,
                     grid->line_height}};
    at = rows[i].range.end + 1;
  }
  return rows;
}

void code_draw(Ui *ui, const CodeGrid *grid, const CodeView *view, const TextEdit *edit,
               CodeMarks marks, bool focused) {
  const char *text = text_edit_text(edit);
  int count = int_min(grid->shown_lines, grid->line_count - grid->first_line);
  const Row *rows = rows_of(ui->arena, grid, text, count);
  SourceLines coloured = colour_rows(ui->arena, grid, text, rows, count);
  TextRange brackets = focused ? brackets_at(text, edit->caret) : (TextRange){-1, -1};
  Color selected = color_mix(ui->theme->surface, ui_role(ui, COLOR_ACCENT)->strong,
                             focused || view->is_finding ? 0.24F : 0.12F);
  for (const Row *row = rows; row < rows + count; row++) {
    bool has_caret = focused && edit->caret >= row->range.start && edit->caret <= row->range.end;
    draw_band(ui, grid, row, mark_of(marks, row->line), has_caret);
    if (view->is_finding) draw_found(ui, grid, text, row, text_edit_text(&view->sought));
    draw_box(ui, box_of(grid, text, row, text_edit_range(edit)), selected, NO_STROKE);
    for (int i = 0; i < 2 && brackets.start >= 0; i++) {
      int at = i ? brackets.end : brackets.start;
      draw_box(ui, box_of(grid, text, row, (TextRange){at, at + 1}), NO_COLOR,
               stroke_solid(ui->theme->border_strong, 1));
    }
    draw_tokens(ui, grid, &coloured.items[row - rows],
                text_baseline(rect_center(row->box).y, grid->size));
    const CodeMark *mark = code_marks_message(marks, row->line);
    if (!draw_line_end(ui, grid, text, row, mark) && mark && has_caret && view->explains_caret)
      draw_message(ui, grid, row, mark);
    int column = has_caret ? lines_column_at(text, edit->caret) - grid->first_column : -1;
    if (column >= 0 && column <= grid->shown_columns)
      ui_fill(ui,
              (Rect){roundf(x_of(grid, grid->first_column + column)) - 1, row->box.y + 1, 2,
                     row->box.height - 2},
              ui->theme->text);
  }
}
