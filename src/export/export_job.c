#include "export/export_job.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#include "export/markup.h"
#include "figure/paragraph.h"

// The slide, smaller and in a frame, with its notes in a column beside it.
static void set_beside_notes(Scene *scene, const char *notes) {
  // Of the scene's width.
  static const float SLIDE_SHARE = 0.64F, MARGIN = 0.025F, TEXT_SIZE = 0.017F, SHRINK = 0.94F;
  float margin = MARGIN * scene->width;
  Rect slide = {margin, (1 - SLIDE_SHARE) * scene->height / 2, SLIDE_SHARE * scene->width,
                SLIDE_SHARE * scene->height};
  Color ink = markup_ink_on(scene->background);
  scene_transform(scene, 0, SLIDE_SHARE, (Point){slide.x, slide.y});
  scene_rect(scene, slide, 0, NO_COLOR,
             stroke_solid(color_mix(ink, scene->background, 0.6F), margin / 30));
  Rect column = {rect_right(slide) + margin, 0, scene->width - rect_right(slide) - 2 * margin, 0};
  TextStyle style = text_style(FONT_REGULAR, TEXT_SIZE * scene->width / SHRINK, ink, ALIGN_LEFT);
  do {
    style.size *= SHRINK;
    column.height = paragraph_height(scene->measure, notes, style.font, style.size, column.width);
  } while (column.height > scene->height - 2 * margin);
  column.y = fminf(slide.y, (scene->height - column.height) / 2);
  paragraph_draw(scene, column, notes, style);
}

Frame export_job_frame(const ExportJob *job, Arena *arena, int index, float fraction) {
  const Deck *deck = job->deck;
  int piece = job->pieces[index];
  Frame frame = piece ? deck->piece(deck, arena, job->frames[index], piece, fraction)
                      : deck->frame(deck, arena, job->frames[index], fraction);
  if (!frame.notes) frame.notes = "";
  if (job->options->notes && !job->options->beamer && !(job->format->abilities & FORMAT_NOTES))
    set_beside_notes(frame.scene, frame.notes);
  if (job->options->transparent) frame.scene->background = NO_COLOR;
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
