// A kernel often fails only because it was launched, or judged, as its author did not mean it to
// be. Each likely misunderstanding is tried, and told only if the kernel then passes.
#include "base/integers.h"
#include "base/text.h"
#include "check/survey.h"

typedef struct {
  Survey *survey;
  TrialArray trials;
  ARRAY(const char *) flags;  // For each trial; neighbours with the same flags must all pass.
} Hints;

static void try_with(Hints *hints, const CheckOptions *options, const char *flags) {
  Survey *survey = hints->survey;
  int tile = trial_tile(options), given = survey->subject.input.count;
  bool takes_any_length = binding_has(&survey->subject.binding, ARGUMENT_N);
  int first = tile && !takes_any_length ? tile : tile ? survey->shown->n : 8;
  const int sizes[] = {given ? given : first, given ? given : tile ? tile : 32};
  const Pattern patterns[] = {survey->shown->pattern, PATTERN_EXTREME_LAST};
  for (int i = 0; i < COUNT_OF(sizes); i++) {
    ARRAY_PUSH(survey->arena, hints->trials,
               trial_new(survey->arena, &survey->subject, options, sizes[i], patterns[i]));
    ARRAY_PUSH(survey->arena, hints->flags, flags);
  }
}

static void try_other_answers(Hints *hints) {
  Survey *survey = hints->survey;
  CheckOptions options = survey->options;
  if (options.kind != CHECK_REDUCE) {
    options.kind =
        options.kind == CHECK_SCAN_INCLUSIVE ? CHECK_SCAN_EXCLUSIVE : CHECK_SCAN_INCLUSIVE;
    try_with(hints, &options,
             arena_printf(survey->arena, "--as %s", CHECK_KIND_NAMES[options.kind]));
  }
  options = survey->options;
  for (options.run.op = OP_ADD; options.run.op <= OP_MIN; options.run.op++)
    if (options.run.op != survey->options.run.op)
      try_with(hints, &options, arena_printf(survey->arena, "--op %s", OP_NAMES[options.run.op]));
}

// Block sizes are taken from the numbers written in the kernel.
static void try_other_shapes(Hints *hints, int most_items) {
  Survey *survey = hints->survey;
  Arena *arena = survey->arena;
  CheckOptions options = survey->options;
  for (options.run.items = 1; options.run.items <= most_items; options.run.items++) {
    const char *items = options.run.items > 1 ? "--items 2" : "";
    options.run.block = survey->options.run.block;
    if (*items) try_with(hints, &options, items);
    for (options.run.block = WARP_LANES;
         options.run.block <= MAX_BLOCK_THREADS && !survey->options.run.block;
         options.run.block *= 2)
      if (program_mentions(survey->subject.program, arena_printf(arena, "%d", options.run.block)))
        try_with(
            hints, &options,
            arena_printf(arena, "--block %d%s%s", options.run.block, *items ? " " : "", items));
  }
}

// Passing counts only on numbers like those that failed: fractions, say, may be the cause.
static int count_powers_of_two(const Survey *survey, bool failing) {
  int count = 0;
  for (int i = 0; i < survey->trials.count; i++)
    count += int_is_power_of_two(survey->trials.items[i]->n) &&
             (failing || survey->trials.items[i]->pattern == survey->shown->pattern) &&
             survey->trials.items[i]->n >= survey->options.run.items &&
             (survey->trials.items[i]->findings.count > 0) == failing;
  return count;
}

// Garbage from an array of the kernel's own, in a kernel whose threads wait for each other.
static void note_unshared_array(Survey *survey) {
  const Program *program = survey->subject.program;
  const FindingArray *findings = &survey->shown->findings;
  if (!program_mentions(program, "__syncthreads")) return;
  for (int i = 0; i < findings->count; i++)
    for (int at = 1;
         at < program->token_count && findings->items[i].kind == FINDING_UNINITIALIZED_READ; at++) {
      const Variable *variable = program_variable_at(program, at);
      if (!variable || program->tokens[at].line != findings->items[i].line || !variable->is_array ||
          variable->function < 0 || variable->type.is_shared)
        continue;
      survey_note(survey,
                  "%s is not declared __shared__ on line %d, so each thread has its own and sees "
                  "nothing that the others write.",
                  variable->name, program->tokens[variable->at].line);
      return;
    }
}

bool survey_add_hints(Survey *survey, Error *error) {
  const CheckOptions *options = &survey->options;
  if (!survey->shown->findings.count || survey->shown->job.reply.outcome != WORKER_RAN ||
      options->run.drop_barrier)
    return true;
  note_unshared_array(survey);
  if (options->kind == CHECK_REDUCE && survey->subject.binding.function->is_kernel &&
      survey->shown->blocks > 1 && trial_has(survey->shown, FINDING_WRONG_RESULT))
    survey_note(
        survey, "The result combines what each of the %d blocks left in %s, as a host would.",
        survey->shown->blocks,
        binding_has(&survey->subject.binding, ARGUMENT_INOUT) ? "the first cell of its tile"
                                                              : "its own cell of the output");
  Hints hints = {.survey = survey};
  bool wants_powers = !options->powers_of_two && !count_powers_of_two(survey, true) &&
                      count_powers_of_two(survey, false) > 2;
  if (wants_powers)
    survey_note(survey,
                "It passes on every power of two%s that was tried. If it is meant only for those, "
                "check it with --powers-of-two.",
                options->run.items > 1
                    ? arena_printf(survey->arena, " from %d on", options->run.items)
                    : "");
  else if (survey->shown->findings.items[0].kind == FINDING_WRONG_RESULT)
    try_other_answers(&hints);
  if (survey->subject.binding.function->is_kernel && !options->run.items && !options->grid &&
      !survey_has(survey, FINDING_BARRIER_DIVERGENCE) && !trial_has(survey->shown, FINDING_RACE))
    try_other_shapes(&hints, wants_powers ? 1 : 2);
  int planned = hints.trials.count;
  if (!trial_run_all(survey->arena, &survey->subject, &hints.trials, survey->progress, error))
    return false;

  bool passes = true;
  for (int i = 0; i < hints.trials.count; i++) {
    const Trial *trial = hints.trials.items[i];
    passes &= !trial->findings.count;
    if (i + 1 < planned && hints.flags.items[i + 1] == hints.flags.items[i]) continue;
    if (passes) {
      survey_note(
          survey,
          "With %s it passes on %d numbers. If that is how it is meant to run, check it so.",
          hints.flags.items[i], trial->n);
      break;
    }
    passes = true;
  }
  return true;
}
