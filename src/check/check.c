// Runs a check from end to end: the file's own main() if it has one, and then the awkward inputs.
#include "check/check.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "catalog/catalog.h"
#include "catalog/schedules.h"
#include "check/readings.h"
#include "check/report.h"
#include "runtime/runtime.h"

enum { MOST_STRIDED_ITEMS = 4, SECONDS_TO_SEE_A_LAUNCH = 5 };

typedef struct {
  Arena *arena;  // The report's.
  CheckOptions options;
  CheckTarget target;
  bool uses_gpu;
  bool is_bare;    // No option says what to call, or with what.
  Trace *program;  // The run of main(), or NULL.
  OwnLaunch own;
} Check;

static bool refuse_unused(Arena *arena, const CheckOptions *options, Error *error) {
  const char *unused = run_options_outside(
      arena, &options->run, TAKES_OP | TAKES_WITH | TAKES_BLOCK | TAKES_ITEMS | TAKES_BINS);
  if (options->run.counts_only) unused = "counts-only";
  if (unused) return error_set(error, ERROR_INPUT, "--%s does not apply to a check", unused);
  return !(options->kernel && options->launcher) ||
         error_set(error, ERROR_INPUT, "give --kernel or --launcher, not both");
}

static bool refuse_misfits(const Check *check, Error *error) {
  const CheckOptions *options = &check->options;
  if (check->target.is_kernel)
    return !options->host_arrays ||
           error_set(error, ERROR_INPUT, "--host-arrays applies only to a launcher");
  return !(options->run.block || options->run.items || options->grid) ||
         error_set(error, ERROR_INPUT,
                   "--block, --grid and --items do not apply to %s, which makes its own launches",
                   check->target.function->name);
}

// A GPU follows no schedule, and would run a barrier that is dropped.
static bool choose_backend(Check *check, Error *error) {
  const RunOptions *run = &check->options.run;
  if (schedules_given(run)) return schedules_choose_backend(run, &(Backend){0}, error);
  bool has_gpu = run->backend != BACKEND_CPU && runtime_find_gpu(error);
  check->uses_gpu = has_gpu && !run->drop_barrier;
  return has_gpu || run->backend != BACKEND_CUDA;
}

static bool is_bare(const CheckOptions *options) {
  const RunOptions *run = &options->run;
  return !(options->kind || options->kernel || options->launcher || options->args ||
           options->grid || options->max_n || options->powers_of_two || options->host_arrays ||
           options->rows_along_x || run->input.text || run->n || run->op || run->block ||
           run->items || run->bins);
}

// A program that cannot be run is left for the check's own compiling to complain of.
static bool run_program(Check *check, Error *error) {
  const CheckOptions *given = &check->options;
  ProgramOptions options = given->build;
  ARRAY_PUSH(check->target.arena, options.paths, given->path);
  options.text = check->target.outline.text;
  options.upsweep = given->program;
  options.backend = check->is_bare && check->uses_gpu ? BACKEND_CUDA : BACKEND_CPU;
  options.drop_barrier = given->run.drop_barrier;
  options.schedule = given->run.schedule;
  options.schedule_seed = given->run.schedule_seed;
  options.processors = given->run.processors;
  options.toy = given->run.toy;
  options.time_limit = check->is_bare ? 0 : SECONDS_TO_SEE_A_LAUNCH;
  if (program_run(check->arena, &options, check->target.progress, &check->program, error))
    return true;
  check->program = NULL;
  if (error->kind == ERROR_INPUT && check->is_bare)
    notes_add(check->target.arena, &check->target.notes, "Its main() could not be run: %s.",
              error->message);
  return error->kind == ERROR_INPUT;
}

static bool mentions(const Check *check, const char *const *words) {
  const char *text = check->target.outline.text;
  for (; *words; words++)
    for (const char *at = text; (at = strstr(at, *words)); at++)
      if (at == text || !isalpha((unsigned char)at[-1])) return true;
  return false;
}

// Without its arguments or files a program stops or crashes before any kernel. Without what a user
// types, it may also go on with sizes that CUDA refuses.
static bool lacks_its_input(const Check *check) {
  static const char *const FILES[] = {"argv[", "fopen", "ifstream", NULL};
  static const char *const TYPING[] = {"scanf", "cin", "stdin", NULL};
  const ProgramRecord *record = check->program->program;
  bool is_refused = record->faults.count && record->faults.items[0].kind == FINDING_API_ERROR;
  if (mentions(check, TYPING)) return is_refused || !record->blocks;
  return mentions(check, FILES) && !is_refused && !record->blocks;
}

// The first is the one that takes the whole input.
static const LaunchReport *first_launch(const Check *check) {
  const char *callee = check->target.callee;
  for (int i = 0;
       check->program && check->target.is_kernel && i < check->program->program->launches.count;
       i++) {
    const LaunchReport *launch = &check->program->program->launches.items[i];
    Arena *arena = check->target.arena;
    if (!launch->is_library &&
        (!callee || text_equal(name_bare(arena, launch->kernel), name_bare(arena, callee))))
      return launch;
  }
  return NULL;
}

static int whole_length(const Buffer *buffer) {
  return (int)fmin((double)(buffer->whole_length ? buffer->whole_length : buffer->length),
                   INT32_MAX);
}

// A grid that was only rounded down does not mean two items a thread.
static int items_for(int length, const LaunchReport *launch) {
  double tiles = (double)length / (double)dim3_count(launch->block),
         blocks = (double)dim3_count(launch->grid), items = ceil(tiles / blocks);
  if (floor(tiles) == blocks && ceil(tiles / items) != blocks) items = 1;
  return (int)fmin(items, (double)MAX_TRACED_N / launch->block.x);
}

static void observe_lengths(CheckTarget *target, const Trace *program, int input_length) {
  target->own_lengths = ARENA_ARRAY(target->arena, int, target->kernel->parameter_count);
  for (int i = 0; i < target->kernel->parameter_count; i++)
    for (int k = 0; k < program->buffers.count; k++) {
      const Buffer *buffer = &program->buffers.items[k];
      if (text_equal(buffer->name, target->kernel->parameters[i].name) &&
          whole_length(buffer) != input_length)
        target->own_lengths[i] = whole_length(buffer);
    }
}

static OwnLaunch observe(Check *check, const LaunchReport *launch) {
  OwnLaunch own = {(int)launch->block.x, 0, launch->line.line, dim3_count(launch->grid) == 1};
  for (int i = 0; i < check->program->buffers.count; i++) {
    const Buffer *buffer = &check->program->buffers.items[i];
    if (buffer->role != ROLE_INPUT || own.items) continue;
    own.items = items_for(whole_length(buffer), launch);
    observe_lengths(&check->target, check->program, whole_length(buffer));
  }
  // A loop that strides by the grid takes any number.
  if (check->target.kernel->uses_grid_size && own.items > MOST_STRIDED_ITEMS)
    own.items = MOST_STRIDED_ITEMS;
  return own;
}

static void add_assumptions(Check *check, const KernelReading *reading) {
  const CheckOptions *given = &check->options, *used = &reading->options;
  CheckTarget *target = &check->target;
  Arena *arena = target->arena;
  if (check->program && check->is_bare) {
    notes_add(arena, &target->notes,
              "Its main() ran first, with no faults. What it prints was not judged.");
    // It has no finding, so these are warnings.
    for (int i = 0; i < check->program->program->faults.count; i++)
      notes_add(arena, &target->notes, "It gave a warning: %s",
                check->program->program->faults.items[i].message);
  }
  if (!given->kind && used->kind != CHECK_NONE)
    notes_add(arena, &target->notes, "Going by its name, it was checked --as %s.",
              CHECK_KIND_NAMES[used->kind]);
  if (check->own.threads && used->run.block == check->own.threads)
    notes_add(arena, &target->notes,
              "It was given blocks of %d threads%s, as on line %d; --block chooses another size.",
              used->run.block,
              check->own.items > 1 && used->run.items == check->own.items
                  ? arena_printf(arena, " with %d items each", used->run.items)
                  : "",
              check->own.line);
  else if (target->template_block && !given->run.block)
    notes_add(arena, &target->notes,
              "Its template was given blocks of %d threads; --block chooses another size.",
              target->template_block);
  CheckFunctions functions = check_functions(arena, target->outline.text);
  if (!given->kernel && target->is_kernel && functions.count && !ARRAY_LAST(functions).is_kernel)
    notes_add(arena, &target->notes,
              "Only the kernel was run on other inputs, in buffers made ready for it; --launcher "
              "%s runs your host code too.",
              ARRAY_LAST(functions).name);
  if (given->powers_of_two && !target->input.count)
    notes_add(arena, &target->notes, "Only lengths that are powers of two were tried.");
}

// A run that is too large to draw whole may not show how long all its arrays are.
static bool overruns_unseen_array(const Check *check, const Trial *failed) {
  bool overrun = failed && trial_find(failed, FINDING_OUT_OF_BOUNDS) &&
                 !check->program->program->is_drawn_whole;
  const Kernel *kernel = check->target.kernel;
  for (int i = 0; overrun && check->target.is_kernel && i < kernel->parameter_count; i++) {
    bool is_seen = kernel->parameters[i].type->kind != TYPE_POINTER;
    for (int k = 0; k < check->program->buffers.count; k++)
      is_seen |= text_equal(check->program->buffers.items[k].name, kernel->parameters[i].name);
    if (!is_seen) return true;
  }
  return false;
}

static bool try_inputs(Check *check, CheckReport *report, Error *error) {
  const CheckOptions *options = &check->options;
  CheckTarget *target = &check->target;
  if (!target_choose(target, options, error) || !refuse_misfits(check, error)) return false;
  bool is_open = target->is_kernel && !options->run.block && !options->grid;
  WrittenBlock written = is_open && target->function
                             ? outline_written_block(&target->outline, target->function->name)
                             : (WrittenBlock){0};
  if (!check->is_bare && written.is_unclear && outline_find(&target->outline, "main") &&
      !run_program(check, error))
    return false;
  const LaunchReport *launch = first_launch(check);
  if (launch && dim3_count(launch->block) * dim3_count(launch->grid) !=
                    (int64_t)launch->block.x * launch->grid.x) {
    if (check->is_bare)
      return error_set(
          error, ERROR_INPUT,
          "its launch has more than one dimension, so --args must say what its sizes mean");
    launch = NULL;
  }
  CheckOptions compiling = *options;
  if (written.threads) compiling.run.block = written.threads;
  bool is_named = options->kernel && strchr(options->kernel, '<');
  if (!target_compile(target, &compiling, launch && !is_named ? launch->kernel : NULL,
                      check->is_bare, error)) {
    report->failed_to_compile =
        error->kind == ERROR_INPUT && target->compiled.diagnostics.count && !target->machine;
    return false;
  }
  progress_report(target->progress, 0.6);
  if (launch)
    check->own = observe(check, launch);
  else if (!target->uses_y)
    check->own = (OwnLaunch){.threads = written.threads, .line = written.line};

  Survey survey;
  bool passes_easily;
  if (!readings_survey(target, options, check->own, &survey, &passes_easily, error)) return false;
  // The program has shown that the kernel is sound when it is called rightly. How a flat launch
  // covers a table is anyone's guess.
  if (check->program && check->is_bare &&
      (!passes_easily || (survey.failed && survey.reading->binding.is_table) ||
       overruns_unseen_array(check, survey.failed)))
    return error_set(error, ERROR_INPUT,
                     "called as %s it has faults, but that guess may be wrong; --args can say more",
                     reading_call(target->arena, survey.reading));
  add_assumptions(check, survey.reading);
  report_add_notes(check->arena, report, target->notes.items, target->notes.count);
  report->lacks_kind = !options->kind && survey.reading->options.kind == CHECK_NONE;
  report->has_no_reference =
      report->lacks_kind &&
      (survey.reading->binding.is_table || binding_has(&survey.reading->binding, ARGUMENT_WITH));
  return report_survey(check->arena, &survey, check->uses_gpu, report, error);
}

static bool blame_file(const char *path, Error *error) {
  if (text_equal(error->file, path)) return false;
  // The fault is in a header, whose name and line must stay in sight.
  if (*error->file) error->cause = error->line = 0;
  return error_in_file(error, path);
}

static bool run_check(Check *check, CheckReport *report, Error *error) {
  CheckTarget *target = &check->target;
  const CheckOptions *options = &check->options;
  if (!refuse_unused(target->arena, options, error) || !choose_backend(check, error) ||
      !target_read(target, &check->options, error))
    return false;
  if (check->is_bare && outline_find(&target->outline, "main") && !run_program(check, error))
    return false;
  if (check->program && lacks_its_input(check)) {
    notes_add(target->arena, &target->notes,
              "Its main() needs input or arguments, and was not judged. To give them, use "
              "\"upsweep run\".");
    check->program = NULL;
  }
  if (check->program && program_first_fault(check->program->program)) {
    report_program(check->arena, check->program, report);
    return true;
  }
  if (try_inputs(check, report, error)) return true;
  if (error->kind != ERROR_INPUT) return false;
  if (!check->is_bare || !check->program || !check->program->program->launch_count)
    return blame_file(options->path, error);
  *report = (CheckReport){0};
  report_program(check->arena, check->program, report);
  ARRAY_PUSH(check->arena, report->notes,
             arena_printf(check->arena, "No other input was tried: %s.", error_cause(error)));
  return true;
}

bool check_file(Arena *arena, const CheckOptions *options, Progress *progress, CheckReport *report,
                Error *error) {
  *error = (Error){0};
  *report = (CheckReport){0};
  Check check = {.arena = arena,
                 .options = *options,
                 .target = {.arena = arena_new(), .progress = progress},
                 .is_bare = is_bare(options)};
  bool checked = run_check(&check, report, error);
  if (check.target.machine) machine_free(check.target.machine);
  arena_free(check.target.arena);
  if (checked) *error = (Error){0};
  return progress_cancelled(progress) ? error_cancelled(error) : checked;
}
