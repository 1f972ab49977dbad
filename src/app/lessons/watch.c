#include "app/lessons/watch.h"

#include "lesson/course.h"
#include "lesson/view.h"

// Editors save by renaming as often as by writing, and looking at the path catches both.
static const double LOOK_EVERY = 0.3;

typedef struct {
  const char *path;
  Backend backend;
  const Lesson *lesson;
} FileReading;

static bool read_and_run(Arena *arena, void *data, Progress *progress, Error *error) {
  FileReading *reading = data;
  reading->lesson = course_open(arena, reading->path, error);
  return reading->lesson && view_check_lesson(reading->lesson, reading->backend, progress, error);
}

const Lesson *watch_lesson(const Job *job) {
  return ((const FileReading *)job_data(job))->lesson;
}

void watch_stop(Watch *watch) {
  job_free(watch->reading);
  arena_free(watch->arena);
  *watch = (Watch){0};
}

static bool has_changed(Watch *watch) {
  struct stat now = {0}, before = watch->seen;
  if (stat(watch->path, &now) != 0) now = (struct stat){0};
  watch->seen = now;
  return now.st_ino != before.st_ino || now.st_size != before.st_size ||
         now.st_mtim.tv_sec != before.st_mtim.tv_sec ||
         now.st_mtim.tv_nsec != before.st_mtim.tv_nsec;
}

static void start_reading(Watch *watch) {
  Arena *arena = arena_new();
  FileReading *reading = ARENA_NEW(arena, FileReading);
  *reading = (FileReading){.path = arena_strdup(arena, watch->path), .backend = watch->backend};
  job_free(watch->reading);
  watch->reading = job_start(arena, read_and_run, reading);
}

void watch_start(Watch *watch, const char *path, Backend backend, bool is_open) {
  Arena *arena = arena_new();
  Watch started = {arena, arena_strdup(arena, path), backend, .is_known = is_open};
  watch_stop(watch);
  *watch = started;
  has_changed(watch);
  start_reading(watch);
}

Job *watch_update(Watch *watch, Ui *ui) {
  if (!watch->path) return NULL;
  if (ui->now >= watch->next_look) {
    watch->next_look = ui->now + LOOK_EVERY;
    if (has_changed(watch)) {
      watch->is_known = false;
      start_reading(watch);
    }
  }
  ui_wake_in(ui, watch->next_look - ui->now);
  Job *job = watch->reading;
  if (!job || !job_done(job)) return NULL;
  watch->reading = NULL;
  watch->mistake = job_error(job) ? *job_error(job) : (Error){0};
  if (!watch->mistake.kind && !watch->is_known) return job;
  job_free(job);
  return NULL;
}
