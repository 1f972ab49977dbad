#include "app/paths.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/platform/filesystem.h"
#include "base/text.h"

static const char FOLDER_FILE[] = "export-folder-1.txt";  // One line: the folder.

const char *paths_expand(Arena *arena, const char *typed) {
  const char *home = getenv("HOME");
  return home && text_starts_with(typed, "~/") ? arena_printf(arena, "%s%s", home, typed + 1)
                                               : arena_strdup(arena, typed);
}

const char *paths_usual_folder(Arena *arena) {
  const char *state = file_state_path(arena, FOLDER_FILE);
  FileContents contents;
  Error ignored;
  if (state && file_read(arena, state, FILENAME_MAX, &contents, &ignored) && *contents.bytes == '/')
    return arena_strndup(arena, contents.bytes, strcspn(contents.bytes, "\n"));
  const char *here = path_absolute(arena, ".");
  return here ? here : ".";
}

void paths_remember_folder(const char *path) {
  Arena *arena = arena_new();
  const char *state = file_state_path(arena, FOLDER_FILE);
  const char *absolute = path_absolute(arena, path);
  Error ignored;
  if (state && absolute) {
    const char *line = arena_printf(arena, "%s\n", file_folder(arena, absolute));
    file_write(state, line, strlen(line), &ignored);
  }
  arena_free(arena);
}
