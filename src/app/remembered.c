#include "app/remembered.h"

#include <string.h>

#include "base/file.h"
#include "base/platform/environment.h"
#include "base/text.h"

const char *remembered_line(Arena *arena, const char *file_name) {
  const char *path = storage_path(arena, STORAGE_STATE, file_name);
  FileContents contents;
  if (!path || !file_read_plain(arena, path, FILENAME_MAX, &contents, &(Error){0})) return "";
  return arena_strndup(arena, contents.bytes, strcspn(contents.bytes, "\n"));
}

void remembered_set_line(const char *file_name, const char *line) {
  Arena *arena = arena_new();
  const char *path = storage_path(arena, STORAGE_STATE, file_name),
             *text = arena_printf(arena, "%s\n", line);
  if (path && !text_equal(line, remembered_line(arena, file_name)))
    file_write(path, text, strlen(text), &(Error){0});
  arena_free(arena);
}
