// Typing that is not yet in its file. It is written after every key to a file in the user's state
// folder, whose lock the system releases if the window dies.
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "base/array.h"

// A zeroed one has no file.
typedef struct {
  Arena *arena;
  const char *path, *lock_path;
  FILE *stream, *lock;
} Draft;

typedef struct {
  const char *file;  // The absolute path that it is meant for.
  const char *base;  // What that held when the typing began.
  const char *text;
} DraftContents;

// One write to a file that stays open, so it costs a key next to nothing.
bool draft_write(Draft *draft, DraftContents contents);
// Both leave it zeroed. The first leaves the file for draft_claim.
void draft_abandon(Draft *draft);
void draft_remove(Draft *draft);

// Takes over one that was left for `file`. False if there is none.
bool draft_claim(Arena *arena, Draft *draft, const char *file, DraftContents *contents);
// False for bytes that are not a whole draft. The texts point into them.
bool draft_read(const char *bytes, size_t size, DraftContents *contents);
