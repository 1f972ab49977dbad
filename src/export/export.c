#include "export/export.h"

#include <string.h>

#include "base/platform/filesystem.h"
#include "base/text.h"
#include "base/utf8.h"
#include "export/seal.h"
#include "export/series.h"
#include "options/steps.h"

static bool choose_frames(ExportJob *job) {
  const ExportOptions *options = job->options;
  if (job->deck->count < 1) return error_set(job->error, ERROR_INPUT, "there is nothing to export");
  int lowest = job->deck->first_step, highest = lowest + job->deck->count - 1;
  IntArray steps;
  if (!steps_choose(job->arena, options->steps, lowest, highest, &steps, job->error)) return false;
  const bool *passing = options->skips_folded ? job->deck->passing : NULL;
  IntArray frames = {0}, pieces = {0};
  for (int i = 0; i < steps.count; i++) {
    int step = steps.items[i];
    bool ends_range = i + 1 == steps.count || steps.items[i + 1] != step + 1;
    if (passing && passing[step - lowest] && !ends_range) continue;
    int count = job->deck->piece_count ? job->deck->piece_count(job->deck, step - lowest) : 1;
    for (int piece = 0; piece < count; piece++) {
      ARRAY_PUSH(job->arena, frames, step - lowest);
      ARRAY_PUSH(job->arena, pieces, piece);
    }
  }
  job->frames = frames.items;
  job->pieces = pieces.items;
  job->count = frames.count;
  return true;
}

// Every file is whole before the first is renamed, since a write can still fail when it is closed.
static bool commit_files(ExportJob *job) {
  if (!export_job_advance(job, 1, 1)) return false;
  for (int i = 0; i < job->files.count; i++) {
    PendingFile *file = job->files.items[i];
    bool is_named = text_equal(file->path, job->options->path);
    if (!file_finish(file, job->error) || (!is_named && !seal_file(file, job->error))) return false;
  }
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

static bool plan_job(ExportJob *job) {
  const ExportOptions *options = job->options;
  job->format = export_options_check(options, job->error);
  if (!job->format) return false;
  size_t stem_length = strlen(options->path) - strlen(job->format->ending) - 1;
  job->title = utf8_repaired(job->arena, options->title ? options->title : job->deck->title);
  job->stem = arena_strndup(job->arena, options->path, stem_length);
  job->ending = options->path + stem_length;
  export_options_size(options, &job->width, &job->height);
  return choose_frames(job);
}

static bool is_series(const ExportJob *job) {
  return job->format->abilities & FORMAT_SERIES;
}

const char *export_existing_file(Arena *arena, const Deck *deck, const ExportOptions *options) {
  ExportJob job = {.arena = arena, .deck = deck, .options = options, .error = &(Error){0}};
  if (!plan_job(&job)) return NULL;
  for (int i = 0; i < (is_series(&job) ? job.count : 1); i++) {
    const char *path = is_series(&job) ? series_path(&job, i) : options->path;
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
  if (!plan_job(&job) || !job.format->write(&job) || !commit_files(&job)) {
    for (int i = 0; i < job.files.count; i++) file_discard(job.files.items[i]);
    return false;
  }
  for (int i = 0; i < job.files.count; i++)
    ARRAY_PUSH(arena, result->files, job.files.items[i]->path);
  result->summary = summary_of(arena, result, is_series(&job));
  result->notice = is_series(&job) ? series_stale_notice(&job) : NULL;
  return true;
}
