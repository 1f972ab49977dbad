#include "app/lessons/watch.h"

#include "lesson/course.h"
#include "lesson/view.h"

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
  file_watch_start(&watch->file, watch->path);
  start_reading(watch);
}

Job *watch_update(Watch *watch, Ui *ui) {
  if (!watch->path) return NULL;
  if (file_watch_changed(&watch->file, ui, watch->path)) {
    watch->is_known = false;
    start_reading(watch);
  }
  Job *job = watch->reading;
  if (!job || !job_done(job)) return NULL;
  watch->reading = NULL;
  watch->mistake = job_error(job) ? *job_error(job) : (Error){0};
  if (!watch->mistake.kind && !watch->is_known) return job;
  job_free(job);
  return NULL;
}
