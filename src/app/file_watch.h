// Tells when a file has been saved. Editors save by renaming as often as by writing, and looking
// at the path catches both.
#pragma once

#include "app/ui/ui.h"
#include "base/platform/filesystem.h"

typedef struct {
  PathStamp seen;
  double next_look;
} FileWatch;

// Takes the file as it is now to be known.
void file_watch_start(FileWatch *watch, const char *path);
// Looks if it is time to, and asks for a frame when it next will be. Going missing is a change.
bool file_watch_changed(FileWatch *watch, Ui *ui, const char *path);
