#include "base/file.h"
#include "base/integers.h"
#include "cli/arguments.h"
#include "cli/foreground.h"
#include "cli/judging.h"
#include "cli/terminal.h"
#include "marking/reports.h"

enum { MOST_POINTS = 10000, WIDEST_NAME = 36 };

typedef struct {
  const ReportFormat *format;
  const char *path;
} Report;

typedef ARRAY(Report) Reports;

// Before any marking, so that a mistyped path does not waste it.
static bool plan_reports(const Invocation *invocation, Reports *reports, Error *error) {
  Arena *arena = invocation->arena;
  for (int i = 0; i < invocation->words.settings.count; i++) {
    Setting setting = invocation->words.settings.items[i];
    if (!text_equal(setting.name, "o")) continue;
    Report report = {report_format_of(setting.value, error), setting.value};
    if (!report.format) return false;
    PendingFile trial;
    if (!file_begin(arena, report.path, &trial, error)) return false;
    file_discard(&trial);
    ARRAY_PUSH(arena, *reports, report);
  }
  return true;
}

static bool write_reports(Arena *arena, Reports reports, const Marks *marks, Error *error) {
  for (int i = 0; i < reports.count; i++) {
    Text text = {.arena = arena};
    reports.items[i].format->write(&text, marks);
    if (!file_write(reports.items[i].path, text.bytes, (size_t)text.length, error)) return false;
    printf("Wrote %s\n", reports.items[i].path);
  }
  return true;
}

static void print_marks(Arena *arena, const Marks *marks) {
  int width = 0;
  for (int i = 0; i < marks->rows.count; i++)
    width =
        int_clamp(terminal_width_of(marks->rows.items[i].submission->student), width, WIDEST_NAME);
  for (const MarkRow *row = marks->rows.items; row < marks->rows.items + marks->rows.count; row++) {
    terminal_print_padded(STYLE_PLAIN, row->submission->student, width);
    terminal_print(row->has_passed       ? STYLE_GOOD
                   : row->needs_a_person ? STYLE_UNSURE
                                         : STYLE_BAD,
                   "  %5g  ", row->score);
    printf("%s\n", row->headline);
  }
  terminal_print(STYLE_STRONG, "\n%s\n", marking_summary(arena, marks));
}

static bool mark(Invocation *invocation, Error *error) {
#ifdef _WIN32
  return error_set(error, ERROR_MACHINE, "marking is not available on Windows; use Linux or WSL");
#endif
  Arena *arena = invocation->arena;
  const char *folder = invocation->words.operands.items[1];
  const Exercise *exercise = exercise_open(arena, invocation->words.operands.items[0], error);
  MarkingOptions options = {.points = USUAL_POINTS,
                            .is_unconfined = arguments_flag(invocation, "unconfined") != NULL};
  Reports reports = {0};
  Roster roster;
  if (!exercise || !judging_read_flags(invocation, &options.runner, &options.seed, error) ||
      !arguments_integer(invocation, "points", 1, MOST_POINTS, &options.points, error) ||
      !roster_read(arena, exercise, folder, arguments_flag(invocation, "single") != NULL, &roster,
                   error) ||
      !plan_reports(invocation, &reports, error))
    return false;
  for (int i = 0; i < reports.count; i++) options.draws |= reports.items[i].format->draws;
  for (int i = 0; i < roster.skipped.count; i++)
    terminal_message("%s is not CUDA, so it gets no row", roster.skipped.items[i]);

  Marks marks;
  const char *label =
      arena_printf(arena, "marking %s", text_count(arena, roster.submissions.count, "submission"));
  bool is_marked = marking_run(arena, exercise, folder, &roster, &options, foreground_begin(label),
                               &marks, error);
  foreground_end();
  if (!is_marked) return false;
  print_marks(arena, &marks);
  return write_reports(arena, reports, &marks, error);
}

const Command COMMAND_MARK = {
    .name = "mark",
    .operands = "NAME|FILE.md FOLDER",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Mark a class's solutions to an exercise",
    .example = "block-scan submissions -o marks.csv",
    .places = IN_MARK,
    .run = mark,
};
