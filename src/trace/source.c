#include "trace/source.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

typedef struct {
  const char *at;
  int line;
} Cursor;

// Moves to the next `word` that is outside comments. False at the end of the text.
static bool find_in_code(Cursor *cursor, const char *word) {
  const char *comment_end = NULL;
  for (; *cursor->at; cursor->at++) {
    const char *at = cursor->at;
    if (*at == '\n') cursor->line++;
    if (comment_end) {
      if (text_starts_with(at, comment_end)) comment_end = NULL;
    } else if (text_starts_with(at, "//") || text_starts_with(at, "/*")) {
      comment_end = *++cursor->at == '/' ? "\n" : "*/";
    } else if (text_starts_with(at, word)) {
      return true;
    }
  }
  return false;
}

IntArray source_barrier_lines(Arena *arena, const char *text) {
  IntArray lines = {0};
  for (Cursor cursor = {text, 1}; find_in_code(&cursor, "__syncthreads"); cursor.at++)
    ARRAY_PUSH(arena, lines, cursor.line);
  return lines;
}

bool source_has_main(const char *text) {
  for (Cursor cursor = {text, 1}; find_in_code(&cursor, "main"); cursor.at++) {
    const char *after = cursor.at + strlen("main");
    if (cursor.at > text && isspace((unsigned char)cursor.at[-1]) &&
        after[strspn(after, " \t\r\n")] == '(')
      return true;
  }
  return false;
}

const char *source_line_text(Arena *arena, const char *text, int line) {
  for (; line > 1 && *text; text++) line -= *text == '\n';
  text += strspn(text, " \t");
  return arena_strndup(arena, text, strcspn(text, "\r\n"));
}

bool source_find_dropped(const SourceFile *source, int barrier, int *line, Error *error) {
  Arena *arena = arena_new();
  IntArray lines = source_barrier_lines(arena, source->text);
  *line = barrier > 0 && barrier <= lines.count ? lines.items[barrier - 1] : 0;
  arena_free(arena);
  return barrier <= lines.count ||
         error_set(error, ERROR_INPUT, "--drop-barrier %d: %s has %d __syncthreads()", barrier,
                   source->path, lines.count);
}
