#include "app/stage/runs.h"

#include <string.h>

#include "base/text.h"
#include "input/numbers.h"
#include "options/steps.h"
#include "program/smallest.h"
#include "trace/saved_run.h"
#include "trace/source.h"

typedef struct {
  RunSet runs;  // First, so that the job's data is a RunSet.
  MakeRun make;
} RunWork;

static bool run_catalog(Arena *arena, RunSet *runs, Progress *progress, Trace **traces,
                        Error *error) {
  const RunRequest *request = &runs->request;
  RunOptions shared = request_options(request), sides[MAX_SIDES] = {shared};
  runs->side_count = request->side_count;
  if (runs->side_count > 1 &&
      !catalog_match(arena, &shared, request->algorithms, runs->side_count, sides, error))
    return false;
  for (int side = 0; side < runs->side_count; side++) {
    RunResult result;
    if (!catalog_run(arena, &sides[side], progress, &result, error)) return false;
    traces[side] = result.trace;
    if (result.notice) runs->notice = result.notice;
  }
  if (runs->side_count == 1) runs->smaller = smaller_find(&sides[0], traces[0], progress);
  if (shared.backend != BACKEND_CPU) runs->gpu = device_gpu();
  return true;
}

static bool run_program(Arena *arena, RunSet *runs, int side, Progress *progress, Trace **trace,
                        Error *error) {
  ProgramOptions options = request_program(&runs->request, side);
  if (runs->request.side_count == 1) options.watch.kind = WATCH_DRAWN;
  if (program_run(arena, &options, progress, trace, error)) {
    if (runs->request.side_count == 1)
      runs->size_names = smallest_names(arena, *trace, options.arguments);
    return true;
  }
  runs->program_failed = true;
  runs->refused = *trace;
  return false;
}

// An algorithm that is given no numbers takes the program's, if it can.
static bool run_beside_program(Arena *arena, RunSet *runs, int side, Progress *progress,
                               Trace **traces, Error *error) {
  RunOptions options = request_options(&runs->request);
  options.algorithm = runs->request.algorithms[side]->name;
  options.drop_barrier = 0;
  RunOptions borrowing = options;
  const Trace *rival = traces[request_first_program(&runs->request)];
  const char *numbers = rival ? numbers_text(arena, &rival->input) : "";
  borrowing.input = (NumbersSource){numbers, strlen(numbers), NULL};
  bool borrows = rival && !options.input.text && !run_options_generate(&options) && *numbers &&
                 rival->program->is_drawn_whole;
  RunResult result;
  if (!(borrows && catalog_run(arena, &borrowing, progress, &result, &(Error){0})) &&
      !catalog_run(arena, &options, progress, &result, error))
    return false;
  traces[side] = result.trace;
  runs->notice = result.notice;
  return true;
}

static bool run_programs(Arena *arena, RunSet *runs, Progress *progress, Trace **traces,
                         Error *error) {
  const RunRequest *request = &runs->request;
  runs->side_count = request->side_count;
  for (int side = 0; side < runs->side_count; side++)
    if (request_is_program(request, side) &&
        !run_program(arena, runs, side, progress, &traces[side], error))
      return false;
  for (int side = 0; side < runs->side_count; side++)
    if (!request_is_program(request, side) &&
        !run_beside_program(arena, runs, side, progress, traces, error))
      return false;
  return true;
}

// A comparison's request learns its sides, so that closing it leaves the same algorithms.
static bool open_saved(Arena *arena, RunSet *runs, Error *error) {
  RunRequest *request = &runs->request;
  SavedRuns saved;
  const SavedBytes *held = request->recording;
  if (request->saved_path ? !saved_runs_read(arena, request->saved_path, &saved, error)
                          : !saved_runs_decode(arena, held->contents, held->name, &saved, error))
    return false;
  runs->side_count = saved.count;
  for (int side = 0; side < saved.count; side++)
    runs->analyses[side] = analysis_of(arena, saved.traces[side]);
  if (saved.count == 1 || request->side_count < 2) return true;
  request->side_count = saved.count;
  for (int side = 0; side < saved.count; side++) {
    const Algorithm *algorithm = catalog_find(saved.traces[side]->run.algorithm, &(Error){0});
    request->algorithms[side] = algorithm ? algorithm : request->algorithms[0];
    request->programs[side] = (ProgramOptions){0};
  }
  return true;
}

static bool make_traces(Arena *arena, RunWork *work, Progress *progress, Trace **traces,
                        Error *error) {
  RunRequest *request = &work->runs.request;
  work->runs.side_count = 1;
  const char *column = request->options.column;
  ReadingChoices reading = request->options.reading;
  if (request->numbers_path && !request_set(arena, request, "file", request->numbers_path, error))
    return false;
  request->options.column = column;
  request->options.reading = reading;
  if (work->make) return work->make(arena, work->runs.made, progress, &work->runs, error);
  if (request->saved_path || request->recording) return open_saved(arena, &work->runs, error);
  if (request_program_count(request))
    return run_programs(arena, &work->runs, progress, traces, error);
  return run_catalog(arena, &work->runs, progress, traces, error);
}

static bool run_and_analyse(Arena *arena, void *data, Progress *progress, Error *error) {
  RunWork *work = data;
  RunSet *runs = &work->runs;
  Trace *traces[MAX_SIDES] = {0};
  bool made = make_traces(arena, work, progress, traces, error);
  if (runs->request.options.column || (!made && text_equal(error->option, "column")))
    runs->columns = columns_of(arena, runs->request.options.input);
  if (!made) return false;
  runs->input_text = runs->with_text = "";
  for (int side = 0; side < MAX_SIDES && (traces[side] || runs->analyses[side]); side++) {
    if (progress_cancelled(progress)) return error_cancelled(error);
    if (traces[side]) runs->analyses[side] = analysis_of(arena, traces[side]);
    const Trace *trace = runs->analyses[side]->trace;
    if (runs->analyses[side]->steps.count == 0 && trace->program) {
      runs->program_failed = true;
      runs->refused = trace;
      return error_set(error, ERROR_INPUT, "%s left nothing to draw%s%s", trace->run.title,
                       trace->program->faults.count ? ". " : "",
                       trace->program->faults.count ? trace->program->faults.items[0].message : "");
    }
    if (runs->analyses[side]->steps.count == 0)
      return error_set(error, ERROR_INPUT, "this run was only counted, so it has no steps to show");
    if (trace_is_whole_program(trace)) continue;
    if (!*runs->input_text) runs->input_text = numbers_text(arena, &trace->input);
    if (trace->with.count) runs->with_text = numbers_text(arena, &trace->with);
  }
  if (runs->side_count > 1)
    runs->comparison = comparison_new(arena, runs->analyses, runs->side_count);
  return true;
}

bool runs_make(Arena *arena, const RunRequest *request, Progress *progress, RunSet *runs,
               Error *error) {
  RunWork work = {.runs.request = *request};
  bool made = run_and_analyse(arena, &work, progress, error);
  *runs = work.runs;
  return made;
}

Job *runs_start_with(Arena *arena, const RunRequest *request, MakeRun make, void *data) {
  RunWork *work = ARENA_NEW(arena, RunWork);
  *work = (RunWork){.runs.request = request_copy(arena, request), .runs.made = data, .make = make};
  return job_start(arena, run_and_analyse, work);
}

Job *runs_start(const RunRequest *request) {
  return runs_start_with(arena_new(), request, NULL, NULL);
}

int runs_frame_count(const RunSet *runs) {
  return runs->comparison ? runs->comparison->frames.count : runs->analyses[0]->steps.count;
}

int runs_step(const RunSet *runs, int frame, int side) {
  return runs->comparison ? runs->comparison->frames.items[frame].steps[side] : frame;
}

const char *runs_phase(const RunSet *runs, int frame) {
  return runs->comparison ? comparison_phase(runs->comparison, frame)
                          : runs->analyses[0]->steps.items[frame].phase;
}

const char *runs_caption(Arena *arena, const RunSet *runs, const FigureOptions *figure, int frame) {
  const char *own = steps_caption(figure->captions, frame);
  if (own) return own;
  return runs->comparison ? comparison_caption(arena, runs->comparison, frame)
                          : figure_caption(arena, runs->analyses[0], figure, frame);
}

const char *runs_position(Arena *arena, const RunSet *runs, int frame) {
  return runs->comparison ? comparison_position(arena, runs->comparison, frame)
                          : arena_printf(arena, "step %d of %d", frame, runs_frame_count(runs) - 1);
}

IntArray runs_barrier_lines(Arena *arena, const RunSet *runs) {
  return source_barrier_lines(arena, runs->analyses[0]->trace->sources.items[0].text);
}
