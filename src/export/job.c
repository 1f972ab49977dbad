#include "export/job.h"

#include <errno.h>
#include <math.h>
#include <string.h>

Frame job_frame(const Job *job, Arena *arena, int index, float fraction) {
  Frame frame = job->deck->frame(job->deck, arena, job->first + index, fraction);
  if (job->options->transparent) frame.scene->background = NO_COLOR;
  if (!frame.notes) frame.notes = "";
  if (!*frame.scene->title) frame.scene->title = job->title;
  return frame;
}

int job_step(const Job *job, int index) {
  return job->deck->first_step + job->first + index;
}

bool job_advance(Job *job, double done, double total) {
  progress_report(job->progress, done / total);
  return !progress_cancelled(job->progress) || error_cancelled(job->error);
}

PendingFile *job_begin_file(Job *job, const char *path) {
  PendingFile *file = ARENA_NEW(job->arena, PendingFile);
  if (!file_begin(job->arena, path, file, job->error)) return NULL;
  ARRAY_PUSH(job->arena, job->files, file);
  return file;
}

bool job_cannot_write(Error *error, const PendingFile *file, int cause) {
  return error_set(error, ERROR_MACHINE, "cannot write %s: %s", file->path, strerror(cause));
}

bool job_put(PendingFile *file, const char *text, Error *error) {
  return fputs(text, file->stream) >= 0 || job_cannot_write(error, file, errno);
}

Point job_page_size(const Job *job) {
  static const double SHORT_SIDE = 540, LONGEST_SIDE = 4032;  // PowerPoint's limit is 56 inches.
  double scale = fmin(SHORT_SIDE / fmin(job->width, job->height),
                      LONGEST_SIDE / fmax(job->width, job->height));
  return (Point){job->width * scale, job->height * scale};
}
