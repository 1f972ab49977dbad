// Who handed in what: each file or folder in a class's folder is one student's submission.
#pragma once

#include "exercise/exercise.h"

typedef struct {
  const char *student;  // The file's stem or the folder's name, as UTF-8.
  const char *root;     // The absolute path of that file or folder.
  bool is_folder;
  const char *file;     // The one to judge, from `root` if that is a folder. NULL with a problem.
  const char *text;     // Its contents.
  const char *problem;  // Why it cannot be marked, as a sentence; or NULL.
} Submission;

typedef struct {
  ARRAY(Submission) submissions;  // By name.
  NameArray skipped;              // Files that are not code.
} Roster;

// With `is_single`, the folder is itself one submission. An empty class is an error.
bool roster_read(Arena *arena, const Exercise *exercise, const char *folder, bool is_single,
                 Roster *roster, Error *error);
