// The folder of the user's own work, which is in plain sight: upsweep-work in the home folder, or
// what UPSWEEP_WORK names. Nothing here replaces a file. Each returns a path, or NULL on failure.
#pragma once

#include "base/file.h"

// Of `name` in it, whether or not that is there. "" is the folder itself.
const char *work_path(Arena *arena, const char *name, Error *error);
// The same, but a file that is not there is made with `text`.
const char *work_provide(Arena *arena, const char *name, const char *text, Error *error);
// A new file: "scan.cu" or, if that is taken, "scan-2.cu".
const char *work_create(Arena *arena, const char *name, FileContents contents, Error *error);
// A version of the file at `path` that is about to be replaced, as "earlier/scan-2.cu". One that is
// there already is not kept twice.
const char *work_keep_earlier(Arena *arena, const char *path, FileContents contents, Error *error);
