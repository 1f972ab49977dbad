// Runs a check from end to end, and writes its report.
//
// Left to choose, it goes to the CPU first, where a runaway kernel cannot freeze the screen, and
// repeats on the GPU what is safe to run there.
#include "check/check.h"

#include "base/integers.h"
#include "base/text.h"
#include "catalog/catalog.h"
#include "catalog/schedules.h"
#include "check/subject.h"
#include "check/survey.h"
#include "input/numbers.h"

static bool survey_on(Toolchain *toolchain, Backend backend, Survey *survey, Error *error) {
  return subject_compile(toolchain, backend, &survey->subject, error) &&
         survey_run(survey, error) && (backend == BACKEND_CUDA || survey_add_hints(survey, error));
}

static bool is_safe_on_gpu(const Survey *survey) {
  static const FindingKind unsafe[] = {FINDING_BARRIER_DIVERGENCE, FINDING_OUT_OF_BOUNDS,
                                       FINDING_INACTIVE_LANE, FINDING_TIMEOUT, FINDING_CRASH};
  for (int i = 0; i < COUNT_OF(unsafe); i++)
    if (survey_has(survey, unsafe[i])) return false;
  return true;
}

// Returns the survey to report, or NULL if cancelled. What the CPU noted holds for both.
static Survey *repeat_on_gpu(Toolchain *toolchain, Survey *cpu, Survey *gpu, Error *error) {
  if (!is_safe_on_gpu(cpu)) {
    survey_note(cpu, "It was not run on the GPU, which this fault could hang or crash.");
    return cpu;
  }
  if (program_mentions(cpu->subject.program, "__activemask")) {
    survey_note(cpu,
                "It was not run on the GPU, where recording parts lanes that __activemask() would "
                "find together.");
    return cpu;
  }
  if (survey_on(toolchain, BACKEND_CUDA, gpu, error)) {
    if (cpu->shown->findings.count && !gpu->shown->findings.count) {
      survey_note(cpu, "The GPU happened to get every answer right, so the CPU's run is shown.");
      return cpu;
    }
    gpu->notes = cpu->notes;
    return gpu;
  }
  survey_note(cpu, "It ran only on the CPU: %s.", error->message);
  return error->kind == ERROR_CANCELLED ? NULL : cpu;
}

// One of each kind that the run shown lacks, from the smallest input that has it.
static void add_other_findings(Arena *arena, const Survey *survey, FindingArray *findings,
                               const char *where) {
  for (int i = 0; i < survey->trials.count; i++) {
    const Trial *trial = survey->trials.items[i];
    for (int k = 0; k < trial->findings.count; k++) {
      const Finding *found = &trial->findings.items[k];
      if (findings_have(findings, found->kind)) continue;
      const char *message = arena_printf(arena, "On another input, with n = %s%s: %s",
                                         text_grouped(arena, trial->n), where, found->message);
      ARRAY_PUSH(arena, *findings,
                 (Finding){.kind = found->kind,
                           .message = message,
                           .line = found->line,
                           .other_line = found->other_line,
                           .step = -1,
                           .cell = NO_CELL});
    }
  }
}

// An endless loop is drawn by running it again for a few laps.
static Analysis *analyse_shown(Arena *arena, const Survey *survey) {
  const Trial *shown = survey->shown;
  Analysis *analysis = trial_analyse(arena, &survey->subject, shown);
  if (!shown->job.reply.is_endless) return analysis;
  Trial *cut =
      trial_new(survey->arena, &survey->subject, &shown->options, shown->n, shown->pattern);
  cut->job.request.cut_line = shown->job.reply.line;
  if (!trial_run_all(survey->arena, &survey->subject, &(TrialArray){&cut, 1, 1}, survey->progress,
                     &(Error){0}) ||
      cut->job.reply.outcome != WORKER_RAN)
    return analysis;
  Trace *begun = ARENA_NEW(arena, Trace);
  *begun = *trial_analyse(arena, &survey->subject, cut)->trace;
  begun->interruption = analysis->trace->interruption;
  begun->interruption.message =
      arena_printf(arena, "%s The steps shown cut it short.", begun->interruption.message);
  begun->conclusion = "The loop was cut short here. The real run never ends, so it has no result.";
  return analysis_of(arena, begun);
}

static void add_costs(Arena *arena, const Survey *survey, CheckReport *report) {
  static const char *const reductions[] = {"reduce-serial", "reduce-sequential", NULL};
  static const char *const scans[] = {"scan-serial", "hillis-steele", "blelloch", NULL};
  const Trial *measured = survey->shown;
  for (int i = 0; i < survey->trials.count; i++) {
    const Trial *trial = survey->trials.items[i];
    bool counts = !trial->findings.count || survey->shown->findings.count;
    if (counts && int_is_power_of_two(trial->n) && trial->n > 1 && trial->n <= MAX_BLOCK_THREADS &&
        trial->job.reply.outcome == WORKER_RAN)
      measured = trial;
  }
  if (measured->job.reply.outcome != WORKER_RAN) return;
  report->costs_n = measured->n;
  ARRAY_PUSH(arena, report->costs,
             (CheckCost){"yours", measured->counters.work, measured->counters.span});
  for (const char *const *name = report->kind == CHECK_REDUCE ? reductions : scans;
       *name && report->kind != CHECK_NONE; name++) {
    RunOptions options = {
        .algorithm = *name, .n = measured->n, .backend = BACKEND_CPU, .counts_only = true};
    RunResult result;
    if (!catalog_run(survey->arena, &options, NULL, &result, &(Error){0})) continue;
    Counters counters = counters_of(result.trace);
    ARRAY_PUSH(arena, report->costs,
               (CheckCost){result.trace->run.title, counters.work, counters.span});
  }
}

static const char *describe_call(Arena *arena, const Survey *survey) {
  const CheckOptions *options = &survey->options;
  const Binding *binding = &survey->subject.binding;
  Text call = {.arena = arena};
  text_append(&call, binding->callee);
  int share = int_max(options->run.items, 1) *
              (options->run.block ? options->run.block : int_max(options->grid, 1));
  const char *divided = share > 1 ? arena_printf(arena, "⌈n/%d⌉", share) : "n";
  const char *blocks = options->grid        ? arena_printf(arena, "%d", options->grid)
                       : options->run.block ? divided
                                            : "1";
  if (binding->function->is_kernel)
    text_printf(&call, "<<<%s, %s>>>", blocks,
                options->run.block ? arena_printf(arena, "%d", options->run.block) : divided);
  text_append(&call, "(");
  for (const char *at = binding_spelling(arena, binding); *at; at++)
    text_printf(&call, *at == ',' ? "%c " : "%c", *at);
  text_append(&call, ")");
  return text_string(&call);
}

static void add_assumptions(Survey *survey, const CheckOptions *given) {
  const Subject *subject = &survey->subject;
  if (subject->notice) survey_note(survey, "In the input, %s.", subject->notice);
  if (!given->kind && survey->options.kind != CHECK_NONE)
    survey_note(survey, "Going by its name, it was checked --as %s.",
                CHECK_KIND_NAMES[survey->options.kind]);
  if (subject->launched.threads)
    survey_note(survey,
                "It was given blocks of %d threads, as on line %d; --block chooses another size.",
                subject->launched.threads, subject->launched.line);
  else if (subject->binding.template_block && !given->run.block)
    survey_note(survey,
                "Its template was given blocks of %d threads; --block chooses another size.",
                subject->binding.template_block);
  CheckFunctions functions = binding_functions(survey->arena, subject->program);
  if (!given->kernel && subject->binding.function->is_kernel && !ARRAY_LAST(functions).is_kernel)
    survey_note(survey,
                "Only the kernel was run, on buffers made ready for it; --launcher %s runs your "
                "host code too.",
                ARRAY_LAST(functions).name);
  if (subject->binding.doubtful_input)
    survey_note(survey,
                "%s was taken as the input, because nothing writes it; --args can say otherwise.",
                subject->binding.doubtful_input);
  if (given->powers_of_two && !subject->input.count)
    survey_note(survey, "Only lengths that are powers of two were tried.");
  if (subject->binding.is_wide) survey_note(survey, "Its 64-bit numbers were run with 32 bits.");
}

static void write_report(Arena *arena, const Survey *survey, const Survey *first,
                         CheckReport *report) {
  Analysis *analysis = analyse_shown(arena, survey);
  add_other_findings(arena, survey, &analysis->findings, "");
  add_other_findings(arena, first, &analysis->findings, " in CPU emulation");
  *report = (CheckReport){.analysis = analysis,
                          .kind = survey->options.kind,
                          .call = describe_call(arena, survey),
                          .inputs = survey->trials.count,
                          .smallest_n = survey->trials.items[0]->n,
                          .largest_n = ARRAY_LAST(survey->trials)->n};
  if (analysis->findings.count)
    report->failing_n = survey->shown->findings.count ? survey->shown->n : report->largest_n;
  for (int i = 0; i < survey->notes.count; i++)
    ARRAY_PUSH(arena, report->notes, arena_strdup(arena, survey->notes.items[i]));
  add_costs(arena, survey, report);
}

static bool refuse_unused(Arena *arena, const CheckOptions *options, Error *error) {
  const char *unused = run_options_outside(
      arena, &options->run, TAKES_OP | TAKES_WITH | TAKES_BLOCK | TAKES_ITEMS | TAKES_BINS);
  if (options->run.counts_only) unused = "counts-only";
  if (unused) return error_set(error, ERROR_INPUT, "--%s does not apply to a check", unused);
  return !(options->kernel && options->launcher) ||
         error_set(error, ERROR_INPUT, "give --kernel or --launcher, not both");
}

static bool check_with(Arena *arena, Toolchain *toolchain, const CheckOptions *options,
                       Progress *progress, CheckReport *report, Error *error) {
  Backend backend;
  Survey first = {.arena = toolchain->arena, .options = *options, .progress = progress};
  if (!refuse_unused(toolchain->arena, options, error) ||
      !schedules_choose_backend(&options->run, &backend, error) ||
      !toolchain_open(toolchain, error) ||
      !subject_read(toolchain, &first.options, &first.subject, error))
    return false;
  progress_report(progress, 0.1);
  Survey second = first, *survey = &first;
  add_assumptions(&first, options);
  bool gpu_only = options->run.backend == BACKEND_CUDA;
  if (!survey_on(toolchain, gpu_only ? BACKEND_CUDA : BACKEND_CPU, &first, error)) return false;
  progress_report(progress, 0.3);
  if (backend == BACKEND_CUDA && !gpu_only)
    survey = repeat_on_gpu(toolchain, &first, &second, error);
  if (!survey) return false;
  write_report(arena, survey, &first, report);
  report->lacks_kind = !options->kind && report->kind == CHECK_NONE;
  return !progress_cancelled(progress) || error_cancelled(error);
}

bool check_file(Arena *arena, const CheckOptions *options, Progress *progress, CheckReport *report,
                Error *error) {
  *error = (Error){0};
  Toolchain toolchain = {.arena = arena_new(), .progress = progress};
  bool checked = check_with(arena, &toolchain, options, progress, report, error);
  toolchain_close(&toolchain);
  arena_free(toolchain.arena);
  return checked;
}

const char *check_verdict(Arena *arena, const CheckReport *report) {
  enum { LONGEST_LISTED = 16 };
  const Numbers *input = &report->analysis->trace->input;
  if (report->failing_n) {
    const char *numbers = report->failing_n <= LONGEST_LISTED
                              ? arena_printf(arena, ": %s", numbers_text(arena, input))
                              : "";
    return arena_printf(arena, "Fails on %s number%s%s.", text_grouped(arena, report->failing_n),
                        text_plural(report->failing_n), numbers);
  }
  const char *largest = text_grouped(arena, report->largest_n);
  if (report->lacks_kind)
    return "The answer was not checked, because the kernel's name does not say what it computes. "
           "Choose --as reduce, scan-inclusive or scan-exclusive. No races or other faults were "
           "found.";
  if (report->smallest_n == report->largest_n)
    return arena_printf(arena, "No faults on %s number%s.", largest,
                        text_plural(report->largest_n));
  return arena_printf(arena, "No faults in %d inputs of %d to %s numbers.", report->inputs,
                      report->smallest_n, largest);
}
