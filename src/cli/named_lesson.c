#include "cli/named_lesson.h"

#include "cli/arguments.h"
#include "cli/foreground.h"
#include "cli/terminal.h"
#include "lesson/course.h"

const Lesson *named_lesson_open(const Invocation *invocation, const char *name, Backend backend,
                                Error *error) {
  Arena *arena = invocation->arena;
  const Lesson *lesson = course_open(arena, name, error);
  if (lesson && arguments_flag(invocation, "compile")) {
    NameArray reports = {0};
    bool compiled = lesson_compile(arena, lesson, &(ProgramOptions){.backend = backend},
                                   foreground_begin("compiling"), &reports, error);
    foreground_end();
    for (int i = 0; i < reports.count; i++) terminal_message("%s", reports.items[i]);
    lesson = !compiled ? NULL : reports.count ? course_open(arena, name, error) : lesson;
  }
  for (int i = 0; lesson && i < lesson->notices.count; i++)
    terminal_message("%s", lesson->notices.items[i]);
  return lesson;
}
