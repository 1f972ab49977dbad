// The text in a field, with its caret, selection and history. It draws nothing.
#pragma once

#include <stdbool.h>

#include "base/array.h"

enum { TEXT_EDIT_MAX_BYTES = 1 << 20 };

typedef struct {
  const char *text;
  int caret, anchor;  // In bytes. The selection lies between them.
} TextVersion;

// A zeroed one is empty.
typedef struct {
  Arena *arena;
  ARRAY(TextVersion) versions;
  int current;
  bool typing;  // The next character joins the last undo step.

  // Kept for the field that shows it.
  int first_shown;  // In characters.
  bool had_focus;
} TextEdit;

void text_edit_destroy(TextEdit *edit);
const char *text_edit_text(const TextEdit *edit);
TextVersion text_edit_version(const TextEdit *edit);
const char *text_edit_selection(Arena *arena, const TextEdit *edit);

// Replaces everything, as one step that can be undone.
void text_edit_set(TextEdit *edit, const char *text);
// Replaces the selection. Returns false, with nothing changed, if the text would be too long.
bool text_edit_insert(TextEdit *edit, const char *text);
// `direction` is -1 to undo and 1 to redo. Returns whether there was such a step.
bool text_edit_travel(TextEdit *edit, int direction);

void text_edit_move(TextEdit *edit, int position, bool extend);
void text_edit_select_all(TextEdit *edit);
// One character or word from the caret, in `direction` (-1 or 1).
int text_edit_neighbour(const TextEdit *edit, int direction, bool by_word);
void text_edit_select_word(TextEdit *edit);
