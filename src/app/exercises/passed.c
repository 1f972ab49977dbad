#include "app/exercises/passed.h"

#include <string.h>

#include "base/file.h"
#include "base/platform/environment.h"
#include "base/platform/filesystem.h"
#include "base/resource.h"

const char *passed_own_name(Arena *arena, const char *stem) {
  bool is_taken = resource_find(arena_printf(arena, "assets/exercises/%s.md", stem));
  return is_taken ? arena_printf(arena, "%s-own", stem) : stem;
}

static const char *record_path(Arena *arena, const char *exercise) {
  return storage_path(arena, STORAGE_STATE, arena_printf(arena, "passed/%s.cu", exercise));
}

bool passed_has(const char *exercise) {
  Arena *arena = arena_new();
  const char *path = record_path(arena, exercise);
  bool has = path && path_kind(path) == PATH_FILE;
  arena_free(arena);
  return has;
}

bool passed_record(const char *exercise, const char *solution, Error *error) {
  Arena *arena = arena_new();
  const char *path = record_path(arena, exercise);
  bool recorded = path ? file_write(path, solution, strlen(solution), error)
                       : error_set(error, ERROR_MACHINE, "there is no home folder");
  arena_free(arena);
  return recorded;
}
