#include "base/shell.h"

#include <string.h>

#include "base/text.h"

const char *shell_quote(Arena *arena, const char *word) {
  static const char plain[] =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:@%";
  if (*word && !word[strspn(word, plain)]) return arena_strdup(arena, word);
  if (!strpbrk(word, "\"$`\\!")) return arena_printf(arena, "\"%s\"", word);

  Text quoted = {.arena = arena};
  text_append(&quoted, "'");
  for (const char *at = word; *at; at++) {
    if (*at == '\'')
      text_append(&quoted, "'\\''");
    else
      text_append_bytes(&quoted, at, 1);
  }
  text_append(&quoted, "'");
  return text_string(&quoted);
}
