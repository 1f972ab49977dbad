// Reading whole files, and writing them so that a failure leaves the earlier file as it was.
#pragma once

#include <stdio.h>

#include "base/arena.h"
#include "base/error.h"

typedef struct {
  const char *bytes;  // Followed by a zero byte.
  size_t size;
} FileContents;

// "-" is standard input. A file over `limit` bytes is refused before it is all read.
bool file_read(Arena *arena, const char *path, size_t limit, FileContents *contents, Error *error);
// Refuses a pipe or a device, which could keep a reader waiting for ever and cannot be read twice.
bool file_require_plain(const char *path, Error *error);
bool file_read_plain(Arena *arena, const char *path, size_t limit, FileContents *contents,
                     Error *error);

// As file_read, for a look at a file that may then be replaced.
bool file_peek(Arena *arena, const char *path, size_t limit, FileContents *contents, Error *error);
// While this is on, a file that is read cannot then be written. The window, which saves what it has
// opened and asks before it replaces, leaves it off.
void file_guard_inputs(bool is_on);

// A file being written under a temporary name beside its final one.
typedef struct {
  const char *path, *temporary_path;
  const char *target;  // `path`, or what it is a link to.
  FILE *stream;        // NULL once closed.
} PendingFile;

// Makes missing folders, and removes the temporary files that a killed program left there. A file
// that is replaced keeps its mode, and a link to it stays a link.
bool file_begin(Arena *arena, const char *path, PendingFile *file, Error *error);
// Closes the stream and reports any write that failed. On failure the temporary file is removed.
bool file_finish(PendingFile *file, Error *error);
// Finishes the file if it is still open, then gives it its name.
bool file_commit(PendingFile *file, Error *error);
void file_discard(PendingFile *file);

bool file_write(const char *path, const void *bytes, size_t size, Error *error);
bool file_make_folders(const char *folder, Error *error);
// "out/a.png" is "out/" and "a.png"; the folder of "a.png" is "".
const char *file_folder(Arena *arena, const char *path);
const char *file_base_name(const char *path);
