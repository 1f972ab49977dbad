#include <stdio.h>

#include "base/file.h"
#include "base/text.h"
#include "cli/arguments.h"
#include "cli/foreground.h"
#include "cli/terminal.h"
#include "cli/window.h"
#include "lesson/course.h"
#include "lesson/view.h"
#include "paint/fonts.h"

static bool check(Arena *arena, const Lesson *lesson, Backend backend, Error *error) {
  bool sound = view_check_lesson(lesson, backend, foreground_begin("checking"), error);
  foreground_end();
  for (int i = 0; i < lesson->notices.count; i++) terminal_message("%s", lesson->notices.items[i]);
  // Measuring it finds the characters that no font has.
  FileContents source;
  if (!lesson->built_in && file_read(arena, lesson->path, INT32_MAX / 2, &source, &(Error){0}))
    fonts_measure(source.bytes, FONT_REGULAR, 1);
  if (sound)
    printf("%s: %s, %s and %s, with no mistakes\n", lesson->title,
           text_count(arena, lesson->pages.count, "page"),
           text_count(arena, lesson_question_count(lesson), "question"),
           text_count(arena, lesson->cards.count, "card"));
  return sound;
}

static bool open_lesson(Invocation *invocation, Error *error) {
  Arena *arena = invocation->arena;
  AppStart start = {.screen = "lessons", .lesson = invocation->words.operands.items[0]};
  if (!words_apply(arena, &invocation->words, OPTIONS(&start.runs[0]), error)) return false;
  const Lesson *lesson = course_open(arena, start.lesson, error);
  if (!lesson || !arguments_integer(invocation, "page", 1, lesson->pages.count, &start.page, error))
    return false;
  if (arguments_flag(invocation, "check"))
    return check(arena, lesson, start.runs[0].backend, error);
  return window_open(invocation, start, error);
}

const Command COMMAND_LESSON = {
    .name = "lesson",
    .operands = "NAME|FILE.md",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Open the window on a lesson of the course, or on one of your own",
    .example = "blelloch",
    .places = IN_LESSON,
    .run = open_lesson,
};
