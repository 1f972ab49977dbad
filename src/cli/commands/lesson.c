#include <stdio.h>

#include "base/text.h"
#include "cli/arguments.h"
#include "cli/foreground.h"
#include "cli/terminal.h"
#include "cli/window.h"
#include "lesson/course.h"
#include "lesson/view.h"

static bool check(Arena *arena, const Lesson *lesson, Backend backend, Error *error) {
  bool sound = view_check_lesson(lesson, backend, foreground_begin("checking"), error);
  foreground_end();
  for (int i = 0; i < lesson->notices.count; i++) terminal_message("%s", lesson->notices.items[i]);
  if (sound)
    printf("%s: %s, %s and %s, with no mistakes\n", lesson->title,
           text_count(arena, lesson->pages.count, "page"),
           text_count(arena, lesson_question_count(lesson), "question"),
           text_count(arena, lesson->cards.count, "card"));
  return sound;
}

static bool refuse_figure_flags(const Invocation *invocation, Error *error) {
  for (int i = 0; i < invocation->flags.count; i++) {
    const char *name = invocation->flags.items[i].name;
    if (figure_option_find(name) || text_equal(name, "step"))
      return error_set(error, ERROR_INPUT,
                       "--%s does not apply to a lesson: each page sets its own", name);
  }
  return true;
}

static bool open_lesson(Invocation *invocation, Error *error) {
  if (!refuse_figure_flags(invocation, error)) return false;
  Arena *arena = invocation->arena;
  AppStart start = {.screen = "lessons", .lesson = invocation->operands.items[0]};
  const char *backend = arguments_flag(invocation, "backend");
  if (backend && !run_options_set(arena, &start.runs[0], "backend", backend, error)) return false;
  const Lesson *lesson = course_open(arena, start.lesson, error);
  if (!lesson || !arguments_integer(invocation, "page", 1, lesson->pages.count, &start.page, error))
    return false;
  if (arguments_flag(invocation, "check"))
    return check(arena, lesson, start.runs[0].backend, error);
  return window_open(invocation, start, error);
}

static const OptionInfo FLAGS[] = {
    {"page", "K", "The page to open, from 1 (default: where you left off)"},
    {"check", NULL, "No window: run every page, and report the first mistake"},
    {"backend", "auto|cuda|cpu", "Where kernels run; auto takes the GPU if there is one"},
    {0},
};

const Command COMMAND_LESSON = {
    .name = "lesson",
    .operands = "NAME|FILE.md",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Open the window on a lesson of the course, or on one of your own",
    .example = "blelloch",
    .flags = FLAGS,
    .groups = {&WINDOW_FLAGS},
    .run = open_lesson,
};
