#include "compile/encoding.h"

#include <iconv.h>
#include <stdint.h>
#include <string.h>

#include "base/utf8.h"

static char *convert(Arena *arena, FileContents contents, const char *encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if ((intptr_t)converter == -1) return NULL;
  size_t unread = contents.size, room = 3 * unread;
  char *from = (char *)contents.bytes, *text = arena_alloc(arena, room + 1), *to = text;
  size_t outcome = iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  return outcome == (size_t)-1 || strlen(text) != (size_t)(to - text) ? NULL : text;
}

// Without a mark, it shows in the first character, which in a program is ASCII.
static const char *wide_encoding(FileContents contents) {
  const char *bytes = contents.bytes;
  if (contents.size < 2) return NULL;
  if (memcmp(bytes, "\xFF\xFE", 2) == 0 || (bytes[0] && !bytes[1])) return "UTF-16LE";
  if (memcmp(bytes, "\xFE\xFF", 2) == 0 || (!bytes[0] && bytes[1])) return "UTF-16BE";
  return NULL;
}

char *source_decode(Arena *arena, FileContents contents) {
  const char *wide = wide_encoding(contents), *past_mark = utf8_past_mark(contents.bytes);
  contents = (FileContents){past_mark, contents.size - (size_t)(past_mark - contents.bytes)};
  char *text = convert(arena, contents, wide ? wide : "UTF-8");
  if (!text && !wide) text = convert(arena, contents, "WINDOWS-1252");
  // Comments in another code page may have the five bytes that Windows-1252 lacks.
  if (!text && !wide) text = convert(arena, contents, "ISO-8859-1");
  if (!text) return NULL;

  char *to = text;
  for (const char *from = utf8_past_mark(text); *from; from++) {
    if (*from == '\r' && from[1] == '\n') continue;
    *to++ = *from == '\r' ? '\n' : *from;
  }
  *to = '\0';
  return text;
}
