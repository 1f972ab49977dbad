// Whole programs with each launch on the GPU too: the verdicts stay, and the results agree.
#include "programs/programs.h"
#include "runtime/runtime.h"

static void verdicts_stay_and_right_programs_agree(void **state) {
  (void)state;
  programs_assert_right(programs_judge_verdicts(test_arena(), COMPILER_NVCC, BACKEND_CUDA));
}

static void cases_agree(void **state) {
  programs_assert_right(programs_judge_cases(test_arena(), *state, COMPILER_NVCC, BACKEND_CUDA));
}

static const ProgramRecord *run_on_both(const char *name) {
  ProgramOptions options = programs_options(test_arena(), "host/gpu.cu", name);
  options.backend = BACKEND_CUDA;
  return programs_run(&options);
}

static void a_cell_that_differs_is_told(void **state) {
  (void)state;
  const ProgramRecord *record = run_on_both("differs");
  assert_int_equal(record->launches.items[0].gpu_differences, 1);
  assert_contains(record->notes.items[0], "out[1] is");
}

static void the_cpu_carries_on_after_a_fault(void **state) {
  (void)state;
  const ProgramRecord *record = run_on_both("faults");
  assert_string_equal(record->output, "8\n");
  assert_false(record->launches.items[1].ran_on_gpu);
  assert_contains(record->notes.items[0], "that and all later launches ran only on the CPU");
}

int main(int count, char **arguments) {
  (void)count;
  programs_begin(arguments);
  Error error = {.message = "there is no nvcc"};
  if (!programs_have(COMPILER_NVCC) || !runtime_find_gpu(&error)) {
    puts(error.message);
    return EXIT_SKIPPED;
  }
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_cell_that_differs_is_told),
      cmocka_unit_test(the_cpu_carries_on_after_a_fault),
      {"idioms_agree", cases_agree, NULL, NULL, "host/idioms.cu"},
      {"libraries_agree", cases_agree, NULL, NULL, "host/libraries.cu"},
      cmocka_unit_test(verdicts_stay_and_right_programs_agree),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
