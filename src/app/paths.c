#include "app/paths.h"

#include <stdlib.h>
#include <string.h>

#include "app/remembered.h"
#include "base/file.h"
#include "base/platform/environment.h"
#include "base/platform/filesystem.h"
#include "base/platform/host.h"
#include "base/text.h"

static const char FOLDER_FILE[] = "export-folder-1.txt";

const char *paths_expand(Arena *arena, const char *typed) {
  const char *home = environment_home();
  return home && text_starts_with(typed, "~/") ? arena_printf(arena, "%s%s", home, typed + 1)
                                               : arena_strdup(arena, typed);
}

const char *paths_abbreviate(Arena *arena, const char *path) {
  const char *home = paths_expand(arena, "~/");
  return text_starts_with(path, home) ? arena_printf(arena, "~/%s", path + strlen(home)) : path;
}

const char *paths_with_slash(Arena *arena, const char *folder) {
  return arena_printf(arena, "%s%s", folder, *folder && !*file_base_name(folder) ? "" : "/");
}

const char *paths_usual_folder(Arena *arena) {
  if (host_is_browser()) return "";
  const char *folder = remembered_line(arena, FOLDER_FILE);
  if (!path_is_absolute(folder)) folder = path_absolute(arena, ".");
  return paths_with_slash(arena, folder ? folder : ".");
}

void paths_remember_folder(const char *path) {
  Arena *arena = arena_new();
  const char *absolute = path_absolute(arena, path);
  if (absolute) remembered_set_line(FOLDER_FILE, file_folder(arena, absolute));
  arena_free(arena);
}
