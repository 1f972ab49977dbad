#include "export/export.h"

#include <string.h>

#include "base/integers.h"
#include "base/platform/filesystem.h"
#include "base/text.h"
#include "base/utf8.h"
#include "export/series.h"

static bool (*const WRITERS[EXPORT_FORMAT_COUNT])(ExportJob *job) = {
    [EXPORT_PNG] = png_export,   [EXPORT_SVG] = svg_export,   [EXPORT_PDF] = pdf_export,
    [EXPORT_PPTX] = pptx_export, [EXPORT_HTML] = html_export, [EXPORT_MP4] = mp4_export,
    [EXPORT_GIF] = gif_export};

static bool choose_frames(ExportJob *job) {
  const ExportOptions *options = job->options;
  if (job->deck->count < 1) return error_set(job->error, ERROR_INPUT, "there is nothing to export");
  int lowest = job->deck->first_step, highest = lowest + job->deck->count - 1;
  int first = options->has_steps ? options->first_step : lowest;
  int last = options->has_steps && options->last_step >= 0 ? options->last_step : highest;
  if (first < lowest || last > highest || first > last)
    return error_set(job->error, ERROR_INPUT,
                     "--steps asks for step %d, but the steps are %d to %d",
                     first < lowest ? first : int_max(first, last), lowest, highest);
  job->first = first - lowest;
  job->count = last - first + 1;
  return true;
}

// Every file is whole before the first is renamed, since a write can still fail when it is closed.
static bool commit_files(ExportJob *job) {
  for (int i = 0; i < job->files.count; i++)
    if (!file_finish(job->files.items[i], job->error)) return false;
  if (!export_job_advance(job, 1, 1)) return false;
  for (int i = 0; i < job->files.count; i++)
    if (!file_commit(job->files.items[i], job->error)) return false;
  return true;
}

static const char *summary_of(Arena *arena, const ExportResult *result, bool is_series) {
  const char **files = result->files.items;
  int count = result->files.count;
  if (is_series && count > 2)
    return arena_printf(arena, "%s to %s (%d files)", files[0], files[count - 1], count);
  return text_series(arena, files, count);
}

static bool plan_job(ExportJob *job, ExportFormat *format) {
  const ExportOptions *options = job->options;
  if (!export_options_check(options, format, job->error)) return false;
  size_t stem_length = strlen(options->path) - strlen(EXPORT_FORMAT_NAMES[*format]) - 1;
  job->title = utf8_repaired(job->arena, options->title ? options->title : job->deck->title);
  job->stem = arena_strndup(job->arena, options->path, stem_length);
  job->ending = options->path + stem_length;
  export_options_size(options, &job->width, &job->height);
  return choose_frames(job);
}

static bool is_series(ExportFormat format) {
  return format == EXPORT_PNG || format == EXPORT_SVG;
}

const char *export_existing_file(Arena *arena, const Deck *deck, const ExportOptions *options) {
  ExportJob job = {.arena = arena, .deck = deck, .options = options, .error = &(Error){0}};
  ExportFormat format;
  if (!plan_job(&job, &format)) return NULL;
  for (int i = 0; i < (is_series(format) ? job.count : 1); i++) {
    const char *path = is_series(format) ? series_path(&job, i) : options->path;
    if (path_kind(path) == PATH_FILE) return path;
  }
  const char *companion = export_job_companion(&job);
  return companion && path_kind(companion) == PATH_FILE ? companion : NULL;
}

bool export_deck(Arena *arena, const Deck *deck, const ExportOptions *options, Progress *progress,
                 ExportResult *result, Error *error) {
  *result = (ExportResult){0};
  ExportJob job = {
      .arena = arena, .deck = deck, .options = options, .progress = progress, .error = error};
  ExportFormat format;
  if (!plan_job(&job, &format) || !WRITERS[format](&job) || !commit_files(&job)) {
    for (int i = 0; i < job.files.count; i++) file_discard(job.files.items[i]);
    return false;
  }
  for (int i = 0; i < job.files.count; i++)
    ARRAY_PUSH(arena, result->files, job.files.items[i]->path);
  result->summary = summary_of(arena, result, is_series(format));
  result->notice = is_series(format) ? series_stale_notice(&job) : NULL;
  return true;
}
