// One run is under way at most. A change cancels it, and the next starts when it has stopped, so
// fast typing cannot pile up threads.
#include "app/stage/stage.h"

#include <assert.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "app/stage/findings.h"
#include "app/stage/threads/inspector.h"
#include "app/stage/wording.h"
#include "app/ui/overlays.h"
#include "base/integers.h"
#include "base/text.h"
#include "catalog/schedules.h"
#include "figure/folding.h"
#include "trace/saved_run.h"

void stage_destroy(Stage *stage) {
  inspector_free(stage->inspector);
  job_free(stage->running);
  job_free(stage->failed);
  job_free(stage->shown);
  for (int side = 0; side < MAX_SIDES; side++) pane_reset(&stage->panes[side]);
  history_destroy(&stage->history);
  text_edit_destroy(&stage->input);
  text_edit_destroy(&stage->with);
  text_edit_destroy(&stage->arguments);
  sources_watch_destroy(&stage->watch);
  arena_free(stage->arena);
  arena_free(stage->passing_arena);
  *stage = (Stage){0};
}

// In a new arena each time, so that memory does not grow with use.
static void keep_request(Stage *stage, const RunRequest *request) {
  Arena *earlier = stage->arena;
  stage->arena = arena_new();
  stage->request = request_copy(stage->arena, request);
  arena_free(earlier);
}

static void ask_again(Stage *stage, const RunRequest *request, const char *control, int frame) {
  keep_request(stage, request);
  snprintf(stage->changed, sizeof stage->changed, "%s", control);
  // A change of option does not undo the wish of a request that has not been shown yet.
  if (frame >= 0 || !(stage->stale || stage->running)) stage->wanted_frame = frame;
  stage->stale = true;
  if (stage->running) job_cancel(stage->running);
}

static void ask(Stage *stage, const RunRequest *request, const char *control, int frame) {
  if (stage->runs && !stage->typed_in)
    history_push(&stage->history, &stage->runs->request, stage->playback.frame, stage->run_number);
  ask_again(stage, request, control, frame);
}

// An error in the numbers hangs from their field, and need not name it, nor a place on its first
// line, which is underlined.
static const char *complaint_of(Stage *stage, const char *control, const Error *error) {
  Arena *arena = stage->arena;
  if (!text_is_among(error->option, "input with column") || text_equal(control, "file") ||
      (text_equal(error->option, "column") && stage->request.options.input.path))
    return error->message;
  const char *words = error->line > 1 ? arena_printf(arena, "line %d, column %d: %s", error->line,
                                                     error->column, error_cause(error))
                                      : error_cause(error);
  // The title is still the last algorithm's, so the message says whose complaint this is.
  for (int side = 0; side < stage->request.side_count && stage->runs; side++)
    if (text_equal(control, stage_picker_name(side)))
      return arena_printf(arena, "%s needs other numbers: %s",
                          stage->request.algorithms[side]->title, words);
  return words;
}

static void blame(Stage *stage, const char *control, const Error *error) {
  const char *complaint = wording_without_flags(stage->arena, complaint_of(stage, control, error));
  // A fault that is still there stays with the control that caused it.
  if (!stage->error.kind || !text_equal(stage->error.message, complaint))
    snprintf(stage->blamed, sizeof stage->blamed, "%s", control);
  if (text_is_among(error->option, text_equal(control, "file") ? "column" : "column input with"))
    snprintf(stage->blamed, sizeof stage->blamed, "%s", error->option);
  stage->error = *error;
  stage->error.cause = 0;
  snprintf(stage->error.message, sizeof stage->error.message, "%s", complaint);
}

const char *stage_picker_name(int side) {
  static const char *const NAMES[MAX_SIDES] = {"algorithm", "second algorithm", "third algorithm",
                                               "fourth algorithm"};
  return NAMES[side];
}

void stage_show(Stage *stage, const RunRequest *request, int frame) {
  ask(stage, request, stage_picker_name(0), frame);
}

InputSize stage_input_size(const Stage *stage) {
  const RunOptions *options = &stage->request.options;
  InputSize size = {options->n, options->rows, options->cols};
  if (!stage->runs) return size;
  const Trace *trace = stage->runs->analyses[0]->trace;
  if (!size.n) size.n = trace->run.n;
  if (!size.rows) size.rows = trace->input.rows;
  if (!size.cols && trace->input.rows)
    size.cols = int_divide_up(trace->input.count, trace->input.rows);
  return size;
}

// The request, with generated data of the present size in place of its input.
static RunRequest generating(const Stage *stage) {
  RunRequest request = stage->request;
  RunOptions *options = &request.options;
  InputSize size = stage_input_size(stage);
  bool has_shape = request_has_shape(&request);
  options->input = options->with = (NumbersSource){0};
  options->column = request.numbers_path = NULL;
  options->reading = (ReadingChoices){0};
  options->n = has_shape ? 0 : size.n;
  if (has_shape) options->rows = size.rows;
  if (has_shape) options->cols = size.cols;
  return request;
}

void stage_set(Stage *stage, const char *option, const char *value) {
  static const char *const OF_SHAPE[] = {"rows", "cols", "range"};
  bool reshapes = text_find_name(option, OF_SHAPE, COUNT_OF(OF_SHAPE)) >= 0;
  RunRequest request = reshapes ? generating(stage) : stage->request;
  Error error = {0};
  if (request_set(stage->arena, &request, option, value, &error))
    ask(stage, &request, option, -1);
  else
    blame(stage, option, &error);
}

void stage_draw_new_numbers(Stage *stage) {
  RunRequest request = generating(stage);
  request.options.seed = (request.options.has_seed ? request.options.seed : 1) + 1;
  request.options.has_seed = true;
  ask(stage, &request, request_has_shape(&request) ? "rows" : "n", -1);
}

void stage_set_algorithm(Stage *stage, int side, const Algorithm *algorithm) {
  RunRequest request = stage->request;
  request_set_algorithm(&request, side, algorithm);
  ask(stage, &request, stage_picker_name(side), 0);
}

void stage_rerun(Stage *stage, const char *control) {
  ask_again(stage, &stage->request, control, -1);
}

void stage_set_program(Stage *stage, int side, const ProgramOptions *program) {
  RunRequest request = stage->request;
  request.programs[side] = *program;
  ask(stage, &request, STAGE_PROGRAM, -1);
}

void stage_open_file(Stage *stage, const char *path) {
  RunRequest request = stage->request;
  bool is_saved_run = saved_run_is_at(path);
  if (!is_saved_run && program_is_source(path)) {
    request_set_program(stage->arena, &request, 0, path);
    ask(stage, &request, stage_picker_name(0), 0);
    return;
  }
  // Numbers are for an algorithm.
  if (!is_saved_run && request_program_count(&request) == request.side_count)
    memset(request.programs, 0, sizeof request.programs);
  request.saved_path = is_saved_run ? path : NULL;
  request.numbers_path = is_saved_run ? NULL : path;
  if (!is_saved_run) {
    request.options.column = NULL;
    request.options.reading = (ReadingChoices){0};
  }
  ask(stage, &request, "file", is_saved_run ? 0 : -1);
}

void stage_revert(Stage *stage) {
  if (stage->running) job_cancel(stage->running);
  if (stage->runs) keep_request(stage, &stage->runs->request);
  stage->stale = false;
  stage->error.kind = ERROR_NONE;
}

bool stage_undo(Stage *stage) {
  History *history = &stage->history;
  // A change that came to nothing left an entry for the run that is still on show.
  bool at_rest = !stage->stale && !stage->running && !stage->error.kind && !stage->typed_in;
  if (at_rest && history->count && history_last(history)->run_number == stage->run_number)
    history_drop_last(history);
  const HistoryEntry *last = history_last(history);
  if (!last) return false;
  ask_again(stage, &last->request, stage_picker_name(0), last->frame);
  history_drop_last(history);
  return true;
}

void stage_substitute(Stage *stage, const RunSet *runs) {
  static unsigned runs_shown;
  for (int side = 0; side < MAX_SIDES; side++) {
    pane_reset(&stage->panes[side]);
    stage->panes[side].figure.zoom = stage->figure.zoom;
  }
  inspector_forget(stage->inspector);
  stage->runs = runs;
  stage->playback.passing = NULL;
  stage->run_number = ++runs_shown;
}

static void adopt(Stage *stage, Job *job) {
  assert(!job_error(job) && job != stage->shown);
  Playback *playback = &stage->playback;
  // The short runs on the way to a retyped input must not lose the user's place.
  if (playback->frame != stage->opened_frame)
    stage->place =
        playback->frame > 0 && playback->frame == playback->count - 1 ? INT_MAX : playback->frame;
  if (stage->wanted_frame >= 0) stage->place = stage->wanted_frame;
  bool opens = stage->wanted_frame == 0, was_saved = text_equal(stage->changed, STAGE_PROGRAM);
  Pane earlier = stage->panes[0];
  // The lists are of steps, which mean other things in another run.
  if (stage->runs && !stage->is_in_lesson && runs_frame_count(job_data(job)) != playback->count)
    folding_forget_steps(&stage->figure);
  // The user's captions are true of the first run alone.
  if (stage->runs) stage->figure.captions = (NameArray){0};
  stage_substitute(stage, job_data(job));
  if (was_saved && !opens) pane_keep_view(&stage->panes[0], &earlier);
  job_free(stage->shown);
  stage->shown = job;
  playback->withheld = 0;
  stage->error.kind = ERROR_NONE;
  stage->code_scroll = 0;
  if (stage->finding_frame) stage->figure.finding = stage->finding_frame = stage->finding_side = 0;
  playback->count = runs_frame_count(stage->runs);
  playback_jump(playback, stage->place);
  stage->opened_frame = playback->frame;
  const Analysis *first = stage->runs->analyses[0];
  // A lesson's page says by itself where it opens.
  int finding = stage->is_in_lesson ? 0 : stage->figure.finding;
  if (!finding) finding = trace_is_whole_program(first->trace);
  if (opens && finding && finding <= first->findings.count) findings_show(stage, 0, finding);
  if (stage->request.numbers_path || stage->request.saved_path)
    keep_request(stage, &stage->runs->request);
}

// NULL for nothing to say. That a schedule gives a wrong answer, the figure shows by itself.
static const char *notice_of(Arena *arena, const RunSet *runs) {
  if (!runs || !runs->notice) return NULL;
  const Trace *trace = runs->analyses[0]->trace;
  if (trace->run.schedule && text_equal(runs->notice, schedules_outcome(arena, trace, true)))
    return NULL;
  return text_capitalized(arena, wording_without_flags(arena, runs->notice));
}

static void collect(Stage *stage, Ui *ui) {
  Job *job = stage->running;
  const Error *error = job_error(job);
  job_free(stage->failed);
  stage->running = stage->failed = NULL;
  const RunSet *made = job_data(job);
  sources_watch_add(&stage->watch, made);
  if (job_was_cancelled(job)) {
    job_free(job);
  } else if (error && made->program_failed && !text_equal(stage->changed, "drop-barrier")) {
    snprintf(stage->blamed, sizeof stage->blamed, STAGE_PROGRAM);
    stage->error = *error;
    stage->failed = job;
    stage->code_scroll = 0;
  } else if (error) {
    blame(stage, stage->changed, error);
    stage->failed = job;
  } else {
    const char *notice = notice_of(ui->arena, stage->runs);
    if (notice) ui_withdraw_notice(ui, notice);
    adopt(stage, job);
    if (stage->on_run) stage->on_run(stage->owner);
    notice = notice_of(ui->arena, stage->runs);
    if (notice) ui_notify(ui, notice);
    Error stray;
    if (!stage->is_in_lesson &&
        !figure_options_check(stage->runs->analyses, stage->runs->side_count, &stage->figure,
                              &stray)) {
      ui_notify(ui, stray.message);
      stage->figure.captions = (NameArray){0};
      folding_forget_steps(&stage->figure);
    }
  }
}

// A field shows the numbers that were run, unless the user is in it or it holds a mistake.
static void refresh_field(const Stage *stage, const Ui *ui, const char *name, TextEdit *edit,
                          const char *text) {
  if (ui->focus != ui_id(name) && !stage->error.kind && !stage->running) text_edit_set(edit, text);
}

void stage_update(Stage *stage, Ui *ui) {
  if (stage->running && job_done(stage->running)) collect(stage, ui);
  if (stage_error_at(stage, "file")) {
    ui_notify_fault(ui, stage->error.message);
    stage_revert(stage);
  }
  if (sources_watch_changed(&stage->watch, ui) && request_program_count(&stage->request)) {
    // A program that has never been drawn has no place to keep.
    bool is_new = stage->wanted_frame == 0 && stage->error.kind;
    ask_again(stage, &stage->request, STAGE_PROGRAM, is_new ? 0 : -1);
  }
  if (stage->stale && !stage->running) {
    sources_watch_start(&stage->watch, &stage->request);
    stage->running =
        stage->start ? stage->start(stage->owner, &stage->request) : runs_start(&stage->request);
    stage->stale = false;
  }
  if (!stage->runs) return;
  refresh_field(stage, ui, "input", &stage->input, stage->runs->input_text);
  refresh_field(stage, ui, "with", &stage->with, stage->runs->with_text);
  arena_free(stage->passing_arena);
  stage->passing_arena = arena_new();
  stage->playback.passing =
      stage->runs->comparison
          ? NULL
          : figure_passing_steps(stage->passing_arena, stage->runs->analyses[0], &stage->figure);
  ui_wake_in(ui, playback_advance(&stage->playback, ui->now));
}

void stage_toggle_fold(Stage *stage, int side, const Fold *fold) {
  folding_toggle(stage->runs->analyses[side], &stage->figure, fold);
  stage->panes[side].followed_step = 0;
}

const Error *stage_error_at(const Stage *stage, const char *control) {
  return stage->error.kind && text_equal(stage->blamed, control) ? &stage->error : NULL;
}

bool stage_has_failed(const Stage *stage) {
  return stage->error.kind && !stage->stale && !stage->running;
}
