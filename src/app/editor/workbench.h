// An editor beside the live figure of what it holds. Exercises and a user's own files share it. The
// owner gives the stage a `start` that runs `text`, and tells the bench how each run came out.
#pragma once

#include "app/editor/editor_pane.h"
#include "app/stage/stage.h"
#include "app/ui/verdict_card.h"

// How the last run that ended came out. It outlives that run, and any that is cancelled after it.
typedef struct {
  Arena *arena;
  const char *text;  // That was run; NULL before any was.
  VerdictCard verdict;
  CodeMarks marks;  // At the lines of `text`.
  bool is_drawn;    // The stage's figure is of this run, and not of an earlier one.
} Outcome;

// A zeroed one is empty.
typedef struct {
  EditorPane editor;
  Stage stage;
  Arena *text_arena;
  const char *text;  // To run: the editor's, as it was at the last pause.
  Outcome outcome;
  const Job *seen_failure;
  uint64_t followed;  // The step whose lines were last brought into sight.
  float share;        // Of the width that the editor has, once the user has dragged the line; or 0.
} Workbench;

// It closes the last file and empties the stage, unless it fails.
bool workbench_open(Workbench *bench, const char *path, Error *error);
void workbench_close(Workbench *bench);
// Returns whether there is a new `text` to run.
bool workbench_update(Workbench *bench, Ui *ui);
// The stage's failed job, once; otherwise NULL.
const Job *workbench_take_failure(Workbench *bench);

// These copy what they are given. The first goes to the step that shows how the run ended.
void workbench_set_drawn(Workbench *bench, VerdictCard verdict, FindingArray findings);
void workbench_set_undrawn(Workbench *bench, VerdictCard verdict, FindingArray findings);

// The table of threads has code of its own, so while it is open it takes all of `area`. Returns
// whether it did.
bool workbench_build_threads(Ui *ui, Rect area, Workbench *bench);
// Cuts the editor's side from the left of `area`. The line between them can be dragged.
Rect workbench_split(Ui *ui, Rect *area, Workbench *bench);
// With the findings and the figure's step at their lines.
void workbench_build_editor(Ui *ui, Rect area, Workbench *bench);
// From the top of `area`. It turns grey while a later text is being run.
void workbench_build_verdict(Ui *ui, Rect *area, Workbench *bench);
// The figure under `title` and its controls.
void workbench_build_figure(Ui *ui, Rect area, Workbench *bench, const char *title);
