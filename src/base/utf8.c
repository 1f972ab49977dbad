#include "base/utf8.h"

#include <stdbool.h>
#include <string.h>
#include "base/text.h"

uint32_t utf8_next(const char **text) {
  static const uint32_t SMALLEST[] = {0, 0x80, 0x800, 0x10000};
  const unsigned char *bytes = (const unsigned char *)(*text)++;
  if (bytes[0] < 0x80) return bytes[0];
  if (bytes[0] < 0xC0 || bytes[0] > 0xF4) return UTF8_REPLACEMENT;
  int following = 1 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
  uint32_t character = bytes[0] & (0x3F >> following);
  for (int i = 1; i <= following; i++) {
    if ((bytes[i] & 0xC0) != 0x80) return UTF8_REPLACEMENT;
    character = character << 6 | (bytes[i] & 0x3F);
  }
  if (character < SMALLEST[following] || character > 0x10FFFF ||
      (character >= 0xD800 && character <= 0xDFFF))
    return UTF8_REPLACEMENT;
  *text += following;
  return character;
}

static bool is_printable(uint32_t character) {
  if (character < ' ') return character == '\t' || character == '\n' || character == '\r';
  if (character >= 0x7F && character <= 0x9F) return false;
  // Cairo refuses the noncharacters, and XML some of them.
  return character != UTF8_REPLACEMENT && (character & 0xFFFE) != 0xFFFE &&
         (character < 0xFDD0 || character > 0xFDEF);
}

char *utf8_repaired(Arena *arena, const char *text) {
  static const char REPLACEMENT[] = "\xEF\xBF\xBD";
  char *repaired = arena_alloc(arena, strlen(text) * strlen(REPLACEMENT) + 1), *end = repaired;
  while (*text) {
    const char *start = text;
    end = is_printable(utf8_next(&text)) ? mempcpy(end, start, (size_t)(text - start))
                                         : stpcpy(end, REPLACEMENT);
  }
  return repaired;
}

const char *utf8_past_mark(const char *text) {
  static const char MARK[] = "\xEF\xBB\xBF";
  return text + (text_starts_with(text, MARK) ? strlen(MARK) : 0);
}
