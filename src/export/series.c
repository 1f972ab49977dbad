// A few threads take the frames in order. Files are begun under the lock, so they stay in order
// too.
#include "export/series.h"

#include <string.h>

#include "base/integers.h"
#include "base/platform/filesystem.h"
#include "base/platform/thread.h"
#include "base/text.h"

enum { MOST_THREADS = 4 };  // Each holds an image, of 130 MB at 8K.

typedef struct {
  ExportJob *job;
  SeriesWriter write;
  Mutex lock;  // Over the job's arena, files and error, and the fields below.
  int finished;
  bool failed;
} Series;

// Wide enough for the deck's last step, so that names sort and do not depend on --steps. A step's
// further pieces follow it as 03b, 03c and so on.
const char *series_path(const ExportJob *job, int index) {
  const Deck *deck = job->deck;
  if (deck->still && deck->count == 1) return job->options->path;
  int digits = int_max(2, snprintf(NULL, 0, "%d", deck->first_step + deck->count - 1));
  char letter[] = {(char)(job->pieces[index] ? 'a' + job->pieces[index] : 0), 0};
  return arena_printf(job->arena, "%s-%0*d%s%s", job->stem, digits, export_job_step(job, index),
                      letter, job->ending);
}

// NULL when there is no more to do.
static PendingFile *take_frame(Series *series, int *index) {
  ExportJob *job = series->job;
  PendingFile *file = NULL;
  mutex_lock(&series->lock);
  *index = job->files.count;
  if (!series->failed && *index < job->count) {
    if (export_job_advance(job, series->finished, job->count))
      file = export_job_begin_file(job, series_path(job, *index));
    series->failed = !file;
  }
  mutex_unlock(&series->lock);
  return file;
}

static void finish_frame(Series *series, const Error *failure) {
  mutex_lock(&series->lock);
  series->finished++;
  if (failure && !series->failed) *series->job->error = *failure;
  if (failure) series->failed = true;
  mutex_unlock(&series->lock);
}

static void *write_frames(void *data) {
  Series *series = data;
  Arena *arena = arena_new();
  int index;
  for (PendingFile *file; (file = take_frame(series, &index)); arena_clear(arena)) {
    Error error;
    const Scene *scene = export_job_frame(series->job, arena, index, 1).scene;
    bool written =
        series->write(series->job, arena, scene, file, &error) && file_finish(file, &error);
    finish_frame(series, written ? NULL : &error);
  }
  arena_free(arena);
  return NULL;
}

bool series_export(ExportJob *job, SeriesWriter write) {
  Series series = {.job = job, .write = write, .lock = MUTEX_INITIALIZER};
  int wanted = int_min(int_min(job->count, MOST_THREADS), thread_processors());
  Thread others[MOST_THREADS];
  for (int i = 1; i < wanted; i++) thread_start(&others[i], write_frames, &series);
  write_frames(&series);
  for (int i = 1; i < wanted; i++) thread_join(&others[i]);
  return !series.failed;
}

static bool is_stale(const ExportJob *job, const char *name) {
  const char *stem = file_base_name(job->stem);
  if (!text_starts_with(name, stem) || name[strlen(stem)] != '-') return false;
  const char *number = name + strlen(stem) + 1;
  size_t digits = strspn(number, "0123456789");
  const char *ending = number + digits;
  if (*ending >= 'b' && *ending <= 'z') ending++;
  if (digits < 2 || !text_equal(ending, job->ending)) return false;
  for (int i = 0; i < job->files.count; i++)
    if (text_equal(name, file_base_name(job->files.items[i]->path))) return false;
  return true;
}

const char *series_stale_notice(const ExportJob *job) {
  Arena *arena = job->arena;
  const char *folder = file_folder(arena, job->stem);
  NameArray names = folder_list(arena, *folder ? folder : ".");
  const char *lowest = NULL, *highest = NULL;
  int count = 0;
  for (int i = 0; i < names.count; i++) {
    if (!is_stale(job, names.items[i])) continue;
    const char *path = arena_printf(arena, "%s%s", folder, names.items[i]);
    if (!lowest || strcmp(path, lowest) < 0) lowest = path;
    if (!highest || strcmp(path, highest) > 0) highest = path;
    count++;
  }
  if (count == 0) return NULL;
  if (count == 1) return arena_printf(arena, "%s is left from an earlier export", lowest);
  return arena_printf(arena, "%d frames are left from an earlier export, from %s to %s", count,
                      lowest, highest);
}
