// The runtime's calls, under each compiler that there is.
#include <stdlib.h>

#include "base/text.h"
#include "programs/programs.h"

static void judge(void **state) {
  for (CompilerKind compiler = COMPILER_NVCC; compiler < COMPILER_COUNT; compiler++)
    if (programs_have(compiler))
      programs_assert_right(programs_judge_cases(test_arena(), *state, compiler, BACKEND_CPU));
}

// AddressSanitizer's new ends the program in place of throwing.
static void new_can_throw(void **state) {
  (void)state;
#ifdef __SANITIZE_ADDRESS__
  skip();
#endif
  ProgramOptions options = programs_options(test_arena(), "host/idioms.cu", "new_throws");
  assert_string_equal(programs_run(&options)->output, "caught\n");
}

// A line for each launch or copy: its name, and its last store.
static const char *steps_of(const char *name, const char *argument, CompilerKind compiler) {
  ProgramOptions options = programs_options(test_arena(), name, argument);
  options.compiler = compiler;
  Trace *trace;
  Error error;
  if (!program_run(test_arena(), &options, NULL, &trace, &error)) fail_msg("%s", error.message);
  Text steps = {.arena = test_arena()};
  for (int i = 0; i < trace->launches.count; i++) {
    const Launch *launch = &trace->launches.items[i];
    const Event *last = &trace->events.items[launch->first_event + launch->event_count - 1];
    text_printf(&steps, "%s: %s[%d] = %s\n", launch->kernel,
                trace->buffers.items[last->buffer].name, last->index,
                value_text(value_of_event(last)).text);
  }
  return text_string(&steps);
}

static void thrust_and_cub_run(void **state) {
  (void)state;
  if (!programs_have(COMPILER_NVCC)) skip();
  programs_assert_right(
      programs_judge_cases(test_arena(), "host/libraries.cu", COMPILER_NVCC, BACKEND_CPU));
  assert_string_equal(steps_of("host/libraries.cu", "thrust_sorts_and_scans", COMPILER_NVCC),
                      "thrust::device_vector: numbers[99] = 0\n"
                      "thrust::sequence: numbers[99] = 1\n"
                      "thrust::sort: numbers[99] = 100\n"
                      "thrust::inclusive_scan: numbers[99] = 5050\n"
                      "thrust::copy: numbers[99] = 5050\n");
  assert_contains(steps_of("host/libraries.cu", "cub_sums", COMPILER_NVCC),
                  "cub::DeviceReduce::Sum: total[0] = 10000\n");
}

// nvcc from PyPI comes without cuBLAS's header.
static void cublas_multiplies(void **state) {
  (void)state;
  if (!programs_have(COMPILER_CLANG)) skip();
  programs_assert_right(
      programs_judge_cases(test_arena(), "host/blas.cu", COMPILER_CLANG, BACKEND_CPU));
  assert_contains(steps_of("host/blas.cu", "by_columns", COMPILER_CLANG),
                  "cublasSgemm: c[3] = 64\n");
}

// Older versions of CUDA refuse a launch with another code, so this takes clang, which acts as 13.
static void calls_return_what_cuda_returns(void **state) {
  (void)state;
  if (!programs_have(COMPILER_CLANG)) skip();
  ProgramOptions options = programs_options(test_arena(), "host/codes.cu", NULL);
  options.compiler = COMPILER_CLANG;
  assert_string_equal(programs_run(&options)->output,
                      programs_text(test_arena(), "host/codes.out"));
}

int main(int count, char **arguments) {
  (void)count;
  programs_begin(arguments);
  if (!programs_have(COMPILER_AUTO)) return EXIT_SKIPPED;
  // In a sanitized build, the children's wild calls of memcpy and memset must do their harm.
  setenv("ASAN_OPTIONS", "replace_intrin=0", true);
  const struct CMUnitTest tests[] = {
      {"the_hosts_mistakes_are_found", judge, NULL, NULL, "host/mistakes.cu"},
      {"right_idioms_raise_no_alarm", judge, NULL, NULL, "host/idioms.cu"},
      {"crashes_have_their_lines", judge, NULL, NULL, "host/wild.cu"},
      cmocka_unit_test(new_can_throw),
      cmocka_unit_test(thrust_and_cub_run),
      cmocka_unit_test(cublas_multiplies),
      cmocka_unit_test(calls_return_what_cuda_returns),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
