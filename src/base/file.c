#include "base/file.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/platform/filesystem.h"
#include "base/platform/process.h"
#include "base/platform/thread.h"
#include "base/text.h"

#define TEMPORARY_START ".upsweep-"

static struct {
  Mutex lock;
  Arena *arena;  // NULL while nothing is guarded.
  NameArray paths;
} inputs = {.lock = MUTEX_INITIALIZER};

void file_guard_inputs(bool is_on) {
  mutex_lock(&inputs.lock);
  if (inputs.arena) arena_free(inputs.arena);
  inputs.arena = is_on ? arena_new() : NULL;
  inputs.paths = (NameArray){0};
  mutex_unlock(&inputs.lock);
}

// Whether it was among them already.
static bool find_input(const char *path, bool adds) {
  mutex_lock(&inputs.lock);
  const char *absolute = inputs.arena ? path_absolute(inputs.arena, path) : NULL;
  bool found = false;
  for (int i = 0; absolute && i < inputs.paths.count; i++)
    found |= text_equal(inputs.paths.items[i], absolute);
  if (absolute && adds && !found) ARRAY_PUSH(inputs.arena, inputs.paths, absolute);
  mutex_unlock(&inputs.lock);
  return found;
}

bool file_read(Arena *arena, const char *path, size_t limit, FileContents *contents, Error *error) {
  find_input(text_equal(path, "-") ? PATH_OF_STANDARD_INPUT : path, true);
  return file_peek(arena, path, limit, contents, error);
}

bool file_peek(Arena *arena, const char *path, size_t limit, FileContents *contents, Error *error) {
  bool is_stdin = text_equal(path, "-");
  const char *name = is_stdin ? "standard input" : path;
  FILE *stream = is_stdin ? stdin : stream_open(path);
  if (!stream) return error_set(error, ERROR_INPUT, "cannot read %s: %s", name, strerror(errno));

  bool too_large =
      !is_stdin && path_kind(path) == PATH_FILE && (size_t)path_stamp(path).size > limit;
  Text text = {.arena = arena};
  char piece[64 * 1024];
  for (size_t size; !too_large && (size = fread(piece, 1, sizeof piece, stream));) {
    too_large = (size_t)text.length + size > limit;
    if (!too_large) text_append_bytes(&text, piece, size);
  }
  int failure = ferror(stream) ? errno : 0;
  if (!is_stdin) fclose(stream);

  if (failure) return error_set(error, ERROR_INPUT, "cannot read %s: %s", name, strerror(failure));
  if (too_large)
    return error_set(error, ERROR_INPUT, "%s is larger than the limit of %s bytes", name,
                     text_grouped(arena, (int64_t)limit));
  *contents = (FileContents){text_string(&text), (size_t)text.length};
  return true;
}

bool file_read_plain(Arena *arena, const char *path, size_t limit, FileContents *contents,
                     Error *error) {
  return file_require_plain(path, error) && file_read(arena, path, limit, contents, error);
}

bool file_require_plain(const char *path, Error *error) {
  PathKind kind = path_kind(path);
  if (kind == PATH_ABSENT) return error_set(error, ERROR_INPUT, "there is no file %s", path);
  return kind == PATH_FILE ||
         error_set(error, ERROR_INPUT, "%s is not a file that can be read", path);
}

const char *file_folder(Arena *arena, const char *path) {
  return arena_strndup(arena, path, (size_t)(file_base_name(path) - path));
}

const char *file_base_name(const char *path) {
  for (const char *separator; (separator = strpbrk(path, PATH_SEPARATORS));) path = separator + 1;
  return path;
}

bool file_make_folders(const char *folder, Error *error) {
  char partial[FILENAME_MAX];
  size_t length = strlen(folder);
  if (length >= sizeof partial) return error_set(error, ERROR_INPUT, "the path is too long");
  for (size_t end = 1; end <= length; end++) {
    if (end < length && !strchr(PATH_SEPARATORS, folder[end])) continue;
    snprintf(partial, sizeof partial, "%.*s", (int)end, folder);
    if (!folder_make(partial))
      return error_set(error, ERROR_MACHINE, "cannot make the folder %s: %s", partial,
                       strerror(errno));
  }
  return true;
}

static bool cannot_write(const char *path, int cause, Error *error) {
  return error_set(error, ERROR_MACHINE, "cannot write %s: %s", path, strerror(cause));
}

// A temporary file's name has the number of the program that made it.
static void remove_leftovers(const char *folder) {
  Arena *arena = arena_new();
  NameArray names = folder_list(arena, *folder ? folder : ".");
  for (int i = 0; i < names.count; i++) {
    if (!text_starts_with(names.items[i], TEMPORARY_START)) continue;
    char *rest;
    long maker = strtol(names.items[i] + strlen(TEMPORARY_START), &rest, 10);
    if (maker > 0 && *rest == '-' &&
        text_equal(rest + 1 + strspn(rest + 1, "0123456789"), ".tmp") && !process_exists(maker))
      path_remove(arena_printf(arena, "%s%s", folder, names.items[i]));
  }
  arena_free(arena);
}

bool file_begin(Arena *arena, const char *path, PendingFile *file, Error *error) {
  static atomic_uint files_begun;
  *file = (PendingFile){.path = arena_strdup(arena, path)};
  PathKind existing = path_kind(path);
  // Renaming over a device or a pipe would replace it.
  if (existing != PATH_FILE && path_absolute(arena, path))
    return error_set(error, ERROR_MACHINE, "cannot write %s: it is %s", path,
                     existing == PATH_FOLDER ? "a folder" : "not a regular file");

  if (find_input(path, false))
    return error_set(
        error, ERROR_INPUT,
        "cannot write %s: this command reads it, and it would be lost; choose another name", path);

  file->target = path_behind_links(arena, file->path);
  if (!file->target) return cannot_write(path, errno, error);
  const char *folder = file_folder(arena, file->target);
  if (!file_make_folders(folder, error)) return false;
  remove_leftovers(folder);
  const char *temporary_path = arena_printf(arena, "%s" TEMPORARY_START "%ld-%u.tmp", folder,
                                            process_own_id(), atomic_fetch_add(&files_begun, 1));
  file->stream = stream_create(temporary_path);
  if (!file->stream) return cannot_write(path, errno, error);
  file->temporary_path = temporary_path;
  return true;
}

bool file_finish(PendingFile *file, Error *error) {
  if (!file->stream) return true;
  int cause = 0;
  if (fflush(file->stream) != 0 || ferror(file->stream)) cause = errno ? errno : EIO;
  if (fclose(file->stream) != 0 && !cause) cause = errno;
  file->stream = NULL;
  if (!cause) return true;
  file_discard(file);
  return cannot_write(file->path, cause, error);
}

bool file_commit(PendingFile *file, Error *error) {
  if (!file_finish(file, error)) return false;
  if (!path_replace(file->temporary_path, file->target)) {
    cannot_write(file->path, errno, error);
    file_discard(file);
    return false;
  }
  file->temporary_path = NULL;
  return true;
}

void file_discard(PendingFile *file) {
  if (file->stream) fclose(file->stream);
  if (file->temporary_path) path_remove(file->temporary_path);
  file->stream = NULL;
  file->temporary_path = NULL;
}

bool file_write(const char *path, const void *bytes, size_t size, Error *error) {
  Arena *arena = arena_new();
  PendingFile file;
  bool written = file_begin(arena, path, &file, error);
  if (written) {
    fwrite(bytes, 1, size, file.stream);
    written = file_commit(&file, error);
  }
  arena_free(arena);
  return written;
}
