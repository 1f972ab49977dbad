// The state of the Exercises screen: the list, and the exercise that is being written.
#pragma once

#include "app/editor/workbench.h"
#include "app/screen.h"
#include "exercise/judge.h"
#include "lesson/course.h"

typedef struct {
  const Exercise *exercise;
  const Lesson *lesson;  // That offers it, or NULL.
  int hints_shown;
  bool is_started;  // Its file is no longer the starter.
} ExerciseEntry;

typedef struct {
  Arena *arena;
  const char *program;  // As CheckOptions has it.
  ARRAY(ExerciseEntry) entries;
  int chosen;  // In the list.
  float list_scroll;

  ExerciseEntry *open;  // One of `entries`, or `own`; NULL in the list.
  ExerciseEntry own;    // From a user's file.
  bool came_from_lesson;
  Workbench bench;
  Job *answers;  // Runs the reference once, for every judgement.
  bool awaits_answers, lacks_compiler;
  bool is_passing;  // The last judgement.
  bool hides_task;
  float task_scroll;  // INFINITY for the end.
} ExercisesScreen;

// Whether a Markdown file is an exercise, and not a lesson.
bool exercises_is_file(const char *path);
bool exercises_read_list(ExercisesScreen *screen, Error *error);
// These run the solution as it stands.
bool exercises_open(ExercisesScreen *screen, ExerciseEntry *entry, Error *error);
bool exercises_open_named(ExercisesScreen *screen, const char *name_or_path, Error *error);
void exercises_show_list(ExercisesScreen *screen);
void exercises_update(ExercisesScreen *screen, Ui *ui);
void exercises_take_failure(ExercisesScreen *screen);
// Of the figure on show, or NULL.
const Judgement *exercises_judgement(const ExercisesScreen *screen);
// What its work file and its record of passing are called.
const char *exercises_key(Arena *arena, const Exercise *exercise);
// The first from `from` on, going round, that has not been passed; -1 if all have.
int exercises_next_to_do(const ExercisesScreen *screen, int from);

// The two views, and the task.
void exercise_list_build(Ui *ui, Rect area, ExercisesScreen *screen);
ScreenWishes exercise_page_build(Ui *ui, Rect area, ExercisesScreen *screen);
// From the top of `area`, and no more than `tallest`.
void exercise_task_build(Ui *ui, Rect *area, float tallest, ExercisesScreen *screen);
