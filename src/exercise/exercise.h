// An exercise as read from its Markdown. Reading compiles and runs nothing; judge.h does that.
// docs/writing-exercises.md has the format.
#pragma once

#include "base/platform/filesystem.h"
#include "exercise/limit.h"
#include "exercise/setup.h"
#include "lesson/prose.h"

enum { EXERCISE_MOST_BYTES = 1 << 20 };

typedef struct {
  const char *text;
  int line;  // Of its first line, in the exercise's file.
} ExerciseCode;

typedef struct {
  const char *name;  // "vector-add"; for a user's exercise, its file's stem.
  const char *path;  // For messages.
  bool is_built_in;
  const char *title;
  Prose task;          // It has no values to fill in, and nor have the hints.
  ARRAY(Prose) hints;  // From the gentlest.
  ExerciseCode starter, reference;
  Setup setup;
  LimitArray limits;
} Exercise;

// In the order in which they are best taken.
NameArray exercise_names(Arena *arena);
// A built-in one by its name, or else a file. NULL on failure.
Exercise *exercise_open(Arena *arena, const char *name_or_path, Error *error);
Exercise *exercise_parse(Arena *arena, const char *path, const char *text, size_t size,
                         Error *error);
// What a solution is held to, as a list that follows the task: its launches and its limits.
Prose exercise_terms(Arena *arena, const Exercise *exercise);
