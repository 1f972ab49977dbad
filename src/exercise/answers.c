#include "exercise/answers.h"

#include "base/text.h"

#define FUNCTION_NAME "reference"

const char *answers_code_in_place(Arena *arena, ExerciseCode code) {
  Text text = {.arena = arena};
  for (int line = 1; line < code.line; line++) text_append(&text, "\n");
  text_append(&text, code.text);
  return text_string(&text);
}

// Plain C becomes a kernel for one thread, and the device functions that it calls.
static const char *as_device_code(Arena *arena, const Outline *outline) {
  Text text = {.arena = arena};
  int copied = 0;
  for (int i = 0; i < outline->functions.count; i++) {
    const OutlineFunction *function = &outline->functions.items[i];
    if (function->is_device || function->template_parameters.count) continue;
    int start = outline->words.items[function->first].offset;
    text_append_bytes(&text, outline->text + copied, (size_t)(start - copied));
    text_append(&text, text_equal(function->name, FUNCTION_NAME) ? "__global__ " : "__device__ ");
    copied = start;
  }
  text_append(&text, outline->text + copied);
  return text_string(&text);
}

// Each parameter gets the array or the size that has its name.
static bool plan_function(const Exercise *exercise, const OutlineFunction *function, Case *serial,
                          Error *error) {
  CaseLaunch *launch = serial->plan.launches;
  if (function->parameters.count > MOST_ARGUMENTS)
    return refuse_line(error, function->line, "a reference may have %d parameters", MOST_ARGUMENTS);
  serial->plan.launch_count = 1;
  *launch = (CaseLaunch){FUNCTION_NAME, .grid = {1, 1, 1}, .block = {1, 1, 1},
                         .argument_count = function->parameters.count};
  for (int i = 0; i < launch->argument_count; i++) {
    const char *name = function->parameters.items[i].name;
    const Variable *size = variables_find(&serial->sizes, name);
    launch->arguments[i] =
        (CaseArgument){setup_find_array(&exercise->setup, name), size ? size->amount : (Amount){0}};
    if (launch->arguments[i].array < 0 && !size)
      return refuse_line(error, function->line,
                         "the reference's parameter \"%s\" is not an array or a size of the launch",
                         name);
  }
  return true;
}

static bool refuse_reference(const Runner *runner, const Exercise *exercise, Error *error) {
  if (progress_cancelled(runner->progress)) return error_cancelled(error);
  const Error *cause = &runner->refusal;
  return refuse_line(error, cause->line ? cause->line : exercise->reference.line,
                     "the reference cannot be run: %s", error_cause(cause));
}

static bool refuse_fault(Runner *runner, const Exercise *exercise, const Case *tried,
                         Error *error) {
  CaseRun run;
  if (runner_run(runner, tried, (RunnerRequest){.draws = true, .is_reference = true}, &run))
    for (int i = 0; i < run.trace->program->faults.count; i++) {
      const Fault *fault = &run.trace->program->faults.items[i];
      if (fault->is_warning) continue;
      return refuse_line(error, fault->lines[0].line, "with %s, the reference has a fault. %.*s",
                         tried->label, (int)strlen(fault->message) - 1, fault->message);
    }
  return refuse_reference(runner, exercise, error);
}

// Returns whether any cell has a value.
static bool keep_outputs(Case *tried, const CaseRun *run) {
  bool has_value = false;
  for (int a = 0; a < tried->plan.array_count; a++) {
    tried->expected[a] = run->after[a];
    for (int i = 0; run->after[a] && i < tried->plan.arrays[a].length; i++)
      has_value |= run->after[a][i].type != VALUE_NONE;
  }
  return has_value;
}

static bool run_reference(Runner *runner, const Exercise *exercise, const OutlineFunction *function,
                          Cases *cases, Error *error) {
  bool writes = false;
  for (int c = 0; c < cases->count; c++) {
    Case serial = cases->items[c];
    CaseRun run;
    if (function && !plan_function(exercise, function, &serial, error)) return false;
    if (!runner_run(runner, &serial, (RunnerRequest){.is_reference = true}, &run))
      return refuse_reference(runner, exercise, error);
    if (run.reply.has_fault) return refuse_fault(runner, exercise, &serial, error);
    writes |= keep_outputs(&cases->items[c], &run);
  }
  return writes || refuse_line(error, exercise->reference.line, "the reference writes no output");
}

static bool check_limits(const Exercise *exercise, const Cases *cases, Error *error) {
  for (int c = 0; c < cases->count; c++)
    for (int i = 0; i < exercise->limits.count; i++)
      if (!limit_allowed(&exercise->limits.items[i], &cases->items[c].sizes, &(int64_t){0}, error))
        return false;
  return true;
}

bool answers_make(Arena *arena, const Exercise *exercise, int seed, const RunnerOptions *options,
                  Progress *progress, Answers *answers, Error *error) {
  Outline outline = outline_read(arena, answers_code_in_place(arena, exercise->reference));
  const OutlineFunction *function = outline_find(&outline, FUNCTION_NAME);
  if (function && function->is_kernel) function = NULL;

  if (!function && !outline_mentions(&outline, NULL, "__global__")) {
    refuse_line(
        error, exercise->reference.line,
        "the reference must be a function called reference, or the kernels that are launched");
    return error_in_file(error, exercise->path);
  }
  *answers = (Answers){.function = function,
                       .code = function ? as_device_code(arena, &outline) : outline.text,
                       .options = *options};
  if (!cases_make(arena, &exercise->setup, (uint64_t)seed, &answers->cases, error) ||
      !check_limits(exercise, &answers->cases, error))
    return error_in_file(error, exercise->path);

  Runner runner;

  bool is_made =
      runner_open(arena, exercise->path, answers->code, options, progress, &runner, error) &&
      run_reference(&runner, exercise, function, &answers->cases, error);
  runner_close(&runner);
  return is_made || (error->kind == ERROR_INPUT && error_in_file(error, exercise->path));
}

const Trace *answers_trace(Arena *arena, const Exercise *exercise, const Answers *answers,
                           const Case *tried, Progress *progress) {
  Runner runner;
  Case serial = *tried;
  CaseRun run;
  Error error;
  bool has_run =
      runner_open(arena, exercise->path, answers->code, &answers->options, progress, &runner,
                  &error) &&
      (!answers->function || plan_function(exercise, answers->function, &serial, &error)) &&
      runner_run(&runner, &serial, (RunnerRequest){.draws = true, .is_reference = true}, &run);
  runner_close(&runner);
  return has_run ? run.trace : NULL;
}
