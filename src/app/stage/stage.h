// A stage is a live figure with everything around it: what was asked for, the worker that runs it,
// the last good result, and where the user is in it. A screen owns one, and builds the whole of it
// (stage/layouts.h) or the parts that it wants (stage/controls.h, view_controls.h, pane.h,
// transport.h, side_panel.h).
#pragma once

#include "app/stage/history.h"
#include "app/stage/pane.h"
#include "app/stage/playback.h"
#include "app/stage/runs.h"
#include "app/stage/sources_watch.h"
#include "app/subject.h"
#include "editor/text_edit.h"

// The control that a program's failure hangs from.
#define STAGE_PROGRAM "program"

// A zeroed one is empty: give it a request with stage_show.
typedef struct {
  // What is asked for.
  Arena *arena;
  RunRequest request;
  FigureOptions figure;  // The view, labels and critical path, for every pane.
  int wanted_frame;      // Where the next run opens; -1 for where the last one was.
  unsigned hidden;       // Of PART_CODE and PART_COUNTERS.
  bool hides_outcome;    // A program's verdict and output would answer a question.
  // It offers only the input, its size, the operator and options that are set. Its algorithm and
  // its view are the author's choice.
  bool is_in_lesson;
  // Told of each new run before anything draws it; may be NULL.
  void (*on_run)(void *owner);
  Job *(*start)(void *owner, const RunRequest *request);  // In place of runs_start; may be NULL.
  void *owner;

  // Its running.
  Job *running, *shown;
  Job *failed;          // The last to end, if it failed; else NULL.
  bool stale;           // The request has changed since `running` started.
  const RunSet *runs;   // The last good one, or NULL.
  unsigned run_number;  // Never the same for two runs, so it tells when a cache is out of date.
  char changed[24];     // The control that was last changed, by its widget's name.
  char blamed[24];      // The control that `error` hangs from.
  Error error;          // Why the request is not what is shown; ERROR_NONE if it is.
  SourcesWatch watch;

  // Where the user is.
  Playback playback;
  Arena *passing_arena;     // For playback.passing.
  int place, opened_frame;  // The frame that the user last chose, and what the last run made of it.
  Pane panes[MAX_SIDES];
  struct Inspector *inspector;  // See threads/. NULL until it is needed.
  History history;
  const TextEdit *typed_in;  // The field being typed in. All its changes are one step of history.
  TextEdit input, with, arguments;
  const TextEdit *entered;  // The one that Enter has left, until its run has ended.
  int code_scroll, code_step;
  int program_tab;       // Under a program's source: what it printed, or the details of its run.
  float program_scroll;  // Of that.
  // Where the user chose figure.finding. The frame is plus one, and 0 if they did not.
  int finding_side, finding_frame;

  // A cache: the largest numbers that suit both sides, for the layout that hashes to the key.
  uint64_t matched_key;
  float matched_text;
} Stage;

typedef struct {
  int n, rows, cols;  // A ragged table has its average of columns.
} InputSize;

void stage_destroy(Stage *stage);

// Each of these reruns. The last good figure stays until the new one is ready, or if it fails.
void stage_show(Stage *stage, const RunRequest *request, int frame);
// As request_set. A table's rows, columns and range each keep the rest of its shape.
void stage_set(Stage *stage, const char *option, const char *value);
void stage_draw_new_numbers(Stage *stage);
void stage_set_algorithm(Stage *stage, int side, const Algorithm *algorithm);
// The same request again, for a stage whose owner has changed something of its own.
void stage_rerun(Stage *stage, const char *control);
// A side's program with other options, or another program.
void stage_set_program(Stage *stage, int side, const ProgramOptions *program);
// A file of numbers, a saved run or a program. If it cannot be read, a notice says so and nothing
// changes.
void stage_open_file(Stage *stage, const char *path);
// Shows another account of the same runs, such as one that hides an answer. It must outlast its
// use.
void stage_substitute(Stage *stage, const RunSet *runs);
// Stops any run, and goes back to the request that is on show.
void stage_revert(Stage *stage);
// Goes back to the request before that, at the step where it was left. False if there was none.
bool stage_undo(Stage *stage);

// Starts and collects runs, and lets time pass. The shell calls it for the stage on show.
void stage_update(Stage *stage, Ui *ui);
void stage_toggle_fold(Stage *stage, int side, const Fold *fold);
// The error that belongs to a control, or NULL.
const Error *stage_error_at(const Stage *stage, const char *control);
// Whether the request has failed, and no later one is under way.
bool stage_has_failed(const Stage *stage);
// What was asked for or, failing that, what is on show.
InputSize stage_input_size(const Stage *stage);
// The name of the widget that picks a side's algorithm.
const char *stage_picker_name(int side);
// False when nothing has run yet.
bool stage_subject(const Stage *stage, Arena *arena, Subject *subject);
// The command that opens the window on what is on show, where there is one.
bool stage_has_command(const Stage *stage);
const char *stage_command(const Stage *stage, Arena *arena);
