// A long launch is checked on all cores, and must give what checking it in order gives.
#include <stdlib.h>

#include "interpreter/machine.h"
#include "programs/programs.h"

enum { THREADS = 64, BLOCKS = 300, CELLS = BLOCKS * THREADS, LAPS = 400, LATE = 250 };
enum {
  NO_BUG,
  SHARED_RACE,
  WRITES_NEIGHBOUR,
  READS_FIRST_BLOCK,
  WRITES_INPUT,
  STRAYS,
  WRITES_SPARE
};

static const char SOURCE[] =
    "extern \"C\" __global__ void add(int *in, int *out, int *spare, int bug, int late, int laps) "
    "{\n"
    "  __shared__ int s[64];\n"
    "  int t = threadIdx.x, i = blockIdx.x * 64 + t, sum = 0;\n"
    "  if (blockIdx.x != late) bug = 0;\n"
    "  s[t] = in[i];\n"
    "  __syncthreads();\n"
    "  for (int k = 0; k < laps; k++) sum += s[63 - t];\n"
    "  if (bug == 1) s[t] = 0;\n"
    "  out[i] += sum;\n"
    "  if (bug == 2 && t == 0) out[i - 1] = -1;\n"
    "  if (bug == 3) out[i] += out[t];\n"
    "  if (bug == 4) in[t] = 7;\n"
    "  if (bug == 5) out[-1] = 0;\n"
    "  if (bug == 6) spare[i] += 1;\n"
    "}\n";

static Compiled compiled;
static int out[CELLS], spare[CELLS];

static const ProgramRecord *run(int bug) {
  Machine *machine = machine_new(&compiled, (MachineOptions){.checks_all = true, .most_events = -1},
                                 &(SourceLine){0}, &(Error){0});
  assert_non_null(machine);
  for (int i = 0; i < CELLS; i++) out[i] = 1;
  Region *regions[3];
  for (int i = 0; i < COUNT_OF(regions); i++) {
    regions[i] = machine_allocate(machine, sizeof out, NULL, NULL, (SourceLine){0});
    machine_transfer(machine, &(Transfer){LAUNCH_COPY_IN, "cudaMemcpy", .to.region = regions[i],
                                          .from.host = out, .size = sizeof out});
  }
  int late = LATE, laps = LAPS;
  void *arguments[] = {
      &regions[0]->address, &regions[1]->address, &regions[2]->address, &bug, &late, &laps};
  machine_launch(machine,
                 &(MachineLaunch){machine_find_kernel(machine, 0, "add"), .grid = {BLOCKS, 1, 1},
                                  .block = {THREADS, 1, 1}, .arguments = arguments});
  memcpy(out, regions[1]->bytes, sizeof out);
  memcpy(spare, regions[2]->bytes, sizeof spare);
  const ProgramRecord *record = machine_trace(machine, test_arena())->program;
  machine_free(machine);
  assert_int_equal(record->blocks_checked, BLOCKS);
  return record;
}

static void a_sound_launch_is_run_and_counted_once(void **state) {
  (void)state;
  for (int bug = NO_BUG; bug <= WRITES_SPARE; bug += WRITES_SPARE) {
    const ProgramRecord *record = run(bug);
    assert_int_equal(record->faults.count, 0);
    assert_int_equal(record->work, CELLS * (LAPS + 1) + (bug ? THREADS : 0));
    for (int i = 0; i < CELLS; i++) assert_int_equal(out[i], 1 + LAPS);
    assert_int_equal(spare[LATE * THREADS], bug ? 2 : 1);
  }
}

static void each_late_fault_is_found(void **state) {
  (void)state;
  static const char *const WORDS[] = {
      [SHARED_RACE] = "on line 8",
      [WRITES_NEIGHBOUR] = "thread 63 of block 249",
      [READS_FIRST_BLOCK] = "thread 0 of block 250 reads out[0] on line 11",
      [WRITES_INPUT] = "on line 12",
      [STRAYS] = "out[-1] on line 13"};
  for (int bug = SHARED_RACE; bug <= STRAYS; bug++) {
    const ProgramRecord *record = run(bug);
    assert_int_equal(record->faults.count, 1);
    assert_int_equal(record->faults.items[0].kind,
                     bug == STRAYS ? FINDING_OUT_OF_BOUNDS : FINDING_RACE);
    assert_contains(record->faults.items[0].message, WORDS[bug]);
    assert_int_equal(out[CELLS / 2], 1 + LAPS);
  }
}

int main(void) {
  if (!programs_have(COMPILER_AUTO)) return EXIT_SKIPPED;
  CompileOptions options = {.text = SOURCE, .device_only = true};
  ARRAY_PUSH(test_arena(), options.paths, "add.cu");
  Error error;
  if (!compile_files(test_arena(), &options, NULL, &compiled, &error)) {
    fputs(error.message, stderr);
    return EXIT_FAILURE;
  }
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_sound_launch_is_run_and_counted_once),
                                     cmocka_unit_test(each_late_fault_is_found)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
