// Files and folders, by paths in UTF-8. A function that fails leaves the cause
// in errno. base/file.h reads and writes whole files.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "base/array.h"
#include "base/error.h"

typedef enum {
  PATH_ABSENT,
  PATH_FILE,
  PATH_FOLDER,
  PATH_OTHER,  // A pipe, a device, a broken link, or something that may not be looked at.
} PathKind;

// Differs after every save, whether the editor wrote the file or renamed another over it.
typedef struct {
  int64_t identity, size, seconds, nanoseconds;
} PathStamp;

typedef ARRAY(const char *) NameArray;

#define PATH_OF_STANDARD_INPUT "/dev/stdin"

// Paths that upsweep makes have /, and a user's may have any of these.
#ifdef _WIN32
#define PATH_SEPARATORS "/\\:"
static inline bool path_is_absolute(const char *path) {
  return *path == '/' || *path == '\\' || (*path && path[1] == ':');
}
#else
#define PATH_SEPARATORS "/"
static inline bool path_is_absolute(const char *path) {
  return *path == '/';
}
#endif

PathKind path_kind(const char *path);
PathStamp path_stamp(const char *path);  // Zeroes if it is absent.
// With links followed. NULL if it is absent.
const char *path_absolute(Arena *arena, const char *path);
// Replaces a file at `to` in one step.
bool path_rename(const char *from, const char *to);
// The same, and the new file takes the old one's permissions.
bool path_replace(const char *from, const char *to);
// What a chain of symbolic links ends at, which may be absent. NULL if it has no end.
const char *path_behind_links(Arena *arena, const char *path);
bool path_remove(const char *path);  // A file, or an empty folder.

bool folder_make(const char *path);  // True also if it was there.
// The names in it, in no order; none if it cannot be read.
NameArray folder_list(Arena *arena, const char *path);
// A new folder among the system's temporary files, which only this user can enter.
const char *folder_make_temporary(Arena *arena, const char *prefix, Error *error);
// With all that is in it. Links are removed, not followed.
void folder_remove(const char *path);

// None of these is passed on to child processes.
FILE *stream_open(const char *path);
FILE *stream_create(const char *path);   // For reading and writing. Fails if `path` is there.
FILE *stream_replace(const char *path);  // For writing, from empty.
FILE *stream_update(const char *path);   // For reading and writing what is there.
// Sends standard output to a file that is there, and returns it.
FILE *stream_take_output(const char *path);
long stream_read_until(char **line, size_t *size, int end, FILE *stream);  // POSIX's getdelim.

// Keeps out other programs that ask for the same lock, until the stream is closed. NULL on failure,
// with EWOULDBLOCK if another held it for all of `patience_seconds`.
FILE *stream_lock(const char *path, double patience_seconds);
