#include "figure/direction.h"

#include <fribidi.h>
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"

Direction direction_of(const char *text) {
  if (text_starts_with(text, LEFT_TO_RIGHT_MARK)) return LEFT_TO_RIGHT;
  if (text_starts_with(text, RIGHT_TO_LEFT_MARK)) return RIGHT_TO_LEFT;
  Direction first = NO_DIRECTION;
  int with = 0, against = 0;
  while (*text && *text != '\n') {
    FriBidiCharType type = fribidi_get_bidi_type(utf8_next(&text));
    if (!FRIBIDI_IS_LETTER(type)) continue;
    Direction word = FRIBIDI_IS_RTL(type) ? RIGHT_TO_LEFT : LEFT_TO_RIGHT;
    if (!first) first = word;
    ++*(word == first ? &with : &against);
    text += strcspn(text, " \n");
  }
  if (against <= 2 * with) return first;
  return first == RIGHT_TO_LEFT ? LEFT_TO_RIGHT : RIGHT_TO_LEFT;
}

static bool has_any(const char *text, FriBidiCharType mask) {
  while (*text)
    if (fribidi_get_bidi_type(utf8_next(&text)) & mask) return true;
  return false;
}

bool direction_has_right_to_left(const char *text) {
  return has_any(text, FRIBIDI_MASK_RTL);
}

bool direction_has_arabic(const char *text) {
  return has_any(text, FRIBIDI_MASK_ARABIC);
}

const signed char *direction_levels(Arena *arena, const char *line, bool right_to_left) {
  size_t length = strlen(line);
  signed char *of_bytes = arena_alloc(arena, length);
  if (!right_to_left && !direction_has_right_to_left(line)) return of_bytes;
  FriBidiChar *characters = ARENA_ARRAY(arena, FriBidiChar, length);
  FriBidiLevel *levels = ARENA_ARRAY(arena, FriBidiLevel, length);
  FriBidiParType base = right_to_left ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR;
  int count = 0;
  for (const char *at = line; *at;) characters[count++] = utf8_next(&at);
  if (!fribidi_log2vis(characters, count, &base, NULL, NULL, NULL, levels)) return of_bytes;
  for (int i = 0, at = 0, size; i < count; i++, at += size) {
    size = utf8_skip(line + at, 1);
    memset(of_bytes + at, levels[i], (size_t)size);
  }
  return of_bytes;
}

const int *direction_order(Arena *arena, const signed char *levels, int count) {
  FriBidiCharType *types = ARENA_ARRAY(arena, FriBidiCharType, count);
  int *order = ARENA_ARRAY(arena, int, count);
  for (int i = 0; i < count; i++) {
    types[i] = FRIBIDI_TYPE_ON;
    order[i] = i;
  }
  FriBidiLevel *copy = arena_copy(arena, levels, (size_t)count);
  FriBidiLevel deepest =
      fribidi_reorder_line(0, types, count, 0, FRIBIDI_PAR_LTR, copy, NULL, order);
  (void)deepest;
  return order;
}
