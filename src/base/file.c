#include "base/file.h"

#include <errno.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

bool file_read(Arena *arena, const char *path, size_t limit, FileContents *contents, Error *error) {
  bool is_stdin = text_equal(path, "-");
  const char *name = is_stdin ? "standard input" : path;
  FILE *stream = is_stdin ? stdin : fopen(path, "rb");
  if (!stream) return error_set(error, ERROR_INPUT, "cannot read %s: %s", name, strerror(errno));

  struct stat status;
  bool too_large = fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode) &&
                   (size_t)status.st_size > limit;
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

const char *file_base_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

bool file_make_folders(const char *folder, Error *error) {
  char partial[PATH_MAX];
  size_t length = strlen(folder);
  if (length >= sizeof partial) return error_set(error, ERROR_INPUT, "the path is too long");
  for (size_t end = 1; end <= length; end++) {
    if (end < length && folder[end] != '/') continue;
    snprintf(partial, sizeof partial, "%.*s", (int)end, folder);
    if (mkdir(partial, 0777) != 0 && errno != EEXIST)
      return error_set(error, ERROR_MACHINE, "cannot make the folder %s: %s", partial,
                       strerror(errno));
  }
  return true;
}

static bool cannot_write(const char *path, int cause, Error *error) {
  return error_set(error, ERROR_MACHINE, "cannot write %s: %s", path, strerror(cause));
}

bool file_begin(Arena *arena, const char *path, PendingFile *file, Error *error) {
  static atomic_uint files_begun;
  *file = (PendingFile){.path = arena_strdup(arena, path)};
  struct stat existing;
  // Renaming over a device or a pipe would replace it.
  if (stat(path, &existing) == 0 && !S_ISREG(existing.st_mode))
    return error_set(error, ERROR_MACHINE, "cannot write %s: it is %s", path,
                     S_ISDIR(existing.st_mode) ? "a folder" : "not a regular file");

  const char *folder = arena_strndup(arena, path, (size_t)(file_base_name(path) - path));
  if (!file_make_folders(folder, error)) return false;
  const char *temporary_path = arena_printf(arena, "%s.upsweep-%ld-%u.tmp", folder, (long)getpid(),
                                            atomic_fetch_add(&files_begun, 1));
  file->stream = fopen(temporary_path, "w+bxe");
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
  if (rename(file->temporary_path, file->path) != 0) {
    cannot_write(file->path, errno, error);
    file_discard(file);
    return false;
  }
  file->temporary_path = NULL;
  return true;
}

void file_discard(PendingFile *file) {
  if (file->stream) fclose(file->stream);
  if (file->temporary_path) unlink(file->temporary_path);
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

static const char *user_path(Arena *arena, const char *variable, const char *usual,
                             const char *name) {
  const char *folder = getenv(variable), *home = getenv("HOME");
  if (folder && *folder == '/') return arena_printf(arena, "%s/upsweep/%s", folder, name);
  return home && *home ? arena_printf(arena, "%s/%s/upsweep/%s", home, usual, name) : NULL;
}

const char *file_state_path(Arena *arena, const char *name) {
  return user_path(arena, "XDG_STATE_HOME", ".local/state", name);
}

const char *file_data_path(Arena *arena, const char *name) {
  return user_path(arena, "XDG_DATA_HOME", ".local/share", name);
}
