#include "app/editor/code_view.h"

#include "app/text_size.h"
#include "app/ui/buttons.h"
#include "app/ui/overlays.h"
#include "base/integers.h"
#include "editor/lines.h"
#include "paint/fonts.h"

static const char SCROLL_BAR[] = "editor scroll";
static const float LINE_SPACING = 1.5F;
static const double DRAG_SCROLL_SECONDS = 0.04;
enum { USUAL_SIZE = 13, WIDE_WINDOW = 1700, TOP_MARGIN = 6, BAR_WIDTH = 12 };
enum { CONTEXT_LINES = 1, CONTEXT_COLUMNS = 3, WHEEL_COLUMNS = 6 };

void code_view_destroy(CodeView *view) {
  text_edit_destroy(&view->sought);
  *view = (CodeView){.text_steps = view->text_steps};
}

static CodeGrid grid_of(const Ui *ui, Rect area, const CodeView *view, const char *text) {
  CodeGrid grid = {.area = area, .code = area, .line_count = lines_count(text)};
  grid.size = (float)(USUAL_SIZE + 2 * (ui->bounds.width >= WIDE_WINDOW) + view->text_steps);
  grid.column_width = fonts_measure("0", FONT_MONO, grid.size);
  grid.line_height = floorf(LINE_SPACING * grid.size);
  int digits = 2;
  for (int rest = grid.line_count / 100; rest; rest /= 10) digits++;
  layout_left(&grid.code, roundf((float)(digits + 4) * grid.column_width));
  layout_right(&grid.code, BAR_WIDTH);
  layout_top(&grid.code, TOP_MARGIN);
  grid.shown_lines = int_max(1, (int)(grid.code.height / grid.line_height));
  grid.shown_columns = int_max(1, (int)(grid.code.width / grid.column_width));
  grid.first_line = int_clamp((int)lroundf(view->scroll.y / grid.line_height), 0,
                              int_max(0, grid.line_count - grid.shown_lines));
  grid.first_column = (int)lroundf(view->scroll.x / grid.column_width);
  return grid;
}

static int line_at(const CodeGrid *grid, float y) {
  int row = (int)floorf((y - grid->code.y) / grid->line_height);
  return grid->first_line + int_clamp(row, -1, grid->shown_lines);
}

static int position_at(const CodeGrid *grid, const TextEdit *edit, Point point) {
  const char *text = text_edit_text(edit);
  int line = line_at(grid, point.y);
  if (line < 0 || line >= grid->line_count) return line < 0 ? 0 : edit->bytes.count;
  float column = fmaxf(-1, (point.x - grid->code.x) / grid->column_width);
  return lines_position_at(text, lines_start_of(text, line), (float)grid->first_column + column);
}

static void read_pointer(Ui *ui, Touch touch, const CodeGrid *grid, CodeView *view,
                         TextEdit *edit) {
  if (touch.hovered) ui->pointer = POINTER_TEXT;
  // A selection that is dragged past an edge goes on scrolling.
  bool is_past_edge =
      touch.held && (ui->mouse.y < grid->area.y || ui->mouse.y > rect_bottom(grid->area) ||
                     ui->mouse.x > rect_right(grid->area));
  if (is_past_edge) ui_wake_in(ui, DRAG_SCROLL_SECONDS);
  bool drags = touch.held && ui->input.kind == INPUT_MOVE &&
               hypotf(ui->mouse.x - ui->press_at.x, ui->mouse.y - ui->press_at.y) > 3;
  if (!touch.pressed && !drags && !(is_past_edge && ui->painting)) return;
  text_edit_move(edit, position_at(grid, edit, ui->mouse), !touch.pressed || ui->input.shift);
  view->kept_column = 0;
  view->reveals_caret = is_past_edge || (drags && ui->mouse.x < grid->code.x);
  view->lets_tab_pass = view->explains_caret = false;
  if (touch.pressed && ui->input.clicks == 2)
    text_edit_select(edit, text_edit_word_at(edit, edit->caret));
  if (!touch.pressed || ui->input.clicks < 3) return;
  TextRange line = lines_around(text_edit_text(edit), edit->caret);
  text_edit_select(edit, (TextRange){line.start, line.end + 1});
}

// The first of `shown` places, moved as little as it takes to have `wanted` among them.
static int first_showing(int first, int shown, int wanted, int context) {
  context = int_min(context, (shown - 1) / 2);
  return int_max(0, int_clamp(first, wanted + context + 1 - shown, wanted - context));
}

static int widest_in_sight(const CodeGrid *grid, const char *text) {
  int widest = 0, at = lines_start_of(text, grid->first_line);
  for (int row = 0; row < grid->shown_lines; row++) {
    int end = lines_around(text, at).end;
    widest = int_max(widest, lines_column_at(text, end));
    at = end + (text[end] != '\0');
  }
  return widest;
}

static void scroll(Ui *ui, const CodeGrid *grid, CodeView *view, const TextEdit *edit) {
  const char *text = text_edit_text(edit);
  int line = view->reveals_caret ? lines_number_at(text, edit->caret) : view->wanted_line - 1;
  if (line >= 0)
    view->scroll.y = grid->line_height *
                     (float)first_showing(grid->first_line, grid->shown_lines, line, CONTEXT_LINES);
  if (view->reveals_caret) {
    int column = lines_column_at(text, edit->caret);
    int first = column + CONTEXT_COLUMNS < grid->shown_columns ? 0 : grid->first_column;
    view->scroll.x = grid->column_width *
                     (float)first_showing(first, grid->shown_columns, column, CONTEXT_COLUMNS);
  }
  view->reveals_caret = false;
  view->wanted_line = 0;

  Point notches;
  bool is_sideways = ui->input.shift || fabsf(ui->input.wheel.x) > fabsf(ui->input.wheel.y);
  if (is_sideways && ui_wheel(ui, grid->area, &notches)) {
    int hidden = widest_in_sight(grid, text) + 1 - grid->shown_columns;
    view->scroll.x =
        float_clamp(view->scroll.x + (notches.x - notches.y) * WHEEL_COLUMNS * grid->column_width,
                    0, (float)hidden * grid->column_width);
  }
  float hidden = (float)(grid->line_count - grid->shown_lines) * grid->line_height;
  ui_scroll(ui, SCROLL_BAR, grid->area, grid->area.height + hidden, &view->scroll.y);
}

static void explain_pointed_line(Ui *ui, Touch touch, const CodeGrid *grid, CodeMarks marks) {
  int line = line_at(grid, ui->mouse.y);
  const CodeMark *mark = touch.hovered ? code_marks_message(marks, line) : NULL;
  if (!mark || ui->keyboard_last) return;
  touch.bounds =
      (Rect){ui->mouse.x, grid->code.y + (float)(line - grid->first_line) * grid->line_height, 0,
             grid->line_height};
  ui_tip(ui, touch, mark->message, NULL);
}

static void go_to_next_mark(CodeView *view, TextEdit *edit, CodeMarks marks) {
  const char *text = text_edit_text(edit);
  int here = lines_number_at(text, edit->caret), count = lines_count(text), nearest = count + 1;
  for (int i = 0; i < marks.count; i++) {
    int ahead = marks.items[i].line - here;
    if (marks.items[i].message) nearest = int_min(nearest, ahead > 0 ? ahead : ahead + count);
  }
  if (nearest > count) return;
  text_edit_move(edit, lines_start_of(text, (here + nearest) % count), false);
  view->reveals_caret = view->explains_caret = true;
}

void code_view_build(Ui *ui, Rect area, CodeView *view, TextEdit *edit, CodeMarks marks) {
  static const Action EDIT = {"Edit the code; Esc leaves it", "F2", "Editor"};
  static const Action NEXT_ERROR = {"Go to the next error", "F8", "Editor"};
  text_size_read_keys(ui, &view->text_steps);
  find_bar_build(ui, &area, view, edit);
  bool seeks_error = ui_action(ui, &NEXT_ERROR);
  if (seeks_error) go_to_next_mark(view, edit, marks);
  if (ui_action(ui, &EDIT) || seeks_error || view->wants_focus ||
      (view->had_focus && ui->held == ui_id(SCROLL_BAR)))
    code_view_focus(ui, view);
  Touch touch = ui_touch(ui, CODE_VIEW_NAME, area, TOUCH_TAB | TOUCH_CLICK_FOCUS);
  if (!view->had_focus) view->lets_tab_pass = touch.ringed;
  view->had_focus = touch.focused;

  CodeGrid grid = grid_of(ui, area, view, text_edit_text(edit));
  read_pointer(ui, touch, &grid, view, edit);
  code_keys_read(ui, view, edit, touch.focused, int_max(1, grid.shown_lines - 1));
  grid = grid_of(ui, area, view, text_edit_text(edit));
  ui_fill(ui, area, ui->theme->surface);
  ui_fill(ui, layout_left(&area, 2),
          touch.focused ? ui_role(ui, COLOR_ACCENT)->strong : ui->theme->surface);
  scroll(ui, &grid, view, edit);
  grid = grid_of(ui, grid.area, view, text_edit_text(edit));
  if (ui->painting) code_draw(ui, &grid, view, edit, marks, touch.focused);
  explain_pointed_line(ui, touch, &grid, marks);
}
