#include "app/ui/text_edit.h"

#include <stdlib.h>
#include <string.h>

#include "base/integers.h"
#include "base/text.h"
#include "base/utf8.h"

enum { UNDO_STEPS = 32 };

void text_edit_destroy(TextEdit *edit) {
  arena_free(edit->arena);
  *edit = (TextEdit){0};
}

TextVersion text_edit_version(const TextEdit *edit) {
  return edit->versions.count ? edit->versions.items[edit->current] : (TextVersion){.text = ""};
}

const char *text_edit_text(const TextEdit *edit) {
  return text_edit_version(edit).text;
}

const char *text_edit_selection(Arena *arena, const TextEdit *edit) {
  TextVersion now = text_edit_version(edit);
  return arena_strndup(arena, now.text + int_min(now.caret, now.anchor),
                       (size_t)abs(now.caret - now.anchor));
}

// Moves the steps worth keeping to a new arena, so that memory does not grow with use.
static void add_version(TextEdit *edit, TextVersion version, bool replace_current) {
  TextEdit old = *edit;
  edit->arena = arena_new();
  edit->versions.items = NULL;
  edit->versions.count = edit->versions.capacity = 0;
  int end = old.versions.count ? old.current + !replace_current : 0;
  for (int i = int_max(0, end - UNDO_STEPS); i <= end; i++) {
    TextVersion kept = i < end ? old.versions.items[i] : version;
    kept.text = arena_strdup(edit->arena, kept.text);
    ARRAY_PUSH(edit->arena, edit->versions, kept);
  }
  edit->current = edit->versions.count - 1;
  arena_free(old.arena);
}

void text_edit_set(TextEdit *edit, const char *text) {
  if (edit->versions.count && text_equal(text, text_edit_text(edit))) return;
  int end = (int)strlen(text);
  add_version(edit, (TextVersion){text, end, end}, false);
  edit->typing = false;
}

bool text_edit_insert(TextEdit *edit, const char *text) {
  if (!edit->versions.count) text_edit_set(edit, "");
  TextVersion now = text_edit_version(edit);
  int start = int_min(now.caret, now.anchor), end = int_max(now.caret, now.anchor);
  if (strlen(now.text) - (size_t)(end - start) + strlen(text) > TEXT_EDIT_MAX_BYTES) return false;
  Arena *scratch = arena_new();
  int caret = start + (int)strlen(text);
  const char *joined = arena_printf(scratch, "%.*s%s%s", start, now.text, text, now.text + end);
  bool one_character = *text && !text[utf8_skip(text, 1)];
  add_version(edit, (TextVersion){joined, caret, caret}, edit->typing && one_character);
  edit->typing = one_character && *text != ' ';
  arena_free(scratch);
  return true;
}

bool text_edit_travel(TextEdit *edit, int direction) {
  int target = edit->current + direction;
  if (target < 0 || target >= edit->versions.count) return false;
  edit->current = target;
  edit->typing = false;
  return true;
}

void text_edit_move(TextEdit *edit, int position, bool extend) {
  if (!edit->versions.count) return;
  TextVersion *now = &edit->versions.items[edit->current];
  now->caret = int_clamp(position, 0, (int)strlen(now->text));
  if (!extend) now->anchor = now->caret;
  edit->typing = false;
}

void text_edit_select_all(TextEdit *edit) {
  text_edit_move(edit, 0, false);
  text_edit_move(edit, TEXT_EDIT_MAX_BYTES, true);
}

static bool separates_words(char character) {
  return character && strchr(" \t\r\n,;/", character);
}

// Passes over separators, or over everything else.
static int skip(const char *text, int position, int direction, bool separators) {
  int behind = direction < 0;
  while ((behind ? position > 0 : text[position] != '\0') &&
         separates_words(text[position - behind]) == separators)
    position += direction;
  return position;
}

int text_edit_neighbour(const TextEdit *edit, int direction, bool by_word) {
  TextVersion now = text_edit_version(edit);
  if (by_word) return skip(now.text, skip(now.text, now.caret, direction, true), direction, false);
  if (direction > 0) return now.caret + utf8_skip(now.text + now.caret, 1);
  return utf8_start(now.text, int_max(0, now.caret - 1));
}

void text_edit_select_word(TextEdit *edit) {
  TextVersion now = text_edit_version(edit);
  text_edit_move(edit, skip(now.text, now.caret, -1, false), false);
  text_edit_move(edit, skip(now.text, now.caret, 1, false), true);
}
