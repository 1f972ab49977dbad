// Moving through UTF-8 by whole characters. Positions are in bytes.
#pragma once

#include <stdbool.h>

static inline bool caret_inside_character(char byte) {
  return ((unsigned char)byte & 0xC0) == 0x80;
}

static inline int caret_next(const char *text, int position) {
  if (text[position]) position++;
  while (caret_inside_character(text[position])) position++;
  return position;
}

static inline int caret_previous(const char *text, int position) {
  if (position > 0) position--;
  while (position > 0 && caret_inside_character(text[position])) position--;
  return position;
}

// The characters before `position`.
static inline int caret_count(const char *text, int position) {
  int count = 0;
  for (int at = 0; at < position && text[at]; at = caret_next(text, at)) count++;
  return count;
}

// The position after `count` characters, or the end.
static inline int caret_skip(const char *text, int count) {
  int position = 0;
  for (; count > 0 && text[position]; count--) position = caret_next(text, position);
  return position;
}
