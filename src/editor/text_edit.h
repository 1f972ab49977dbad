// The text of a field or a file, with its caret, selection and history. It draws nothing.
// Positions are in bytes.
#pragma once

#include <stdbool.h>

#include "base/array.h"

enum { TEXT_EDIT_MAX_BYTES = 1 << 20, TEXT_EDIT_HISTORY_BYTES = 8 << 20 };

typedef struct {
  int start, end;
} TextRange;

typedef struct {
  int at;
  const char *removed, *inserted;
  int caret, anchor;  // As they were before it.
  bool joins_last;    // One undo takes back both.
} TextChange;

typedef enum { STROKE_NONE, STROKE_TYPED, STROKE_ERASED } KeyStroke;

// A zeroed one is empty.
typedef struct {
  Arena *arena;
  ARRAY(char) bytes;  // Followed by a zero byte.
  int caret, anchor;  // The selection lies between them.
  unsigned version;   // Goes up whenever the text changes.

  ARRAY(TextChange) changes;
  int done;  // The changes after so many have been undone.
  size_t history_bytes;
  KeyStroke last_stroke;  // Another of its kind joins the last undo step.

  // Kept for the field that shows it.
  int first_shown;  // In characters.
  bool had_focus;
} TextEdit;

void text_edit_destroy(TextEdit *edit);
const char *text_edit_text(const TextEdit *edit);  // Until the next change.
TextRange text_edit_range(const TextEdit *edit);   // Of the selection.
const char *text_edit_selection(Arena *arena, const TextEdit *edit);

// These replace everything, as one step that can be undone unless it is the first text. The first
// puts the caret at the end, and the second keeps it by the words that it was at.
void text_edit_set(TextEdit *edit, const char *text);
void text_edit_become(TextEdit *edit, const char *text);
// These leave the caret after `text`. They return false, with nothing changed, if the whole would
// be too long.
bool text_edit_replace(TextEdit *edit, TextRange range, const char *text);
bool text_edit_insert(TextEdit *edit, const char *text);  // In place of the selection.
// The selection or, if there is none, up to `position`. Returns whether there was anything.
bool text_edit_erase(TextEdit *edit, int position);
// `direction` is -1 to undo and 1 to redo. Returns whether there was such a step.
bool text_edit_travel(TextEdit *edit, int direction);

void text_edit_move(TextEdit *edit, int position, bool extend);
void text_edit_select(TextEdit *edit, TextRange range);
void text_edit_select_all(TextEdit *edit);
// One character or word from the caret, in `direction` (-1 or 1).
int text_edit_neighbour(const TextEdit *edit, int direction, bool by_word);
TextRange text_edit_word_at(const TextEdit *edit, int position);

// The least part of `before` that must be replaced to make `after`.
TextRange text_edit_difference(const char *before, const char *after);
