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
} KernelScreen;

void kernel_screen_destroy(KernelScreen *screen);
// Puts the last file's path in the field. It is not checked until the user says so.
void kernel_screen_offer_last_path(KernelScreen *screen);
// These run the file's code.
void kernel_screen_open(KernelScreen *screen, const CheckOptions *options);
// With the flags of a comment "// upsweep check FILE FLAGS" in it, if there is one.
void kernel_screen_open_path(KernelScreen *screen, Ui *ui, const char *path);
// A copy of a sample, made only if there is none yet.
void kernel_screen_open_sample(KernelScreen *screen, Ui *ui, const char *name);
void kernel_screen_close_file(KernelScreen *screen);
// Checks again, for `control`, once the options have changed.
void kernel_screen_check(KernelScreen *screen, const char *control);
// Checks again if the file has been saved, and takes up a failure.
void kernel_screen_update(KernelScreen *screen, Ui *ui);
// Of the figure on show, or NULL.
const CheckReport *kernel_screen_report(const KernelScreen *screen);

// The screen's parts.
void welcome_build(Ui *ui, Rect area, KernelScreen *screen);
// These take what they need from the top of `area`.
void settings_build_options(Ui *ui, Rect *area, KernelScreen *screen);
void settings_build_heading(Ui *ui, Rect *area, KernelScreen *screen);
void verdict_build(Ui *ui, Rect area, KernelScreen *screen);
