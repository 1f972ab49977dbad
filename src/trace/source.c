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

bool source_find_dropped(const SourceFile *source, int barrier, int *line, Error *error) {
  Arena *arena = arena_new();
  IntArray lines = source_barrier_lines(arena, source->text);
  *line = barrier > 0 && barrier <= lines.count ? lines.items[barrier - 1] : 0;
  arena_free(arena);
  return barrier <= lines.count ||
         error_set(error, ERROR_INPUT, "--drop-barrier %d: %s has %d __syncthreads()", barrier,
                   source->path, lines.count);
}
