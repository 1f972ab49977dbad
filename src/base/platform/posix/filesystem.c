#include "base/platform/filesystem.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/platform/clock.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

PathKind path_kind(const char *path) {
  struct stat status;
  if (stat(path, &status) == 0)
    return S_ISREG(status.st_mode) ? PATH_FILE : S_ISDIR(status.st_mode) ? PATH_FOLDER : PATH_OTHER;
  bool is_absent = lstat(path, &status) != 0 && (errno == ENOENT || errno == ENOTDIR);
  return is_absent ? PATH_ABSENT : PATH_OTHER;
}

PathStamp path_stamp(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) return (PathStamp){0};
  return (PathStamp){(int64_t)status.st_ino, status.st_size, status.st_mtim.tv_sec,
                     status.st_mtim.tv_nsec};
}

const char *path_absolute(Arena *arena, const char *path) {
  char absolute[PATH_MAX];
  return realpath(path, absolute) ? arena_strdup(arena, absolute) : NULL;
}

bool path_rename(const char *from, const char *to) {
  return rename(from, to) == 0;
}

bool path_replace(const char *from, const char *to) {
  struct stat old;
  // Some file systems have no owners or modes, and only root may give a file away.
  if (stat(to, &old) == 0) {
    (void)!chown(from, old.st_uid, old.st_gid);
    chmod(from, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
  }
  return path_rename(from, to);
}

const char *path_behind_links(Arena *arena, const char *path) {
  enum { MOST_LINKS = 40 };
  char target[PATH_MAX];
  for (int i = 0; i < MOST_LINKS; i++) {
    ssize_t length = readlink(path, target, sizeof target);
    if (length <= 0) return path;
    const char *slash = *target == '/' ? NULL : strrchr(path, '/');
    path = arena_printf(arena, "%.*s%.*s", slash ? (int)(slash + 1 - path) : 0, path, (int)length,
                        target);
  }
  errno = ELOOP;
  return NULL;
}

bool path_remove(const char *path) {
  return remove(path) == 0;
}

bool folder_make(const char *path) {
  return mkdir(path, 0777) == 0 || errno == EEXIST;
}

NameArray folder_list(Arena *arena, const char *path) {
  NameArray names = {0};
  DIR *listing = opendir(path);
  if (!listing) return names;
  for (struct dirent *entry; (entry = readdir(listing));)
    if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
      ARRAY_PUSH(arena, names, arena_strdup(arena, entry->d_name));
  closedir(listing);
  return names;
}

const char *folder_make_temporary(Arena *arena, const char *prefix, Error *error) {
  const char *parent = getenv("TMPDIR");
  char *folder = arena_printf(arena, "%s/%s-XXXXXX", parent && *parent ? parent : "/tmp", prefix);
  if (mkdtemp(folder)) return folder;
  error_set(error, ERROR_MACHINE, "cannot make %s: %s", folder, strerror(errno));
  return NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)status, (void)kind, (void)place;
  return remove(path);
}

void folder_remove(const char *path) {
  enum { OPEN_FOLDERS = 8 };
  nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

FILE *stream_open(const char *path) {
  return fopen(path, "rbe");
}

FILE *stream_create(const char *path) {
  return fopen(path, "w+bxe");
}

FILE *stream_replace(const char *path) {
  return fopen(path, "wbe");
}

FILE *stream_update(const char *path) {
  return fopen(path, "r+be");
}

FILE *stream_take_output(const char *path) {
  return freopen(path, "r+", stdout);
}

long stream_read_until(char **line, size_t *size, int end, FILE *stream) {
  return getdelim(line, size, end, stream);
}

FILE *stream_lock(const char *path, double patience_seconds) {
  FILE *stream = fopen(path, "a+e");
  double deadline = clock_seconds() + patience_seconds;
  // On a file system with no locks, the caller goes on without one.
  while (stream && flock(fileno(stream), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    if (clock_seconds() > deadline) {
      fclose(stream);
      errno = EWOULDBLOCK;
      return NULL;
    }
    clock_sleep(0.003);
  }
  return stream;
}
