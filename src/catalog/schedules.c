#include "catalog/schedules.h"

#include "base/integers.h"
#include "device/device.h"

bool schedules_given(const RunOptions *options) {
  return options->schedule || options->schedule_seed;
}

bool schedules_choose_backend(const RunOptions *options, Backend *chosen, Error *error) {
  if (!schedules_given(options)) return device_choose(options->backend, chosen, error);
  *chosen = BACKEND_CPU;
  if (options->schedule_seed && options->schedule && options->schedule != SCHEDULE_RANDOM)
    return error_set(error, ERROR_INPUT, "--schedule-seed applies only to --schedule random");
  return options->backend != BACKEND_CUDA ||
         error_set(error, ERROR_INPUT,
                   "--schedule needs the CPU back end: a GPU orders its threads itself");
}

void schedules_describe(const RunOptions *options, RunDescription *run) {
  run->schedule = options->schedule_seed ? SCHEDULE_RANDOM : options->schedule;
  run->schedule_seed = run->schedule == SCHEDULE_RANDOM ? int_max(options->schedule_seed, 1) : 0;
}

void schedules_set_attempt(RunOptions *options, int attempt) {
  options->schedule = (Schedule)int_min(SCHEDULE_FORWARD + attempt, SCHEDULE_RANDOM);
  options->schedule_seed = int_max(attempt - 1, 0);
}

const char *schedules_outcome(Arena *arena, const Trace *trace, bool wrong) {
  if (wrong)
    return arena_printf(arena, "%s gives a wrong answer", trace_schedule_label(arena, trace));
  return arena_printf(arena, "none of the %d schedules tried gives a wrong answer",
                      SCHEDULES_SOUGHT);
}
