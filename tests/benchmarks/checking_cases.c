// A tiled product of 128 with every block checked, beside Oclgrind on the same kernel.
#include "base/platform/process.h"
#include "benchmarks/benchmark.h"
#include "support/testing.h"

static bool run_to_end(Arena *arena, ProcessOptions options, Error *error) {
  ProcessResult result;
  return process_run(arena, options, &result, error) &&
         (result.exit_status == 0 ||
          error_set(error, ERROR_MACHINE, "%s failed", options.arguments[0]));
}

static bool run_ours(Arena *arena, const void *argument, Error *error) {
  (void)argument;
  const char *path = UPSWEEP_SOURCE_DIR "/tests/figure/fixtures/tiled-product.cu";
  const char *arguments[] = {UPSWEEP_PROGRAM, "run",       path,  "-DN=128",
                             "--check-all",   "--backend", "cpu", NULL};
  return run_to_end(arena, (ProcessOptions){.arguments = arguments}, error);
}

static bool run_oclgrind(Arena *arena, const void *argument, Error *error) {
  (void)argument;
  const char *arguments[] = {"oclgrind-kernel", "--data-races", "--uninitialized",
                             "tiled-product.sim", NULL};
  return run_to_end(arena,
                    (ProcessOptions){.arguments = arguments,
                                     .folder = UPSWEEP_SOURCE_DIR "/tests/benchmarks/fixtures"},
                    error);
}

// Fifty times as fast is two per cent.
static bool sample_share(Samples *samples, const void *argument, Error *error) {
  if (!run_ours(samples->arena, argument, error)) return false;
  for (int i = 0; i < REPEATS; i++) {
    Moment start = moment_now();
    if (!run_oclgrind(samples->arena, argument, error)) return false;
    double theirs = moment_now().clock - start.clock;
    start = moment_now();
    if (!run_ours(samples->arena, argument, error)) return false;
    ARRAY_PUSH(samples->arena, samples->values, 100 * (moment_now().clock - start.clock) / theirs);
  }
  return true;
}

const BenchmarkCase CHECKING_CASES[] = {
    {"checked product of 128, share of Oclgrind's time", NULL, NULL, 2, sample_share, "%"},
    {"checked product of 128", run_ours, NULL, NO_TARGET, NULL, NULL},
    {0},
};
