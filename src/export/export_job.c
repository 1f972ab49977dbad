#include "export/export_job.h"

#include <errno.h>
#include <math.h>
#include <string.h>

Frame export_job_frame(const ExportJob *job, Arena *arena, int index, float fraction) {
  Frame frame = job->deck->frame(job->deck, arena, job->frames[index], fraction);
  if (job->options->transparent) frame.scene->background = NO_COLOR;
  if (!frame.notes) frame.notes = "";
  if (!*frame.scene->title) frame.scene->title = job->title;
  return frame;
}

int export_job_step(const ExportJob *job, int index) {
  return job->deck->first_step + job->frames[index];
}

const char *export_job_companion(const ExportJob *job) {
  if (job->options->beamer) return arena_printf(job->arena, "%s.tex", job->stem);
  return job->options->worksheet ? arena_printf(job->arena, "%s-key%s", job->stem, job->ending)
                                 : NULL;
}

bool export_job_advance(ExportJob *job, double done, double total) {
  progress_report(job->progress, done / total);
  return !progress_cancelled(job->progress) || error_cancelled(job->error);
}

PendingFile *export_job_begin_file(ExportJob *job, const char *path) {
  PendingFile *file = ARENA_NEW(job->arena, PendingFile);
  if (!file_begin(job->arena, path, file, job->error)) return NULL;
  ARRAY_PUSH(job->arena, job->files, file);
  return file;
}

bool export_job_cannot_write(Error *error, const PendingFile *file, int cause) {
  return error_set(error, ERROR_MACHINE, "cannot write %s: %s", file->path, strerror(cause));
}

bool export_job_put(PendingFile *file, const char *text, Error *error) {
  return fputs(text, file->stream) >= 0 || export_job_cannot_write(error, file, errno);
}

Point export_job_page_size(const ExportJob *job) {
  static const double SHORT_SIDE = 540, LONGEST_SIDE = 4032;  // PowerPoint's limit is 56 inches.
  double scale = fmin(SHORT_SIDE / fmin(job->width, job->height),
                      LONGEST_SIDE / fmax(job->width, job->height));
  return (Point){job->width * scale, job->height * scale};
}
