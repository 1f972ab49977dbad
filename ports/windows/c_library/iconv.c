#include "iconv.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

struct Encoding {
  const char *name;
  UINT code_page;  // 0 for UTF-16.
};

iconv_t iconv_open(const char *to, const char *from) {
  static const struct Encoding KNOWN[] = {{"UTF-8", CP_UTF8},    {"WINDOWS-1252", 1252},
                                          {"ISO-8859-1", 28591}, {"UTF-16", 0},
                                          {"UTF-16LE", 0},       {"UTF-16BE", 0}};
  for (size_t i = 0; i < ARRAYSIZE(KNOWN); i++)
    if (strcmp(to, "UTF-8") == 0 && strcmp(from, KNOWN[i].name) == 0) return &KNOWN[i];
  return (iconv_t)-1;
}

// Returns how many characters it made, or 0 if the text is damaged.
static int widen(iconv_t encoding, char *bytes, int size, WCHAR *wide) {
  if (encoding->code_page)
    return MultiByteToWideChar(encoding->code_page, MB_ERR_INVALID_CHARS, bytes, size, wide, size);
  bool has_mark = strcmp(encoding->name, "UTF-16") == 0;
  if (has_mark ? bytes[0] == '\xFE' : strcmp(encoding->name, "UTF-16BE") == 0)
    _swab(bytes, (char *)wide, size);
  else
    memcpy(wide, bytes, (size_t)size);
  return size % 2 ? 0 : size / 2;
}

size_t iconv(iconv_t encoding, char **from, size_t *unread, char **to, size_t *room) {
  if (!*unread) return 0;
  WCHAR *wide = malloc(*unread * sizeof *wide);
  int count = wide ? widen(encoding, *from, (int)*unread, wide) : 0;
  int size = count ? WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, count, *to,
                                         (int)*room, NULL, NULL)
                   : 0;
  free(wide);
  if (!size) return (size_t)-1;
  *from += *unread;
  *unread = 0;
  *to += size;
  *room -= (size_t)size;
  return 0;
}

int iconv_close(iconv_t encoding) {
  (void)encoding;
  return 0;
}
