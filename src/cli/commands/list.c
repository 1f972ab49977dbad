#include <string.h>

#include "base/integers.h"
#include "base/text.h"
#include "catalog/catalog.h"
#include "cli/arguments.h"
#include "cli/json.h"
#include "cli/terminal.h"
#include "exercise/exercise.h"
#include "lesson/course.h"

typedef ARRAY(const Exercise *) Exercises;

static void print_json(const Course *course, Exercises exercises) {
  JsonWriter writer = {.stream = stdout};
  json_writer_begin_array(&writer, "algorithms");
  for (int i = 0; i < catalog_count(); i++) {
    const Algorithm *algorithm = catalog_at(i);
    json_writer_item(&writer, json_pack("{ss ss si ss ss}", "name", algorithm->name, "family",
                                        algorithm->family, "max_n", algorithm->max_n, "title",
                                        algorithm->title, "summary", algorithm->summary));
  }
  json_writer_end_array(&writer);
  json_writer_begin_array(&writer, "lessons");
  for (int i = 0; i < course->count; i++) {
    const Lesson *lesson = course->items[i];
    json_writer_item(
        &writer, json_pack("{ss ss si si}", "name", lesson->name, "title", lesson->title, "number",
                           lesson->number, "pages", lesson->pages.count));
  }
  json_writer_end_array(&writer);
  json_writer_begin_array(&writer, "exercises");
  for (int i = 0; i < exercises.count; i++)
    json_writer_item(&writer, json_pack("{ss ss}", "name", exercises.items[i]->name, "title",
                                        exercises.items[i]->title));
  json_writer_end_array(&writer);
  json_writer_end(&writer);
}

static void print_algorithms(Arena *arena) {
  int width = 0;
  for (int i = 0; i < catalog_count(); i++)
    width = int_max(width, (int)strlen(catalog_at(i)->name));
  for (int i = 0; i < catalog_count(); i++) {
    const Algorithm *algorithm = catalog_at(i);
    if (!i || !text_equal(algorithm->family, catalog_at(i - 1)->family)) {
      printf("%s", i ? "\n" : "");
      terminal_print_padded(STYLE_STRONG, algorithm->family, width + 4);
      terminal_print(STYLE_FAINT, "max n\n");
    }
    int indent =
        printf("  %-*s  %5s  ", width, algorithm->name, text_grouped(arena, algorithm->max_n));
    terminal_print_wrapped(algorithm->summary, indent);
  }
}

static void print_lessons(const Course *course) {
  int width = 0;
  for (int i = 0; i < course->count; i++)
    width = int_max(width, (int)strlen(course->items[i]->name));
  terminal_print(STYLE_STRONG, "\nlessons\n");
  for (int i = 0; i < course->count; i++) {
    const Lesson *lesson = course->items[i];
    int indent = printf("  %2d  %-*s  ", lesson->number, width, lesson->name);
    terminal_print_wrapped(lesson->title, indent);
  }
}

static void print_exercises(Exercises exercises) {
  int width = 0;
  for (int i = 0; i < exercises.count; i++)
    width = int_max(width, (int)strlen(exercises.items[i]->name));
  terminal_print(STYLE_STRONG, "\nexercises\n");
  for (int i = 0; i < exercises.count; i++) {
    int indent = printf("  %-*s  ", width, exercises.items[i]->name);
    terminal_print_wrapped(exercises.items[i]->title, indent);
  }
}

static bool read_exercises(Arena *arena, Exercises *exercises, Error *error) {
  NameArray names = exercise_names(arena);
  for (int i = 0; i < names.count; i++) {
    const Exercise *exercise = exercise_open(arena, names.items[i], error);
    if (!exercise) return false;
    ARRAY_PUSH(arena, *exercises, exercise);
  }
  return true;
}

static bool list(Invocation *invocation, Error *error) {
  Course course;
  Exercises exercises = {0};
  if (!course_read(invocation->arena, &course, error) ||
      !read_exercises(invocation->arena, &exercises, error))
    return false;
  if (arguments_flag(invocation, "json")) {
    print_json(&course, exercises);
    return true;
  }
  print_algorithms(invocation->arena);
  print_lessons(&course);
  print_exercises(exercises);
  return true;
}

const Command COMMAND_LIST = {
    .name = "list",
    .summary = "List the algorithms, the lessons and the exercises",
    .places = IN_LIST,
    .run = list,
};
