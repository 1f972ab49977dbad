// Launches that are too large to check or draw whole. The time for checking is set so short that it
// is over at once.
#include <stdlib.h>

#include "interpreter/machine.h"
#include "programs/programs.h"
#include "trace/validate.h"

enum { SIDE = 20, THREADS = 64, BLOCKS = SIDE * SIDE, CELLS = BLOCKS * THREADS };

static const char SOURCE[] =
    "extern \"C\" __global__ void mirror(const int *in, int *out, int racy, int stray) {\n"
    "  __shared__ int s[64];\n"
    "  int block = blockIdx.y * gridDim.x + blockIdx.x, t = threadIdx.x, i = block * 64 + t;\n"
    "  s[t] = in[block == stray ? -1 : i] + 1;\n"
    "  if (block != racy) __syncthreads();\n"
    "  out[i] = s[63 - t];\n"
    "}\n";

static Compiled compiled;

static const Trace *run(MachineOptions options, int racy, int stray, int *cells) {
  Arena *arena = test_arena();
  Error error;
  Machine *machine = machine_new(&compiled, options, &(SourceLine){0}, &error);
  assert_non_null(machine);
  for (int i = 0; i < CELLS; i++) cells[i] = i;
  Region *in = machine_allocate(machine, sizeof(int) * CELLS, NULL, NULL, (SourceLine){0});
  Region *out = machine_allocate(machine, in->size, NULL, NULL, (SourceLine){0});
  machine_transfer(machine, &(Transfer){LAUNCH_COPY_IN, "cudaMemcpy", .to.region = in,
                                        .from.host = cells, .size = in->size});
  void *arguments[] = {&in->address, &out->address, &racy, &stray};
  machine_launch(
      machine, &(MachineLaunch){machine_find_kernel(machine, 0, "mirror"), .grid = {SIDE, SIDE, 1},
                                .block = {THREADS, 1, 1}, .arguments = arguments});
  machine_transfer(machine, &(Transfer){LAUNCH_COPY_OUT, "cudaMemcpy", .to.host = cells,
                                        .from.region = out, .size = in->size});
  const Trace *trace = machine_trace(machine, arena);
  machine_free(machine);
  assert_null(trace_fault(arena, trace));
  return trace;
}

static int cells[CELLS];
static const MachineOptions HURRIED = {.check_seconds = 1e-12};

static void every_block_runs_and_is_counted(void **state) {
  (void)state;
  const ProgramRecord *record = run(HURRIED, -1, -1, cells)->program;
  for (int i = 0; i < CELLS; i++) assert_int_equal(cells[i], (i ^ (THREADS - 1)) + 1);
  assert_int_equal(record->blocks_checked, 5);
  assert_int_equal(record->work, CELLS);
  assert_int_equal(record->global_reads, CELLS);
  assert_int_equal(record->faults.count, 0);
  assert_false(record->is_drawn_whole);
}

static void assert_race_drawn(MachineOptions options, int block) {
  const Trace *trace = run(options, block, -1, cells);
  assert_int_equal(trace->program->faults.count, 1);
  const Fault *fault = trace->program->faults.items;
  assert_int_equal(fault->kind, FINDING_RACE);
  assert_true(fault->event && fault->other_event);
  const Launch *launch = &trace->launches.items[fault->launch];
  assert_int_equal(launch->blocks, 1);
  assert_int_equal(launch_true_block(launch, 0), block);
  assert_int_equal(trace->program->work, CELLS);
}

static void the_corners_and_the_middle_are_checked_and_drawn(void **state) {
  (void)state;
  const int CHOSEN[] = {0, SIDE - 1, BLOCKS - SIDE, BLOCKS - 1, BLOCKS / 2 + SIDE / 2};
  for (int i = 0; i < COUNT_OF(CHOSEN); i++) assert_race_drawn(HURRIED, CHOSEN[i]);
}

static void all_are_checked_when_asked(void **state) {
  (void)state;
  assert_race_drawn((MachineOptions){.check_seconds = 1e-12, .checks_all = true}, 123);
}

static void bounds_are_checked_everywhere(void **state) {
  (void)state;
  const ProgramRecord *record = run(HURRIED, -1, 123, cells)->program;
  assert_int_equal(record->faults.count, 1);
  assert_contains(record->faults.items[0].message,
                  "thread 0 of block (3, 6) reads in[-1] on line 4");
}

int main(void) {
  if (!programs_have(COMPILER_AUTO)) return EXIT_SKIPPED;
  Arena *arena = arena_new();
  CompileOptions options = {.text = SOURCE, .device_only = true};
  ARRAY_PUSH(arena, options.paths, "mirror.cu");
  Error error;
  if (!compile_files(arena, &options, NULL, &compiled, &error)) {
    fputs(error.message, stderr);
    return EXIT_FAILURE;
  }
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_block_runs_and_is_counted),
      cmocka_unit_test(the_corners_and_the_middle_are_checked_and_drawn),
      cmocka_unit_test(all_are_checked_when_asked),
      cmocka_unit_test(bounds_are_checked_everywhere),
  };
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  arena_free(arena);
  return failures;
}
