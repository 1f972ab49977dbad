// The state of the Your kernel screen: a user's file, how it is checked, and the last good check.
//
// The stage holds the run's options and the figure. The file is read here, on each save, so that a
// check and a complaint about it are always of the same text.
#pragma once

#include "app/file_watch.h"
#include "app/stage/stage.h"
#include "check/check.h"

// A zeroed one has no file.
typedef struct {
  Backend backend;      // From the command line.
  const char *program;  // As CheckOptions has it.

  Arena *arena;
  CheckOptions options;  // But for its `run`, which is the stage's.
  FileWatch watch;
  Arena *text_arena;  // Holds options.text and the functions.
  CheckFunctions functions;
  bool wants_gpu;  // For the next check.
  Error failure;   // Why the file as it now is has no figure; ERROR_NONE if it has.

  Stage stage;
  int code_scroll;  // Of the file that failed.
  TextEdit path;
  Error path_error;
  bool wants_to_browse;  // The user has just asked for the Open dialog.
} Desk;

void desk_destroy(Desk *desk);
// Puts the last file's path in the field. It is not checked until the user says so.
void desk_offer_last_path(Desk *desk);
// These run the file's code.
void desk_open(Desk *desk, const CheckOptions *options);
// With the flags of a comment "// upsweep check FILE FLAGS" in it, if there is one.
void desk_open_path(Desk *desk, Ui *ui, const char *path);
// A copy of a sample, made only if there is none yet.
void desk_open_sample(Desk *desk, Ui *ui, const char *name);
void desk_close_file(Desk *desk);
// Checks again, for `control`, once the options have changed.
void desk_check(Desk *desk, const char *control);
// Checks again if the file has been saved, and takes up a failure.
void desk_update(Desk *desk, Ui *ui);
// Of the figure on show, or NULL.
const CheckReport *desk_report(const Desk *desk);

// The screen's parts.
void welcome_build(Ui *ui, Rect area, Desk *desk);
// These take what they need from the top of `area`.
void settings_build_options(Ui *ui, Rect *area, Desk *desk);
void settings_build_heading(Ui *ui, Rect *area, Desk *desk);
void verdict_build(Ui *ui, Rect area, Desk *desk);
