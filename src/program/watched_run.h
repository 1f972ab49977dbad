// The parent's end: it starts the child, passes on what it prints, and holds it to its limits.
#pragma once

#include "base/file.h"
#include "base/text.h"
#include "program/channel.h"
#include "program/program.h"

typedef enum { LIMIT_NONE, LIMIT_TIME, LIMIT_HOST_TIME, LIMIT_MEMORY, LIMIT_OUTPUT } Limit;

// Our standard input, as far as it has been read, for a second program to read it again.
typedef struct {
  Text text;
  bool is_whole;
} KeptInput;

typedef struct {
  Channel channel;  // As the child left it.
  Text output, errors;
  int status;
  bool was_killed;  // By a signal, ours or not.
  Limit limit;      // The one that it was stopped at, and that limit in seconds or bytes.
  int64_t allowed;
  FileContents trace;  // Empty if the child could not write it.
  FILE *results;       // If they were asked for. The caller closes it.
} WatchedRun;

// `input` is NULL unless our standard input is to be kept.
bool watched_run(Arena *arena, const ProgramOptions *options, const Compiled *compiled,
                 ChildRequest request, KeptInput *input, Progress *progress, WatchedRun *run,
                 Error *error);
