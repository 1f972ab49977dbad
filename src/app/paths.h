// Paths as the window's user meets them: typed by hand, and suggested from the last export.
#pragma once

#include "base/arena.h"

// No shell reads a typed path, but people write "~/" all the same.
const char *paths_expand(Arena *arena, const char *typed);
const char *paths_abbreviate(Arena *arena, const char *path);    // The other way.
const char *paths_with_slash(Arena *arena, const char *folder);  // At its end, once.
// The folder last exported to, or else the current one. It ends in a slash.
const char *paths_usual_folder(Arena *arena);
// The folder of the file at `path`.
void paths_remember_folder(const char *path);
