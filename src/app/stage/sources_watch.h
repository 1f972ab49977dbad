// Tells when any file of the programs on a stage has been saved, headers too.
#pragma once

#include "app/file_watch.h"
#include "app/stage/runs.h"

typedef struct {
  const char *path;
  FileWatch watch;
} WatchedSource;

// A zeroed one watches nothing.
typedef struct {
  Arena *arena;
  ARRAY(WatchedSource) sources;
} SourcesWatch;

// As a run starts: takes the request's files, as they are now, in place of those of the last.
void sources_watch_start(SourcesWatch *watch, const RunRequest *request);
// As it ends: adds the files that the compiler found.
void sources_watch_add(SourcesWatch *watch, const RunSet *runs);
bool sources_watch_changed(SourcesWatch *watch, Ui *ui);
void sources_watch_destroy(SourcesWatch *watch);
