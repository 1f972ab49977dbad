// A user's lesson file, read again whenever it or a file that it names is saved. A version counts
// as good once a worker has run all its pages.
#pragma once

#include "app/file_watch.h"
#include "app/ui/ui.h"
#include "base/platform/job.h"
#include "lesson/lesson.h"

typedef struct {
  const char *path;
  FileWatch watch;
} WatchedFile;

// A zeroed one watches nothing.
typedef struct {
  Arena *arena;
  const char *path;
  Backend backend;
  FileWatch file;
  bool is_known;  // The version being read is the one that the caller has already.
  Job *reading;
  Error mistake;  // In the file as it now is.

  // Of the last reading that got through the text.
  Arena *reading_arena;
  ARRAY(WatchedFile) named_files;
  const char *notice;  // NULL if it had none, or once that is dismissed.
  bool has_programs_due, is_compiling;
} Watch;

// With `is_open`, the file as it stands is only checked.
void watch_start(Watch *watch, const char *path, Backend backend, bool is_open);
void watch_stop(Watch *watch);
// A job that holds a new good version, which the caller must free, or NULL.
Job *watch_update(Watch *watch, Ui *ui);
const Lesson *watch_lesson(const Job *job);
// What is amiss with the file, if anything, cut from the top of `*area`. It offers to run the
// lesson's own programs, with `upsweep` as ProgramOptions has it.
void watch_build_banner(Ui *ui, Rect *area, Watch *watch, bool is_open, const char *upsweep);
