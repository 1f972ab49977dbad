#include "trace/source.h"

#include "base/text.h"

IntArray source_barrier_lines(Arena *arena, const char *text) {
  IntArray lines = {0};
  const char *comment_end = NULL;
  int line = 1;
  for (const char *at = text; *at; at++) {
    if (*at == '\n') line++;
    if (comment_end) {
      if (text_starts_with(at, comment_end)) comment_end = NULL;
    } else if (text_starts_with(at, "//") || text_starts_with(at, "/*")) {
      comment_end = *++at == '/' ? "\n" : "*/";
    } else if (text_starts_with(at, "__syncthreads")) {
      ARRAY_PUSH(arena, lines, line);
    }
  }
  return lines;
}
