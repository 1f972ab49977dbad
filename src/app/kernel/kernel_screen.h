// The state of the Your code screen: a user's file in the editor, and how it is run. A program is
// run from its main(). A kernel is checked on awkward inputs.
#pragma once

#include "app/editor/workbench.h"
#include "check/check.h"

// A zeroed one has no file.
typedef struct {
  Backend backend;      // From the command line.
  const char *program;  // As CheckOptions has it.

  Workbench bench;
  Arena *arena;
  CheckOptions options;  // But for its `run`, which is the stage's, and its `text`.
  bool runs_main;        // The stage's request is then of the program, and `options` are not used.
  bool wants_gpu;        // For the next check.

  // Of the bench's text.
  Arena *outline_arena;
  CheckFunctions functions;
  bool has_main;

  TextEdit path;
  Error path_error;
  bool wants_to_browse;  // The user has just asked for the Open dialog.
  bool wants_explore;    // The same for the program in Explore.
} KernelScreen;

void kernel_screen_destroy(KernelScreen *screen);
// Puts the last file's path in the field. It is not run until the user says so.
void kernel_screen_offer_last_path(KernelScreen *screen);
// These run the file's code.
bool kernel_screen_open(KernelScreen *screen, const CheckOptions *options, Error *error);
void kernel_screen_open_program(KernelScreen *screen, Ui *ui, const RunRequest *request);
// A file with a comment "// upsweep check FILE FLAGS" is checked with those flags, and any other
// with a main() is run.
bool kernel_screen_open_path(KernelScreen *screen, Ui *ui, const char *path);
// A copy of a sample, made only if there is none yet.
void kernel_screen_open_sample(KernelScreen *screen, Ui *ui, const char *name);
// A new file.
void kernel_screen_open_template(KernelScreen *screen, Ui *ui, const char *name);
void kernel_screen_close_file(KernelScreen *screen);
void kernel_screen_set_runs_main(KernelScreen *screen, bool runs_main);
// Runs it again after a pause in typing or a save elsewhere.
void kernel_screen_update(KernelScreen *screen, Ui *ui);
void kernel_screen_take_failure(KernelScreen *screen);
// Of the figure on show, or NULL.
const CheckReport *kernel_screen_report(const KernelScreen *screen);

// The screen's parts.
void welcome_build(Ui *ui, Rect area, KernelScreen *screen);
// These take what they need from the top of `area`.
void settings_build_options(Ui *ui, Rect *area, KernelScreen *screen);
void settings_build_heading(Ui *ui, Rect *area, KernelScreen *screen);
// And this from its foot: a check's costs, or what a program printed.
void measures_build(Ui *ui, Rect *area, KernelScreen *screen);
