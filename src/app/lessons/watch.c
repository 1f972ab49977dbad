#include "app/lessons/watch.h"

#include <string.h>

#include "app/ui/buttons.h"
#include "figure/paragraph.h"
#include "lesson/course.h"
#include "lesson/view.h"

typedef struct {
  const char *path;
  Backend backend;
  const ProgramOptions *compiling;  // How to run its programs first, or NULL.
  const Lesson *lesson;
} FileReading;

static bool read_and_run(Arena *arena, void *data, Progress *progress, Error *error) {
  FileReading *reading = data;
  reading->lesson = course_open(arena, reading->path, error);
  if (reading->lesson && reading->compiling) {
    if (!lesson_compile(arena, reading->lesson, reading->compiling, progress, &(NameArray){0},
                        error))
      return false;
    reading->lesson = course_open(arena, reading->path, error);
  }
  return reading->lesson && view_check_lesson(reading->lesson, reading->backend, progress, error);
}

const Lesson *watch_lesson(const Job *job) {
  return ((const FileReading *)job_data(job))->lesson;
}

void watch_stop(Watch *watch) {
  job_free(watch->reading);
  arena_free(watch->arena);
  arena_free(watch->reading_arena);
  *watch = (Watch){0};
}

static void start_reading(Watch *watch, const ProgramOptions *compiling) {
  Arena *arena = arena_new();
  FileReading *reading = ARENA_NEW(arena, FileReading);
  *reading = (FileReading){.path = arena_strdup(arena, watch->path), .backend = watch->backend};
  if (compiling) reading->compiling = arena_copy(arena, compiling, sizeof *compiling);
  watch->is_compiling = compiling;
  job_free(watch->reading);
  watch->reading = job_start(arena, read_and_run, reading);
}

void watch_start(Watch *watch, const char *path, Backend backend, bool is_open) {
  Arena *arena = arena_new();
  Watch started = {arena, arena_strdup(arena, path), backend, .is_known = is_open};
  watch_stop(watch);
  *watch = started;
  file_watch_start(&watch->file, watch->path);
  start_reading(watch, NULL);
}

static void compile(Watch *watch, const char *upsweep) {
  watch->is_known = false;
  start_reading(watch, &(ProgramOptions){.backend = watch->backend, .upsweep = upsweep});
}

static void take_stock(Watch *watch, const Lesson *lesson) {
  arena_free(watch->reading_arena);
  Arena *arena = watch->reading_arena = arena_new();
  memset(&watch->named_files, 0, sizeof watch->named_files);
  for (int i = 0; i < lesson->attachments.paths.count; i++) {
    WatchedFile file = {.path = arena_strdup(arena, lesson->attachments.paths.items[i])};
    file_watch_start(&file.watch, file.path);
    ARRAY_PUSH(arena, watch->named_files, file);
  }
  int more = lesson->notices.count - 1;
  watch->notice =
      more < 0
          ? NULL
          : arena_printf(
                arena, "%s.%s", lesson->notices.items[0],
                more ? arena_printf(arena, " `upsweep lesson --check` lists %d more.", more) : "");
}

// The runs that compiling writes are no reason to start again.
static bool has_changed(Watch *watch, Ui *ui) {
  bool changed = file_watch_changed(&watch->file, ui, watch->path);
  for (int i = 0; i < watch->named_files.count && !watch->is_compiling; i++) {
    WatchedFile *file = &watch->named_files.items[i];
    changed |= file_watch_changed(&file->watch, ui, file->path);
  }
  return changed;
}

Job *watch_update(Watch *watch, Ui *ui) {
  if (!watch->path) return NULL;
  if (has_changed(watch, ui)) {
    watch->is_known = false;
    start_reading(watch, NULL);
  }
  Job *job = watch->reading;
  if (!job || !job_done(job)) return NULL;
  watch->reading = NULL;
  watch->mistake = job_error(job) ? *job_error(job) : (Error){0};
  if (watch->mistake.kind == ERROR_CANCELLED) watch->mistake = (Error){0};
  const Lesson *lesson = watch_lesson(job);
  watch->is_compiling = false;
  watch->has_programs_due = lesson && lesson_pages_to_compile(lesson);
  if (lesson) take_stock(watch, lesson);
  if (!job_error(job) && !watch->is_known) return job;
  job_free(job);
  return NULL;
}

// Returns whether the button was pressed. One with no label is left out.
static bool build_strip(Ui *ui, Rect *area, const char *words, ColorRole role, Button button) {
  enum { PADDING = 9 };
  TextStyle style = text_style(FONT_MEDIUM, TEXT_BODY, ui->theme->text, ALIGN_LEFT);
  float taken = button.label ? ui_button_width(button) + CONTROL_GAP : 0;
  float height = ui_paragraph_size(ui, words, style, area->width - 2 * PAGE_MARGIN - taken).y;
  Rect strip = layout_top(area, fmaxf(height, button.label ? CONTROL_HEIGHT : 0) + 2 * PADDING);
  ui_fill(ui, strip, ui_role(ui, role)->tint);
  Rect row = rect_inset(strip, PAGE_MARGIN, PADDING);
  bool pressed = button.label && ui_button_right(ui, &row, button);
  paragraph_draw(ui->scene, layout_center(row, row.width, height), words, style);
  return pressed;
}

void watch_build_banner(Ui *ui, Rect *area, Watch *watch, bool is_open, const char *upsweep) {
  static const Action COMPILE = {"Run the lesson's own programs", "Shift+C", "Lessons"};
  const Error *mistake = &watch->mistake;
  if (watch->is_compiling) {
    if (build_strip(ui, area, "Compiling and running the lesson's programs…", COLOR_HIGHLIGHT,
                    (Button){.label = "Cancel"}))
      job_cancel(watch->reading);
    return;
  }
  if (watch->has_programs_due &&
      build_strip(ui, area,
                  "A program of this lesson is new or has changed. Running it runs its author's "
                  "code on this "
                  "machine, so do that only if you trust it.",
                  COLOR_HIGHLIGHT, (Button){.label = "Compile and run", .action = &COMPILE}))
    compile(watch, upsweep);
  if (mistake->kind && !text_equal(mistake->option, "compile"))
    build_strip(ui, area,
                arena_printf(ui->arena, "%s. %s", mistake->message,
                             is_open ? "Mend it and save; nothing here changes until then."
                                     : "It will open once it is mended and saved."),
                COLOR_FAULT, (Button){0});
  else if (watch->notice && !watch->has_programs_due &&
           build_strip(ui, area, watch->notice, COLOR_HIGHLIGHT, (Button){.label = "Dismiss"}))
    watch->notice = NULL;
}
