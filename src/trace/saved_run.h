// A trace as a file, so that a run recorded on one machine can be presented on another. The format
// is versioned and checksummed, and depends on neither struct layout nor byte order. Whatever is
// read has every index and count checked before it is returned. docs/file-formats.md describes it.
#pragma once

#include "base/file.h"
#include "trace/sides.h"
#include "trace/trace.h"

#define SAVED_RUN_ENDING ".upsweep"

// Through a temporary name, making missing folders.
bool saved_run_write(const Trace *trace, const char *path, Error *error);
// "-" is standard input. The trace is marked as recorded.
bool saved_run_read(Arena *arena, const char *path, Trace **trace, Error *error);

// The same in memory, as for a pipe. `name` is what a refusal calls the bytes, which are not kept.
// The trace is marked as recorded: clear that if it has just been run.
FileContents saved_run_encode(Arena *arena, const Trace *trace);
bool saved_run_decode(Arena *arena, FileContents contents, const char *name, Trace **trace,
                      Error *error);
// Rewrites the header to fit the bytes after it, so that a fuzzer can get past the checksum.
void saved_run_seal(char *bytes, size_t size);

// Whether the file begins as a saved run does, whatever its name: for telling dropped files apart.
bool saved_run_is_at(const char *path);

// A file holds one run, or those of a comparison. The functions above refuse a comparison.
typedef struct {
  const Trace *traces[MAX_SIDES];
  int count;
} SavedRuns;

bool saved_runs_write(const SavedRuns *runs, const char *path, Error *error);
bool saved_runs_read(Arena *arena, const char *path, SavedRuns *runs, Error *error);
FileContents saved_runs_encode(Arena *arena, const SavedRuns *runs);
bool saved_runs_decode(Arena *arena, FileContents contents, const char *name, SavedRuns *runs,
                       Error *error);
bool saved_comparison_is_at(const char *path);

// Such a file in memory, as a lesson holds it.
typedef struct {
  const char *name;  // For messages.
  FileContents contents;
} SavedBytes;
