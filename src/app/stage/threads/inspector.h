// Where the user is among a run's threads: the block that is loaded, and the place in it.
#pragma once

#include "analysis/analysis.h"
#include "analysis/threads/block_view.h"
#include "base/platform/job.h"
#include "options/figure.h"

// Where to begin once a block is loaded, if not at the chosen line.
typedef struct {
  int line, interval, thread;  // The write of a cell of the figure; line 0 for none.
  bool is_finding;
} Opening;

typedef struct Inspector {
  Arena *arena;  // That it lies in.
  bool is_open;
  ThreadChoice choice;  // Its line and pass follow the cursor.
  ThreadChoice told;    // The figure's options as they were last seen or set.
  Opening opening;
  char names[sizeof((FigureOptions){0}.variables)];

  Job *job;
  const Trace *trace;           // That has the record; NULL until a job has found one.
  const BlockHistory *history;  // NULL while it loads, or if `error` says why there is none.
  Error error;
  bool wants_more;  // A run that watched this block would keep more of it.

  ThreadCursor cursor;
  Arena *view_arena;
  const BlockView *view;
  int finding;          // The last that was gone to, from 1.
  int pinned_thread;    // Plus one.
  double next_step_at;  // While it plays; else 0.
  int first_thread, first_row, code_row;
  int scrolled_array, first_cell;  // As in a ThreadPanel.
  float table_height;              // The most that it has needed.
  bool is_asked;                   // The place was chosen, and is not only left from the last run.
  bool has_moved;                  // The table and the code have yet to follow.
} Inspector;

Inspector *inspector_new(void);
void inspector_free(Inspector *inspector);  // Accepts NULL.
// Lets go of the run, before that is freed. The place is kept for the next. Accepts NULL.
void inspector_forget(Inspector *inspector);
void inspector_choose(Inspector *inspector, ThreadChoice choice, Opening opening);
// At the thread that made this write of the figure; or at the start, for -1.
void inspector_choose_write(Inspector *inspector, const Analysis *analysis, int write);
// Starts loading and collects what was loaded. Returns why the chosen line was not found, or NULL.
const char *inspector_update(Inspector *inspector, const Trace *run, Arena *arena);
void inspector_moved(Inspector *inspector);  // Call it after changing the cursor.
// Of the record, from 0. It may be in another block. False if the log does not reach it.
bool inspector_go_to_finding(Inspector *inspector, int index);
