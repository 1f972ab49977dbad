// What the user has set for this program, and where its files are kept between runs.
#pragma once

#include "base/arena.h"

// NULL if it is not set, or is empty.
const char *environment_variable(const char *name);
char **environment_all(void);        // As main's third argument has them.
const char *environment_home(void);  // NULL if the user has none.
// How the display is reached, as "DISPLAY=:0". NULL if there is none.
const char *environment_display(Arena *arena);

typedef enum {
  STORAGE_STATE,  // Progress and settings.
  STORAGE_DATA,   // Files that the user edits.
  STORAGE_CACHE,  // What can be made again.
} Storage;

// Where the file or folder `name` belongs. NULL if the user has no home.
const char *storage_path(Arena *arena, Storage storage, const char *name);
