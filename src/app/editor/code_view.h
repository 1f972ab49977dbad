// The code editor's widget: numbered, coloured lines on a grid, which scroll and never wrap. Its
// keys are in code_keys.c, its drawing in code_draw.c and its search in find_bar.c.
#pragma once

#include "app/ui/draw.h"
#include "editor/text_edit.h"

#define CODE_VIEW_NAME "editor"

// A line that a run has something to say about.
typedef struct {
  int line;  // From 0.
  ColorRole role;
  const char *message;  // NULL for a line that is only lit.
} CodeMark;

typedef ARRAY(CodeMark) CodeMarks;

// A zeroed one is ready.
typedef struct {
  Point scroll;
  int text_steps;   // Above or below the usual size.
  int kept_column;  // Plus one: where going up and down aims. 0 for the caret's own.
  int wanted_line;  // Plus one: a line to bring into sight. 0 for none.
  bool reveals_caret;
  bool explains_caret;  // Its line's message is shown in full, until the next key.
  bool wants_focus;     // For a screen that has not built it yet.
  bool had_focus;
  bool lets_tab_pass;  // Tab brought the focus here, so the next takes it on.
  bool is_finding;
  TextEdit sought;
} CodeView;

// Where the lines and columns lie in one pass.
typedef struct {
  Rect area, code;  // With the numbers, and without.
  float size, column_width, line_height;
  int first_line, shown_lines, line_count;
  int first_column, shown_columns;
} CodeGrid;

void code_view_destroy(CodeView *view);
void code_view_build(Ui *ui, Rect area, CodeView *view, TextEdit *edit, CodeMarks marks);

// Its parts.
void code_keys_read(Ui *ui, CodeView *view, TextEdit *edit, bool focused, int page_lines);
void code_draw(Ui *ui, const CodeGrid *grid, const CodeView *view, const TextEdit *edit,
               CodeMarks marks, bool focused);
// Takes a row from the top of `area` while a search is open.
void find_bar_build(Ui *ui, Rect *area, CodeView *view, TextEdit *edit);

static inline void code_view_focus(Ui *ui, CodeView *view) {
  ui_focus(ui, CODE_VIEW_NAME);
  view->had_focus = true;
  view->wants_focus = view->lets_tab_pass = false;
}

// The first with a message on `line`, or NULL.
static inline const CodeMark *code_marks_message(CodeMarks marks, int line) {
  for (int i = 0; i < marks.count; i++)
    if (marks.items[i].line == line && marks.items[i].message) return &marks.items[i];
  return NULL;
}
