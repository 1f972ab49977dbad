// The built-in lessons, lessons/NN-NAME.md in the order of their numbers, and finding any lesson.
#pragma once

#include "lesson/lesson.h"

typedef ARRAY(const Lesson *) Course;

bool course_read(Arena *arena, Course *course, Error *error);
// A lesson's place in the course, or -1 for a user's own.
int course_index(const Course *course, const Lesson *lesson);

typedef struct {
  const char *name;  // Under which it is recorded as passed.
  const char *title;
} PageExercise;

// `written` is as in the lesson, where a file is named from the lesson's own folder.
PageExercise course_exercise(Arena *arena, const char *written);
// What opens it: a built-in one's name, or a path. One that came in a pack is first written to the
// cache. NULL on failure.
const char *course_exercise_item(Arena *arena, const Lesson *lesson, const char *written,
                                 Error *error);
// Whether `name` is to be taken for a file: it ends in .md or .lesson, or has a slash.
bool course_names_file(const char *name);
// A built-in lesson by its name or number, or a file. NULL on failure.
const Lesson *course_open(Arena *arena, const char *name, Error *error);

// Writes the lesson with its pictures, saved runs and exercises as one file, whose name ends in
// .lesson.
bool course_pack(Arena *arena, const Lesson *lesson, const char *path, Error *error);
// Reads such a file's contents. NULL on failure.
Lesson *course_unpack(Arena *arena, const char *path, FileContents file, Error *error);
