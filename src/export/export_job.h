// One export under way, as the writers of the formats see it. A writer begins files and fills them;
// export.c then names them all or discards them all.
#pragma once

#include "base/file.h"
#include "base/progress.h"
#include "export/deck.h"

typedef struct ExportJob {
  Arena *arena;
  const Deck *deck;
  const ExportOptions *options;
  const ExportFormat *format;
  Progress *progress;
  Error *error;
  const char *title;
  const char *stem, *ending;  // Of the path: "out/scan" and ".png".
  int *frames, count;         // The deck's frames that were asked for. Writers count along these.
  int *pieces;                // Beside each: which piece of it this is, for one that is repeated.
  int width, height;          // In pixels.
  ARRAY(PendingFile *) files;
} ExportJob;

Frame export_job_frame(const ExportJob *job, Arena *arena, int index, float fraction);
int export_job_step(const ExportJob *job, int index);
// The path of a worksheet's key or of a Beamer frame; NULL if there is neither.
const char *export_job_companion(const ExportJob *job);
// Reports progress. False, with the error set, once the export has been cancelled.
bool export_job_advance(ExportJob *job, double done, double total);
PendingFile *export_job_begin_file(ExportJob *job, const char *path);  // NULL on failure.
bool export_job_put(PendingFile *file, const char *text, Error *error);
// The error for a write that failed with `cause`, an errno.
bool export_job_cannot_write(Error *error, const PendingFile *file, int cause);

// The page of a PDF or PPTX, in points: 7.5 inches on its short side, like a PowerPoint slide.
Point export_job_page_size(const ExportJob *job);

bool png_export(ExportJob *job);
bool svg_export(ExportJob *job);
bool pdf_export(ExportJob *job);
bool pptx_export(ExportJob *job);
bool html_export(ExportJob *job);
bool mp4_export(ExportJob *job);
bool gif_export(ExportJob *job);
