#include "editor/text_edit.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

#include "base/integers.h"
#include "base/text.h"
#include "base/utf8.h"

void text_edit_destroy(TextEdit *edit) {
  arena_free(edit->arena);
  *edit = (TextEdit){0};
}

const char *text_edit_text(const TextEdit *edit) {
  return edit->bytes.items ? edit->bytes.items : "";
}

TextRange text_edit_range(const TextEdit *edit) {
  return (TextRange){int_min(edit->caret, edit->anchor), int_max(edit->caret, edit->anchor)};
}

static const char *copy_of(Arena *arena, const TextEdit *edit, TextRange range) {
  return arena_strndup(arena, text_edit_text(edit) + range.start,
                       (size_t)(range.end - range.start));
}

const char *text_edit_selection(Arena *arena, const TextEdit *edit) {
  return copy_of(arena, edit, text_edit_range(edit));
}

static void splice(TextEdit *edit, int at, const char *removed, const char *inserted) {
  int gone = (int)strlen(removed), added = (int)strlen(inserted), count = edit->bytes.count;
  assert(at >= 0 && at + gone <= count);
  ARRAY_RESERVE(edit->arena, edit->bytes, count - gone + added + 1);
  char *bytes = edit->bytes.items;
  memmove(bytes + at + added, bytes + at + gone, (size_t)(count - at - gone));
  memcpy(bytes + at, inserted, (size_t)added);
  edit->bytes.count += added - gone;
  bytes[edit->bytes.count] = '\0';
  edit->caret = edit->anchor = at + added;
  edit->version++;
}

static size_t size_of(const TextChange *change) {
  return sizeof *change + strlen(change->removed) + strlen(change->inserted);
}

// Moves the text and the later half of its history to a new arena.
static void forget_oldest(TextEdit *edit) {
  TextEdit old = *edit;
  int first = old.done - 1;
  size_t kept = size_of(&old.changes.items[first]);
  while (first > 0 && kept + size_of(&old.changes.items[first - 1]) < TEXT_EDIT_HISTORY_BYTES / 2)
    kept += size_of(&old.changes.items[--first]);
  edit->arena = arena_new();
  edit->bytes.capacity = old.bytes.count + 1;
  edit->bytes.items = arena_copy(edit->arena, old.bytes.items, (size_t)edit->bytes.capacity);
  memset(&edit->changes, 0, sizeof edit->changes);
  for (int i = first; i < old.done; i++) {
    TextChange change = old.changes.items[i];
    change.removed = arena_strdup(edit->arena, change.removed);
    change.inserted = arena_strdup(edit->arena, change.inserted);
    change.joins_last &= i > first;
    ARRAY_PUSH(edit->arena, edit->changes, change);
  }
  edit->done = edit->changes.count;
  edit->history_bytes = kept;
  arena_free(old.arena);
}

static void change_range(TextEdit *edit, TextRange range, const char *text, int length,
                         KeyStroke stroke) {
  if (!edit->arena) edit->arena = arena_new();
  TextChange change = {.at = range.start,
                       .removed = copy_of(edit->arena, edit, range),
                       .inserted = arena_strndup(edit->arena, text, (size_t)length),
                       .caret = edit->caret,
                       .anchor = edit->anchor,
                       .joins_last = stroke && stroke == edit->last_stroke};
  edit->changes.count = edit->done++;
  ARRAY_PUSH(edit->arena, edit->changes, change);
  splice(edit, change.at, change.removed, change.inserted);
  edit->last_stroke = stroke;
  edit->history_bytes += size_of(&change);
  if (edit->history_bytes > TEXT_EDIT_HISTORY_BYTES) forget_oldest(edit);
}

static bool continues_character(char byte) {
  return ((unsigned char)byte & 0xC0) == 0x80;
}

TextRange text_edit_difference(const char *before, const char *after) {
  int start = 0, end = (int)strlen(before), other_end = (int)strlen(after);
  enum { STRIDE = 256 };
  while (start + STRIDE <= int_min(end, other_end) &&
         memcmp(before + start, after + start, STRIDE) == 0)
    start += STRIDE;
  while (start < end && before[start] == after[start]) start++;
  while (start > 0 && (continues_character(before[start]) || continues_character(after[start])))
    start--;
  while (end > start && other_end > start && before[end - 1] == after[other_end - 1])
    end--, other_end--;
  while (continues_character(before[end])) end++;
  return (TextRange){start, end};
}

static int moved_past(int position, TextRange range, int growth) {
  return position <= range.start ? position
         : position >= range.end ? position + growth
                                 : range.start;
}

void text_edit_become(TextEdit *edit, const char *text) {
  if (!edit->arena) {
    edit->arena = arena_new();
    splice(edit, 0, "", text);
    edit->caret = edit->anchor = 0;
  }
  if (text_equal(text, text_edit_text(edit))) return;
  TextRange range = text_edit_difference(text_edit_text(edit), text);
  int growth = (int)strlen(text) - edit->bytes.count, caret = edit->caret;
  change_range(edit, range, text + range.start, range.end - range.start + growth, STROKE_NONE);
  edit->caret = edit->anchor = moved_past(caret, range, growth);
}

void text_edit_set(TextEdit *edit, const char *text) {
  unsigned version = edit->version;
  text_edit_become(edit, text);
  if (edit->version != version) edit->caret = edit->anchor = edit->bytes.count;
}

bool text_edit_replace(TextEdit *edit, TextRange range, const char *text) {
  size_t length = strlen(text), gone = (size_t)(range.end - range.start);
  if (length > gone && (size_t)edit->bytes.count - gone + length > TEXT_EDIT_MAX_BYTES)
    return false;
  bool is_typed = length && !text[utf8_skip(text, 1)], ends_word = isspace((unsigned char)*text);
  change_range(edit, range, text, (int)length, is_typed ? STROKE_TYPED : STROKE_NONE);
  if (ends_word) edit->last_stroke = STROKE_NONE;
  return true;
}

bool text_edit_insert(TextEdit *edit, const char *text) {
  return text_edit_replace(edit, text_edit_range(edit), text);
}

bool text_edit_erase(TextEdit *edit, int position) {
  TextRange range = text_edit_range(edit);
  bool is_selection = range.start < range.end;
  if (!is_selection)
    range = (TextRange){int_min(position, edit->caret), int_max(position, edit->caret)};
  if (range.start == range.end) return false;
  change_range(edit, range, "", 0, is_selection ? STROKE_NONE : STROKE_ERASED);
  return true;
}

bool text_edit_travel(TextEdit *edit, int direction) {
  if (edit->done == (direction < 0 ? 0 : edit->changes.count)) return false;
  do {
    const TextChange *change = &edit->changes.items[direction < 0 ? --edit->done : edit->done++];
    if (direction > 0) {
      splice(edit, change->at, change->removed, change->inserted);
    } else {
      splice(edit, change->at, change->inserted, change->removed);
      edit->caret = change->caret;
      edit->anchor = change->anchor;
    }
  } while (edit->done < edit->changes.count && edit->changes.items[edit->done].joins_last);
  edit->last_stroke = STROKE_NONE;
  return true;
}

void text_edit_move(TextEdit *edit, int position, bool extend) {
  edit->caret = int_clamp(position, 0, edit->bytes.count);
  if (!extend) edit->anchor = edit->caret;
  edit->last_stroke = STROKE_NONE;
}

void text_edit_select(TextEdit *edit, TextRange range) {
  text_edit_move(edit, range.start, false);
  text_edit_move(edit, range.end, true);
}

void text_edit_select_all(TextEdit *edit) {
  text_edit_select(edit, (TextRange){0, edit->bytes.count});
}

typedef enum { CLASS_SPACE, CLASS_WORD, CLASS_SIGN } CharacterClass;

// A number's point is a part of it.
static CharacterClass class_at(const char *text, int position) {
  unsigned char byte = (unsigned char)text[position];
  if (isspace(byte) || !byte) return CLASS_SPACE;
  bool is_point = byte == '.' && isdigit((unsigned char)text[position + 1]);
  return isalnum(byte) || byte == '_' || byte >= 0x80 || is_point ? CLASS_WORD : CLASS_SIGN;
}

static bool can_go(const char *text, int position, int direction) {
  return direction < 0 ? position > 0 : text[position] != '\0';
}

static int skip(const char *text, int position, int direction, CharacterClass class) {
  while (can_go(text, position, direction) && class_at(text, position - (direction < 0)) == class)
    position += direction;
  return position;
}

// Of what a reader takes for the character before `position`. No ASCII character continues one.
static int grapheme_before(const char *text, int position) {
  enum { LONGEST_SOUGHT = 64 };
  int start = position - 1;
  while (start > 0 && (unsigned char)text[start] >= 0x80 && position - start < LONGEST_SOUGHT)
    start--;
  start = utf8_start(text, start);
  for (int next; (next = start + utf8_grapheme_length(text + start)) < position;) start = next;
  return start;
}

int text_edit_neighbour(const TextEdit *edit, int direction, bool by_word) {
  const char *text = text_edit_text(edit);
  int at = by_word ? skip(text, edit->caret, direction, CLASS_SPACE) : edit->caret;
  if (!can_go(text, at, direction)) return at;
  if (by_word) return skip(text, at, direction, class_at(text, at - (direction < 0)));
  return direction > 0 ? at + utf8_grapheme_length(text + at) : grapheme_before(text, at);
}

TextRange text_edit_word_at(const TextEdit *edit, int position) {
  const char *text = text_edit_text(edit);
  CharacterClass class = class_at(text, position);
  if (position > 0 && class_at(text, position - 1) == CLASS_WORD) class = CLASS_WORD;
  if (class == CLASS_SPACE) return (TextRange){position, position};
  return (TextRange){skip(text, position, -1, class), skip(text, position, 1, class)};
}
