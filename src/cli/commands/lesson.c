#include <limits.h>
#include <stdio.h>

#include "base/text.h"
#include "cli/arguments.h"
#include "cli/foreground.h"
#include "cli/named_lesson.h"
#include "cli/running.h"
#include "cli/terminal.h"
#include "cli/window.h"
#include "exercise/exercise.h"
#include "lesson/course.h"
#include "lesson/view.h"
#include "paint/fonts.h"

static bool read_exercises(Arena *arena, const Lesson *lesson, Error *error) {
  for (int i = 0; i < lesson->pages.count; i++) {
    const Page *page = &lesson->pages.items[i];
    if (!page->exercise) continue;
    const char *item = course_exercise_item(arena, lesson, page->exercise, error);
    if (!item || !exercise_open(arena, item, error))
      return error_prefix(error, "%s:%d", lesson->path, page->exercise_line);
  }
  return true;
}

static bool check(Arena *arena, const Lesson *lesson, Backend backend, Error *error) {
  if (!read_exercises(arena, lesson, error)) return false;
  bool sound = view_check_lesson(lesson, backend, foreground_begin("checking"), error);
  foreground_end();
  // Measuring it finds the characters that no font has.
  if (!lesson->built_in) fonts_measure(lesson->source.bytes, FONT_REGULAR, 1);
  if (sound)
    printf(
        "%s: %s, %s and %s, with %s\n", lesson->title,
        text_count(arena, lesson->pages.count, "page"),
        text_count(arena, lesson_question_count(lesson), "question"),
        text_count(arena, lesson->cards.count, "card"),
        lesson->notices.count ? text_count(arena, lesson->notices.count, "notice") : "no mistakes");
  return sound;
}

static bool pack(Arena *arena, const Lesson *lesson, const char *path, Error *error) {
  for (int i = 0; i < lesson->pages.count; i++) {
    const Page *page = &lesson->pages.items[i];
    if (page->exercise && course_names_file(page->exercise))
      terminal_message("%s:%d: the exercise %s is packed whole, so students can read its reference",
                       lesson->path, page->exercise_line, page->exercise);
  }
  if (!course_pack(arena, lesson, path, error)) return false;
  terminal_message("wrote %s, with %s beside the text", path,
                   text_count(arena, lesson->attachments.files.count, "file"));
  return true;
}

// The first flag that says how a page's figure is run, or NULL.
static const char *run_flag(const Words *words) {
  for (int i = 0; i < words->settings.count; i++) {
    const char *name = words->settings.items[i].name;
    if (option_of(OF_RUN, name) && !text_equal(name, "backend")) return name;
  }
  return NULL;
}

static bool check_options(Arena *arena, const Exhibit *exhibit, const RunOptions *options,
                          Error *error) {
  RunOptions sides[MAX_SIDES];
  if (!catalog_match(arena, options, exhibit->algorithms, exhibit->algorithm_count, sides, error))
    return false;
  for (int side = 0; side < exhibit->algorithm_count; side++)
    if (!catalog_accepts(arena, &sides[side], error)) return false;
  return true;
}

static bool read_figure_flags(Invocation *invocation, const Lesson *lesson, AppStart *start,
                              Error *error) {
  const char *name = run_flag(&invocation->words);
  start->varies_page = name != NULL;
  if (!name && !arguments_flag(invocation, name = "step")) return true;
  const char *flag = option_flag(invocation->arena, name);
  if (!arguments_exclude(invocation, name, "check", error) ||
      !arguments_exclude(invocation, name, "pack", error))
    return false;
  if (!start->page)
    return error_set(error, ERROR_INPUT, "%s is for one page's figure, so it needs --page", flag);
  const Exhibit *exhibit = &lesson->pages.items[start->page - 1].exhibit;
  if (!exhibit_has_steps(exhibit))
    return error_set(error, ERROR_INPUT, "%s does not apply: page %d shows no run", flag,
                     start->page);
  if (start->varies_page && !exhibit_takes_run_options(exhibit))
    return error_set(error, ERROR_INPUT, "%s does not apply: page %d shows a recorded run", flag,
                     start->page);
  int step = -1;
  if (!arguments_integer(invocation, "step", 0, INT_MAX - 1, &step, error)) return false;
  start->page_step = step + 1;
  return !start->varies_page || check_options(invocation->arena, exhibit, &start->runs[0], error);
}

static bool open_lesson(Invocation *invocation, Error *error) {
  Arena *arena = invocation->arena;
  AppStart start = {.screen = "lessons", .lesson = invocation->words.operands.items[0]};
  if (!running_options(invocation, NULL, &start.runs[0], error)) return false;
  Backend backend = start.runs[0].backend;
  const Lesson *lesson = named_lesson_open(invocation, start.lesson, backend, error);
  if (!lesson ||
      !arguments_integer(invocation, "page", 1, lesson->pages.count, &start.page, error) ||
      !read_figure_flags(invocation, lesson, &start, error))
    return false;
  const char *pack_path = arguments_flag(invocation, "pack");
  if (!pack_path && !arguments_flag(invocation, "check"))
    return window_open(invocation, start, error);
  return check(arena, lesson, backend, error) &&
         (!pack_path || pack(arena, lesson, pack_path, error));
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
