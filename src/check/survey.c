// Small inputs go first. Large ones cost far more, and are tried only if those all pass.
#include "check/survey.h"

#include <math.h>
#include <stdarg.h>

#include "base/integers.h"
#include "base/text.h"
#include "catalog/catalog.h"
#include "catalog/schedules.h"

enum { LARGEST_SMALL = 64, WIDE_BLOCK = 128, SHOWN_N = 8, LARGEST_UNDRAWN = 70000 };

void survey_note(Survey *survey, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  ARRAY_PUSH(survey->arena, survey->notes, arena_vprintf(survey->arena, format, arguments));
  va_end(arguments);
}

bool survey_has(const Survey *survey, FindingKind kind) {
  for (int i = 0; i < survey->trials.count; i++)
    if (trial_has(survey->trials.items[i], kind)) return true;
  return trial_has(survey->shown, kind);
}

static bool is_among(int n, const int *sizes) {
  while (*sizes && *sizes != n) sizes++;
  return *sizes;
}

// The most numbers that the launch has threads for.
static int largest_size(const Survey *survey) {
  const CheckOptions *options = &survey->options;
  const Program *program = survey->subject.program;
  int tile = trial_tile(options), items = int_max(options->run.items, 1);
  if (!survey->subject.binding.function->is_kernel) return MAX_TRACED_N;
  if (!tile) return int_min(MAX_BLOCK_THREADS * int_min(items, 4), MAX_TRACED_N);
  if (options->grid)
    return program_mentions(program, "gridDim")
               ? MAX_TRACED_N
               : (int)fmin((double)tile * options->grid, MAX_TRACED_N);
  return program_mentions(program, "blockIdx") ? MAX_TRACED_N : int_min(tile, MAX_TRACED_N);
}

static bool is_tried(const Survey *survey, int n) {
  static const int always[] = {1, 2, 3, 5, 8, 33, 64, 257, 1024, 0};
  static const int if_cheap[] = {4, 7, 13, 16, 17, 31, 32, 48, 65, 100, 128, 256, 513, 0};
  static const int for_launchers[] = {17, 65, 128, 1025, 2051, 0};
  const CheckOptions *options = &survey->options;
  const Binding *binding = &survey->subject.binding;
  if (options->powers_of_two && (!int_is_power_of_two(n) || n < options->run.items)) return false;
  if (!binding->function->is_kernel) return is_among(n, always) || is_among(n, for_launchers);
  int tile = trial_tile(options), items = int_max(options->run.items, 1);
  // A kernel that is not told n cannot guard against a part of a tile.
  int unit =
      binding_has(binding, ARGUMENT_N) ? 1 : (tile ? tile : items) * int_max(options->grid, 1);
  if (n % unit || (unit > 1 && tile && options->grid && n > unit)) return false;
  if (n == unit || (tile && is_among(n, (const int[]){tile, tile + 1, 2 * tile, 3 * tile, 0})))
    return true;
  return is_among(n, always) || (options->run.block < WIDE_BLOCK && is_among(n, if_cheap));
}

static TrialArray plan_trials(Survey *survey, int smallest, int largest) {
  const CheckOptions *options = &survey->options;
  bool selects = options->run.op == OP_MAX || options->run.op == OP_MIN;
  bool has_negatives =
      options->kind != CHECK_NONE && survey->subject.binding.type != NUMBER_UNSIGNED;
  TrialArray trials = {0};
  for (int n = smallest; n <= int_min(largest, largest_size(survey)); n++) {
    if (!is_tried(survey, n)) continue;
    bool is_early = survey->trials.count + trials.count < 2 * SHOWN_N || n == 33;
    for (Pattern pattern = PATTERN_POSITIVE; pattern <= PATTERN_EXTREME_LAST; pattern++) {
      bool wanted =
          pattern == PATTERN_POSITIVE ? is_early || !selects
          : pattern == PATTERN_NEGATIVE
              ? is_early && has_negatives &&
                    (n % 2 || !binding_has(&survey->subject.binding, ARGUMENT_N) || selects)
              : selects;
      if (wanted)
        ARRAY_PUSH(survey->arena, trials,
                   trial_new(survey->arena, &survey->subject, options, n, pattern));
    }
  }
  return trials;
}

// Sets `*goes_on` to false at a size that is beyond the file, or at a failure.
static bool add_trials(Survey *survey, TrialArray trials, bool *goes_on, Error *error) {
  if (!trial_run_all(survey->arena, &survey->subject, &trials, survey->progress, error))
    return false;
  for (int i = 0; i < trials.count; i++) {
    Trial *trial = trials.items[i];
    bool all_passed = *goes_on;
    *goes_on &= !trial->findings.count;
    if (trial->limit && survey->trials.count && ARRAY_LAST(survey->trials)->n < trial->n) {
      if (all_passed)
        survey_note(survey, "Inputs of %s numbers or more were left out, because %s.",
                    text_grouped(survey->arena, trial->n), trial->limit);
      break;
    }
    ARRAY_PUSH(survey->arena, survey->trials, trial);
  }
  return true;
}

// With nothing wrong, a size that is easy to read and, if possible, has several blocks.
static Trial *choose_shown(const Survey *survey) {
  Trial *shown = survey->trials.items[0];
  for (int i = 0; i < survey->trials.count; i++) {
    Trial *trial = survey->trials.items[i];
    if (trial->findings.count && trial->n <= MAX_TRACED_N) return trial;
    bool is_better =
        trial->n <= SHOWN_N || (shown->blocks == 1 && trial->blocks > 1 && trial->n <= 2 * SHOWN_N);
    if (trial->n > shown->n && is_better) shown = trial;
  }
  return shown;
}

// A launcher's second pass can break only once the partial sums outnumber what one block takes.
// That is usually too many numbers to record, so only the answer is checked.
static bool try_second_pass(Survey *survey, Error *error) {
  const Trial *largest = ARRAY_LAST(survey->trials);
  if (survey->subject.binding.function->is_kernel || survey->options.kind == CHECK_NONE ||
      survey->options.powers_of_two || largest->counters.launches < 2 || largest->blocks < 2)
    return true;
  int tile = int_power_of_two_up(largest->n / largest->blocks), n = tile * (tile + 1) + 1;
  if (n <= largest->n) return true;
  if (n > LARGEST_UNDRAWN) {
    survey_note(survey,
                "No input had more partial sums than one block takes: that needs over %s numbers. "
                "To test it, make the blocks smaller.",
                text_grouped(survey->arena, tile * tile));
    return true;
  }
  TrialArray trials = {0};
  ARRAY_PUSH(survey->arena, trials,
             trial_new(survey->arena, &survey->subject, &survey->options, n, PATTERN_EXTREME_LAST));
  return add_trials(survey, trials, &(bool){true}, error);
}

static bool seek_wrong_answer(Survey *survey, Error *error) {
  const Trial *racy = survey->shown;
  if (!trial_has(racy, FINDING_RACE) || trial_has(racy, FINDING_WRONG_RESULT) ||
      racy->options.kind == CHECK_NONE || survey->subject.backend != BACKEND_CPU ||
      schedules_given(&racy->options.run))
    return true;
  TrialArray attempts = {0};
  for (int i = 1; i < SCHEDULES_SOUGHT; i++) {
    CheckOptions options = racy->options;
    schedules_set_attempt(&options.run, i);
    ARRAY_PUSH(survey->arena, attempts,
               trial_new(survey->arena, &survey->subject, &options, racy->n, racy->pattern));
  }
  if (!trial_run_all(survey->arena, &survey->subject, &attempts, survey->progress, error))
    return false;
  for (int i = attempts.count - 1; i >= 0; i--)
    if (trial_has(attempts.items[i], FINDING_WRONG_RESULT) &&
        trial_has(attempts.items[i], FINDING_RACE))
      survey->shown = attempts.items[i];
  if (survey->shown != racy)
    survey_note(survey, "The forward schedule gives the right answer by luck; %s does not.",
                trace_schedule_label(survey->arena, survey->shown->job.start));
  else if (!survey_has(survey, FINDING_WRONG_RESULT))
    survey_note(survey,
                "The answer was right on every input and schedule tried, but CUDA promises nothing "
                "for a kernel with a race.");
  return true;
}

bool survey_run(Survey *survey, Error *error) {
  bool goes_on = true;
  if (survey->subject.input.count) {
    TrialArray given = {0};
    ARRAY_PUSH(survey->arena, given,
               trial_new(survey->arena, &survey->subject, &survey->options,
                         survey->subject.input.count, PATTERN_POSITIVE));
    if (!add_trials(survey, given, &goes_on, error)) return false;
  } else if (!add_trials(survey, plan_trials(survey, 1, LARGEST_SMALL), &goes_on, error) ||
             (goes_on && !add_trials(survey, plan_trials(survey, LARGEST_SMALL + 1, MAX_TRACED_N),
                                     &goes_on, error)) ||
             (goes_on && survey->trials.count && !try_second_pass(survey, error))) {
    return false;
  }
  if (survey->trials.count == 0)
    return error_set(error, ERROR_INPUT,
                     "this launch covers more than the %d numbers that can be recorded",
                     MAX_TRACED_N);
  survey->shown = choose_shown(survey);
  return seek_wrong_answer(survey, error);
}
