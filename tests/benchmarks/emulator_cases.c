// The interpreter beside a plain loop and beside the recorder, and a whole `run --json`.
#include "base/platform/process.h"
#include "benchmarks/benchmark.h"
#include "catalog/interpret.h"
#include "support/testing.h"

enum { SIDE = 512 };

static bool run_upsweep(Arena *arena, const void *arguments, Error *error) {
  ProcessResult result;
  return process_run(arena, (ProcessOptions){.arguments = arguments}, &result, error) &&
         (result.exit_status == 0 || error_set(error, ERROR_MACHINE, "upsweep failed"));
}

// The side is not known to the compiler, as it is not to the kernel's.
static void multiply(const float *a, const float *b, float *c, int n) {
  for (int row = 0; row < n; row++)
    for (int column = 0; column < n; column++) {
      float sum = 0;
      for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + column];
      c[row * n + column] = sum;
    }
}

static bool run_loop(Arena *arena, const void *argument, Error *error) {
  (void)argument;
  static volatile int side = SIDE;
  float *a = ARENA_ARRAY(arena, float, SIDE *SIDE), *b = ARENA_ARRAY(arena, float, SIDE *SIDE);
  float *c = ARENA_ARRAY(arena, float, SIDE *SIDE);
  for (int i = 0; i < SIDE * SIDE; i++) a[i] = b[i] = 1;
  multiply(a, b, c, side);
  return c[SIDE * SIDE - 1] == SIDE || error_set(error, ERROR_MACHINE, "the product is wrong");
}

#define UPSWEEP(...) ((const char *const[]){UPSWEEP_PROGRAM, __VA_ARGS__, "--backend", "cpu", NULL})
#define PRODUCT(side) UPSWEEP("run", PRODUCT_FILE, side, "--check-all")

static const char PRODUCT_FILE[] = UPSWEEP_SOURCE_DIR "/tests/figure/fixtures/tiled-product.cu";

// The first run compiles it.
static bool sample_product(Samples *samples, const void *arguments, Error *error) {
  if (!run_upsweep(samples->arena, arguments, error)) return false;
  for (int i = 0; i < REPEATS; i++) {
    Moment start = moment_now();
    if (!run_upsweep(samples->arena, arguments, error)) return false;
    samples_add_since(samples, start);
  }
  return true;
}

// What `cost` runs at 2^20, with one back end or the other.
static bool count_large(Arena *arena, const void *is_interpreted, Error *error) {
  static const char *const NAMES[] = {
      "map",       "reduce-tiled", "reduce-cascade", "blelloch-global", "hillis-steele-global",
      "scan-tiled"};
  for (int i = 0; i < COUNT_OF(NAMES); i++) {
    RunOptions options = {
        .algorithm = NAMES[i], .n = 1 << 20, .counts_only = true, .backend = BACKEND_CPU};
    MachineOptions counting = {.check_seconds = 1e-9, .most_events = -1};
    RunResult result;
    if (!(*(const bool *)is_interpreted
              ? catalog_interpret(arena, &options, &counting, &result, error)
              : catalog_run(arena, &options, NULL, &result, error)))
      return false;
    if (trace_first_difference(result.trace) >= 0)
      return error_set(error, ERROR_MACHINE, "%s is wrong", NAMES[i]);
    arena_clear(arena);
  }
  return true;
}

const BenchmarkCase EMULATOR_CASES[] = {
    {"product of 512, a plain C loop", run_loop, .target = NO_TARGET},
    {"product of 512, tiled", NULL, UPSWEEP("run", PRODUCT_FILE, "-DN=512"), NO_TARGET,
     sample_product, NULL},
    {"product of 512, tiled, all checked", NULL, PRODUCT("-DN=512"), NO_TARGET, sample_product,
     NULL},
    {"product of 240, a tenth of that work", NULL, PRODUCT("-DN=240"), NO_TARGET, sample_product,
     NULL},
    // A fiftieth of the 1.13 s of Numba's simulator.
    {"whole process: run blelloch -n 1024 --json", run_upsweep,
     UPSWEEP("run", "blelloch", "-n", "1024", "--json"), .target = 22.6},
    {"whole process: --version", run_upsweep, UPSWEEP("--version"), .target = NO_TARGET},
    {"six counts at 2^20, recorder", count_large, &(const bool){false}, .target = NO_TARGET},
    {"six counts at 2^20, interpreter", count_large, &(const bool){true}, .target = NO_TARGET},
    {0},
};
