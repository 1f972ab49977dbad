#include "check/report.h"

#include <string.h>

#include "base/integers.h"
#include "base/text.h"
#include "catalog/catalog.h"
#include "input/numbers.h"
#include "trace/saved_run.h"

enum { FEWEST_LAPS_DRAWN = 4, MOST_LAPS_DRAWN = 1024 };

void report_add_notes(Arena *arena, CheckReport *report, const char *const *notes, int count) {
  for (int i = 0; i < count; i++)
    if (text_find_name(notes[i], report->notes.items, report->notes.count) < 0)
      ARRAY_PUSH(arena, report->notes, arena_strdup(arena, notes[i]));
}

// The check's own memory is far more than the report needs.
static const Analysis *analyse_copy(Arena *arena, const Trace *trace, Error *error) {
  Arena *scratch = arena_new();
  Trace *copy = NULL;
  bool is_sound =
      saved_run_decode(arena, saved_run_encode(scratch, trace), "the run", &copy, error);
  arena_free(scratch);
  if (!is_sound) {
    error->kind = ERROR_MACHINE;
    return NULL;
  }
  copy->recorded = false;
  return analysis_of(arena, copy);
}

// An endless loop is drawn by running it for a few laps: as few as still end in that loop.
static bool cut_short(Trial **shown, const Fault *endless, Error *error) {
  for (int laps = FEWEST_LAPS_DRAWN; laps <= MOST_LAPS_DRAWN; laps *= 4) {
    Trial *cut = trial_recorded(*shown);
    cut->job.call.most_laps = laps;
    if (!trial_run(cut, error)) return false;
    Fault *fault = (Fault *)trial_find(cut, FINDING_TIMEOUT);
    if (!fault || fault->lines[0].line != endless->lines[0].line) continue;
    fault->message = arena_printf(cut->reading->target->arena, "%s The steps shown cut it short.",
                                  endless->message);
    cut->job.trace->conclusion =
        "The loop was cut short here. The real run never ends, so it has no result.";
    *shown = cut;
    break;
  }
  return true;
}

static bool record_shown(Survey *survey, bool uses_gpu, Error *error) {
  Arena *arena = survey->reading->target->arena;
  const Fault *endless = trial_find(survey->shown, FINDING_TIMEOUT);
  if (endless) return cut_short(&survey->shown, endless, error);
  TrialArray again = {0};
  ARRAY_PUSH(arena, again, trial_recorded(survey->shown));
  for (int i = 0; i < survey->trials.count && uses_gpu; i++) {
    Trial **trial = &survey->trials.items[i];
    if (!(*trial)->is_right) continue;
    *trial = trial_new((*trial)->reading, (*trial)->extent, (*trial)->pattern);
    ARRAY_PUSH(arena, again, *trial);
  }
  survey->shown = again.items[0];
  return trial_run_all(&again, uses_gpu, false, error);
}

// "n = 5", or "rows = 2, cols = 3".
static const char *size_text(Arena *arena, const Trial *trial) {
  const Binding *binding = &trial->reading->binding;
  if (!binding->is_table) return arena_printf(arena, "n = %s", text_grouped(arena, trial->n));
  return arena_printf(arena,
                      binding_has(binding, ARGUMENT_INNER) ? "rows = %d, cols = %d, inner = %d"
                                                           : "rows = %d, cols = %d",
                      trial->extent.rows, trial->extent.cols, trial->extent.inner);
}

// One of each kind that the run shown lacks, from the smallest input that has it.
static void add_other_faults(const Survey *survey) {
  Arena *arena = survey->reading->target->arena;
  for (int i = 0; i < survey->trials.count; i++) {
    const Trial *trial = survey->trials.items[i];
    for (int k = 0; k < trial->job.trace->program->faults.count; k++) {
      Fault fault = trial->job.trace->program->faults.items[k];
      if (fault.is_warning || trial_find(survey->shown, fault.kind)) continue;
      fault.message = arena_printf(arena, "On another input, with %s: %s", size_text(arena, trial),
                                   fault.message);
      fault.launch = -1;
      fault.event = fault.other_event = 0;
      fault.cell = NO_CELL;
      fault.cause = (Cause){0};
      trial_append_fault(survey->shown, fault);
    }
  }
}

static void add_costs(Arena *arena, const Survey *survey, CheckReport *report) {
  static const char *const reductions[] = {"reduce-serial", "reduce-sequential", NULL};
  static const char *const scans[] = {"scan-serial", "hillis-steele", "blelloch", NULL};
  const Trial *measured = survey->shown;
  for (int i = 0; i < survey->trials.count; i++) {
    const Trial *trial = survey->trials.items[i];
    if (!trial->job.ended && int_is_power_of_two(trial->n) && trial->n > 1 &&
        trial->n <= MAX_BLOCK_THREADS)
      measured = trial;
  }
  if (measured->job.ended) return;
  const ProgramRecord *record = measured->job.trace->program;
  report->costs_n = measured->n;
  ARRAY_PUSH(arena, report->costs, (CheckCost){"yours", record->work, record->span});
  for (const char *const *name = report->kind == CHECK_REDUCE ? reductions : scans;
       *name && report->kind != CHECK_NONE; name++) {
    RunOptions options = {
        .algorithm = *name, .n = measured->n, .backend = BACKEND_CPU, .counts_only = true};
    RunResult result;
    if (!catalog_run(survey->reading->target->arena, &options, NULL, &result, &(Error){0}))
      continue;
    Counters counters = counters_of(result.trace);
    ARRAY_PUSH(
        arena, report->costs,
        (CheckCost){arena_strdup(arena, result.trace->run.title), counters.work, counters.span});
  }
}

static void note_gpu(Survey *survey) {
  Arena *arena = survey->reading->target->arena;
  int count = 0;
  int64_t differences = 0;
  for (int i = 0; i < survey->trials.count; i++) {
    const Trace *trace = survey->trials.items[i]->job.trace;
    count += trace->backend == BACKEND_CUDA;
    for (int k = 0; k < trace->program->launches.count; k++)
      differences += trace->program->launches.items[k].gpu_differences;
  }
  if (count)
    notes_add(arena, &survey->notes,
              "%s also ran on the GPU, where %s differed from the emulation.",
              text_capitalized(arena, text_count(arena, count, "input")),
              differences ? text_count(arena, differences, "cell") : "no cell");
  else if (survey->shown->job.trace->backend != BACKEND_CUDA && survey->failed)
    notes_add(arena, &survey->notes,
              "It was not run on the GPU, which this fault could hang or crash.");
}

// A kernel whose block size is written into it fails with any other, but for another reason.
static bool fails_alike(const Trial *large, Trial *small, bool *is_alike, Error *error) {
  Trial *recorded = trial_recorded(small);
  if (!trial_run(recorded, error)) return false;
  const Fault *first = large->fault, *second = recorded->fault;
  bool has_line = first->kind != FINDING_WRONG_RESULT || first->cause.kind;
  *is_alike = second && second->kind == first->kind &&
              (!has_line || lines_equal(first->lines[0], second->lines[0]));
  return true;
}

static bool find_smaller(const Trial *failed, SmallerCase *smaller, Error *error) {
  enum { MOST_BLOCKS_TRIED = 8 };
  const KernelReading *given = failed->reading;
  const CheckTarget *target = given->target;
  int block = (int)dim3_count(failed->job.call.block);
  if (int_max(failed->n, block) <= LONGEST_READABLE || !target->is_kernel ||
      target->template_block || given->options.grid || !reading_tile(given) ||
      !reading_is_flat(given) || given->binding.is_table || failed->job.ended ||
      !strstr(target->outline.text, "blockDim"))
    return true;
  for (int threads = 2; threads <= LONGEST_READABLE && threads < block && !smaller->n;
       threads *= 2) {
    KernelReading *reading = arena_copy(target->arena, given, sizeof *given);
    reading->options.run.block = threads;
    reading->options.run.n = 0;
    reading->options.max_n = MOST_BLOCKS_TRIED * reading_tile(reading);
    Survey survey;
    bool is_alike = false;
    if (!survey_run(reading, &survey, error) ||
        (survey.failed && !fails_alike(failed, survey.failed, &is_alike, error)))
      return false;
    if (is_alike && survey.failed->n <= failed->n)
      *smaller = (SmallerCase){.n = survey.failed->n, .block = threads};
  }
  return true;
}

bool report_survey(Arena *arena, Survey *survey, bool uses_gpu, CheckReport *report, Error *error) {
  if (!survey_seek_wrong_answer(survey, error) || !record_shown(survey, uses_gpu, error))
    return false;
  add_other_faults(survey);
  if (uses_gpu) note_gpu(survey);
  const Trial *failed = survey->shown->fault ? survey->shown : survey->failed;
  if (failed && !find_smaller(failed, &report->smaller, error)) return false;
  const ProgramRecord *record = survey->shown->job.trace->program;
  report->analysis = analyse_copy(arena, survey->shown->job.trace, error);
  report->kind = survey->reading->options.kind;
  report->call = reading_call(arena, survey->reading);
  report->inputs = survey->trials.count;
  report->smallest_n = survey->trials.items[0]->n;
  report->largest_n = ARRAY_LAST(survey->trials)->n;
  report->failing_n = failed ? failed->n : 0;
  if (failed && survey->reading->binding.is_table) report->failing_shape = size_text(arena, failed);
  report_add_notes(arena, report, survey->notes.items, survey->notes.count);
  report_add_notes(arena, report, record->notes.items, record->notes.count);
  add_costs(arena, survey, report);
  return report->analysis != NULL;
}

void report_program(Arena *arena, const Trace *trace, CheckReport *report) {
  report->analysis = analysis_of(arena, trace);
  report->kind = CHECK_NONE;
  report->is_program = true;
  report->call = "main()";
  report->inputs = 1;
  report_add_notes(arena, report, trace->program->notes.items, trace->program->notes.count);
}

const char *check_verdict(Arena *arena, const CheckReport *report) {
  enum { LONGEST_LISTED = 16 };
  const Trace *trace = report->analysis->trace;
  if (report->is_program)
    return report->analysis->findings.count
               ? "The program fails as it is written."
               : arena_printf(
                     arena,
                     "No faults in the program as it is written%s%s. Its answer was not checked.",
                     trace->program->blocks_checked == trace->program->blocks
                         ? ""
                         : arena_printf(arena, ", in the %s of its %s blocks that were checked",
                                        text_grouped(arena, trace->program->blocks_checked),
                                        text_grouped(arena, trace->program->blocks)),
                     report->analysis->warnings.count ? ", but see the warning" : "");
  if (report->failing_n) {
    const char *detail = report->failing_shape
                             ? arena_printf(arena, ", with %s", report->failing_shape)
                         : report->failing_n <= LONGEST_LISTED && trace->input.count
                             ? arena_printf(arena, ": %s", numbers_text(arena, &trace->input))
                             : "";
    return arena_printf(arena, "Fails on %s number%s%s.", text_grouped(arena, report->failing_n),
                        text_plural(report->failing_n), detail);
  }
  if (report->analysis->findings.count) return "Fails on the GPU.";
  const char *largest = text_grouped(arena, report->largest_n);
  if (report->has_no_reference)
    return arena_printf(arena,
                        "The answer was not checked, because it is no reduction or scan. No races "
                        "or other faults were found in %s.",
                        text_count(arena, report->inputs, "input"));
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
