// One export under way, as the writers of the formats see it. A writer begins files and fills them;
// export.c then names them all or discards them all.
#pragma once

#include "base/file.h"
#include "base/progress.h"
#include "export/deck.h"

typedef struct {
  Arena *arena;
  const Deck *deck;
  const ExportOptions *options;
  Progress *progress;
  Error *error;
  const char *title;
  const char *stem, *ending;  // Of the path: "out/scan" and ".png".
  int first, count;           // The deck's frames that were asked for. Writers count from `first`.
  int width, height;          // In pixels.
  ARRAY(PendingFile *) files;
} Job;

Frame job_frame(const Job *job, Arena *arena, int index, float fraction);
int job_step(const Job *job, int index);
// Reports progress. False, with the error set, once the export has been cancelled.
bool job_advance(Job *job, double done, double total);
PendingFile *job_begin_file(Job *job, const char *path);  // NULL on failure.
bool job_put(PendingFile *file, const char *text, Error *error);
// The error for a write that failed with `cause`, an errno.
bool job_cannot_write(Error *error, const PendingFile *file, int cause);

// The page of a PDF or PPTX, in points: 7.5 inches on its short side, like a PowerPoint slide.
Point job_page_size(const Job *job);

bool png_export(Job *job);
bool svg_export(Job *job);
bool pdf_export(Job *job);
bool pptx_export(Job *job);
bool html_export(Job *job);
bool mp4_export(Job *job);
bool gif_export(Job *job);
