// A lesson and its pictures and saved runs in one file: a zip, which is only ever read in memory.
#pragma once

#include "base/array.h"
#include "base/file.h"

#define PACK_ENDING ".lesson"
#define PACK_TEXT_NAME "lesson.md"

enum { PACK_MOST_BYTES = 260 << 20 };

typedef struct Pack Pack;

typedef struct {
  const char *name;  // As the lesson has it.
  FileContents contents;
} PackEntry;

typedef ARRAY(PackEntry) PackEntries;

// `file` must outlive it. `path` is for messages. NULL on failure.
Pack *pack_open(Arena *arena, FileContents file, const char *path, Error *error);
void pack_close(Pack *pack);
// An entry of more than `limit` bytes is refused before it is unpacked.
bool pack_read(Pack *pack, Arena *arena, const char *name, size_t limit, FileContents *contents,
               Error *error);

// The same entries give the same bytes.
bool pack_encode(Arena *arena, PackEntries entries, FileContents *file, Error *error);
