// The Export dialog: a preview, the choices, the command that does the same, and a worker that
// writes. It stays open until that worker has stopped, as the worker reads the subject.
#pragma once

#include "app/dialogs/export_form.h"
#include "base/platform/job.h"

// A zeroed one is closed.
typedef struct {
  bool open;
  bool closing;  // As soon as the job has stopped.
  Arena *arena;  // For the subject's strings.
  Subject subject;
  ExportForm form;
  int frame;  // In the preview.
  Job *job;
  Error failure;                    // Of the last export, until a choice changes.
  uint64_t failed_key, copied_key;  // Hashes of the commands that failed and that was copied.

  // A cache: the deck for the options that hash to `deck_key`.
  Arena *deck_arena;
  uint64_t deck_key;
  Deck deck;
  Error deck_error;
} ExportDialog;

// With `saving`, it opens on the saved run, which the subject must offer.
void export_dialog_open(ExportDialog *dialog, const Subject *subject, bool saving);
void export_dialog_destroy(ExportDialog *dialog);
void export_dialog_build(ExportDialog *dialog, Ui *ui);
