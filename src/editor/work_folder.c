#include "editor/work_folder.h"

#include <errno.h>
#include <string.h>

#include "base/platform/environment.h"
#include "base/platform/filesystem.h"

const char *work_path(Arena *arena, const char *name, Error *error) {
  const char *chosen = environment_variable("UPSWEEP_WORK"), *home = environment_home();
  if (chosen) return arena_printf(arena, "%s/%s", chosen, name);
  if (home) return arena_printf(arena, "%s/upsweep-work/%s", home, name);
  error_set(error, ERROR_MACHINE, "there is no home folder for your work; set UPSWEEP_WORK to one");
  return NULL;
}

// Of two programs that want the name, one fails and finds it taken.
static bool create(Arena *arena, const char *path, FileContents contents, Error *error) {
  if (!file_make_folders(file_folder(arena, path), error)) return false;
  FILE *stream = stream_create(path);
  bool written = stream && fwrite(contents.bytes, 1, contents.size, stream) == contents.size;
  if (stream && fclose(stream) != 0) written = false;
  if (written) return true;
  error_set(error, ERROR_MACHINE, "cannot write %s: %s", path, strerror(errno));
  if (stream) path_remove(path);
  return false;
}

static bool is_taken(const char *path) {
  return path_kind(path) == PATH_FILE || path_kind(path) == PATH_FOLDER;
}

const char *work_provide(Arena *arena, const char *name, const char *text, Error *error) {
  const char *path = work_path(arena, name, error);
  if (!path) return NULL;
  return is_taken(path) || create(arena, path, (FileContents){text, strlen(text)}, error) ||
                 is_taken(path)
             ? path
             : NULL;
}

static bool holds(const char *path, FileContents contents) {
  if ((size_t)path_stamp(path).size != contents.size) return false;
  Arena *arena = arena_new();
  FileContents there;
  bool same = file_read_plain(arena, path, contents.size, &there, &(Error){0}) &&
              there.size == contents.size && memcmp(there.bytes, contents.bytes, there.size) == 0;
  arena_free(arena);
  return same;
}

static const char *create_numbered(Arena *arena, const char *name, FileContents contents,
                                   bool takes_same, Error *error) {
  const char *first = work_path(arena, name, error);
  if (!first) return NULL;
  const char *ending = strrchr(file_base_name(first), '.');
  if (!ending) ending = first + strlen(first);
  for (int number = 1;; number++) {
    const char *path = number == 1 ? first
                                   : arena_printf(arena, "%.*s-%d%s", (int)(ending - first), first,
                                                  number, ending);
    if (!is_taken(path) && create(arena, path, contents, error)) return path;
    if (!is_taken(path)) return NULL;
    if (takes_same && holds(path, contents)) return path;
  }
}

const char *work_create(Arena *arena, const char *name, FileContents contents, Error *error) {
  return create_numbered(arena, name, contents, false, error);
}

const char *work_keep_earlier(Arena *arena, const char *path, FileContents contents, Error *error) {
  return create_numbered(arena, arena_printf(arena, "earlier/%s", file_base_name(path)), contents,
                         true, error);
}
