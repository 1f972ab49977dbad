#include "catalog/watched.h"

#include "catalog/interpret.h"
#include "input/numbers.h"
#include "options/words.h"

static const Trace *interpret(Arena *arena, const RunOptions *options, ThreadWatch watch,
                              Progress *progress, Error *error) {
  MachineOptions machine = {
      .checks_all = true, .most_events = -1, .watch = watch, .progress = progress};
  RunResult result;
  return catalog_interpret(arena, options, &machine, &result, error) ? result.trace : NULL;
}

// A run's flags may name files, which are not to be read: their numbers are in the trace.
static void replace_file(Arena *arena, Words *words, const char *file, const char *typed,
                         const Numbers *numbers) {
  if (!words_find(words, file)) return;
  *words = words_with(arena, words, file, NULL);
  *words = words_with(arena, words, "column", NULL);
  *words = words_with(arena, words, typed, numbers_text(arena, numbers));
}

static bool options_of(Arena *arena, const Trace *run, RunOptions *options, Error *error) {
  Words words;
  if (!words_read(arena, run->run.flags, 0, IN_RUN, &words, error)) return false;
  replace_file(arena, &words, "file", "input", &run->input);
  replace_file(arena, &words, "with-file", "with", &run->with);
  *options = (RunOptions){.algorithm = run->run.algorithm};
  if (!words_refuse_strays(arena, &words, IN_PAGE_RUN, "a run", error) ||
      !words_apply(arena, &words, OPTIONS(options), error))
    return false;
  if (run->run.type == VALUE_F32) options->type = VALUE_F32;
  options->schedule = run->run.schedule;
  options->schedule_seed = run->run.schedule == SCHEDULE_RANDOM ? run->run.schedule_seed : 0;
  return true;
}

static bool has_same_sources(const Trace *run, const Trace *again) {
  for (int i = 0; i < run->sources.count; i++)
    for (int j = 0; j < again->sources.count; j++)
      if (text_equal(run->sources.items[i].path, again->sources.items[j].path) &&
          !text_equal(run->sources.items[i].text, again->sources.items[j].text))
        return false;
  return true;
}

const Trace *catalog_watched(Arena *arena, const Trace *run, ThreadWatch watch, Progress *progress,
                             Error *error) {
  if (run->threads) return run;
  if (run->program || !catalog_find(run->run.algorithm, error)) {
    error_set(error, ERROR_INPUT,
              "this run was made without its threads' variables; run the program again with "
              "\"upsweep show\"");
    return NULL;
  }
  RunOptions options;
  const Trace *again = options_of(arena, run, &options, error)
                           ? interpret(arena, &options, watch, progress, error)
                           : NULL;
  if (!again || has_same_sources(run, again)) return again;
  error_set(error, ERROR_INPUT,
            "the kernel has changed since this run was saved, so its variables are not known; run "
            "%s again",
            run->run.algorithm);
  return NULL;
}

const Trace *catalog_watch(Arena *arena, const RunOptions *options, ThreadWatch watch,
                           Progress *progress, Error *error) {
  if (!options->drop_barrier) return interpret(arena, options, watch, progress, error);
  // The schedule that shows the race has to be sought.
  RunOptions on_cpu = *options;
  on_cpu.backend = BACKEND_CPU;
  RunResult result;
  return catalog_run(arena, &on_cpu, progress, &result, error)
             ? catalog_watched(arena, result.trace, watch, progress, error)
             : NULL;
}
