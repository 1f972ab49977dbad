// One line of editable text, in the fixed-width font, with selection, clipboard and undo.
#pragma once

#include "app/ui/draw.h"
#include "base/error.h"
#include "editor/text_edit.h"

typedef struct {
  const char *name;
  const char *placeholder;  // May be NULL.
  const Action *action;     // Gives it the focus.
  const Error *error;       // Outlines it, and underlines the place at fault. May be NULL.
  bool keeps_end_in_sight;  // When it is too long and not being edited, as suits a path.
} TextField;

typedef struct {
  bool changed;
  bool entered;  // Enter was pressed, which also gives up the focus.
} TextFieldResult;

TextFieldResult ui_text_field(Ui *ui, Rect area, TextField field, TextEdit *edit);
// Gives a field the focus without selecting its text, so that typing goes on at the caret.
void ui_field_resume(Ui *ui, const char *name, TextEdit *edit);
