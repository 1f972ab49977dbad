// Writes a deck in the format that the path's ending names. Every file is written under a temporary
// name and they are renamed together at the end, so a failure or a cancellation leaves nothing
// behind and spares an earlier export.
#pragma once

#include "base/progress.h"
#include "export/deck.h"

typedef struct {
  ARRAY(const char *) files;  // The paths written.
  const char *summary;        // "out/scan-00.png to out/scan-07.png (8 files)"
  const char *notice;         // About frames left from an earlier export, or NULL.
} ExportResult;

// One of the files that this export would replace, or NULL. It draws nothing.
const char *export_existing_file(Arena *arena, const Deck *deck, const ExportOptions *options);

// Safe on any thread. For Ctrl-C, call progress_cancel in the handler and let this return.
bool export_deck(Arena *arena, const Deck *deck, const ExportOptions *options, Progress *progress,
                 ExportResult *result, Error *error);
