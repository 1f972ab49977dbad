// A file in the editor: its code, what has happened to it, and where it is. It is saved after a
// pause in typing, and its owner then runs it.
#pragma once

#include "app/editor/code_view.h"
#include "editor/document.h"

// A zeroed one has no file.
typedef struct {
  Document document;
  CodeView view;
  double pause_ends;  // When to save and run; 0 when no typing waits.
  double next_look;
  unsigned run_version;  // Of the text, when it was last handed over.
  bool wants_run;
} EditorPane;

// It closes any other file, unless it fails.
bool editor_pane_open(EditorPane *pane, const char *path, Error *error);
void editor_pane_close(EditorPane *pane);
// For when the screen goes out of sight, and no pause will be seen.
void editor_pane_save(EditorPane *pane);
// Saves after a pause, and takes up another program's change. Returns whether to run the text.
bool editor_pane_update(EditorPane *pane, Ui *ui);
const char *editor_pane_text(const EditorPane *pane);
// Takes the keyboard, with the caret after a comment "// Your code here" if there is one.
void editor_pane_begin_typing(EditorPane *pane);
// The earlier text is kept.
void editor_pane_reset(EditorPane *pane, Ui *ui, const char *text);

void editor_pane_build(Ui *ui, Rect area, EditorPane *pane, CodeMarks marks);
// The file's path, whether it is saved, and the ways to it.
enum { EDITOR_FOOT_HEIGHT = 40 };
void editor_pane_build_foot(Ui *ui, Rect row, EditorPane *pane);

// In place of opening a file in a browser, which has no compiler.
void editor_pane_download(Ui *ui, const char *file_name, const char *text);
