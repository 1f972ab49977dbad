// The runtime's calls, under each compiler that there is.
#include "programs/programs.h"

static void judge(void **state) {
  for (CompilerKind compiler = COMPILER_NVCC; compiler < COMPILER_COUNT; compiler++)
    if (programs_have(compiler))
      programs_assert_right(programs_judge_cases(test_arena(), *state, compiler, BACKEND_CPU));
}

static void thrust_and_cub_run(void **state) {
  (void)state;
  if (!programs_have(COMPILER_NVCC)) skip();
  programs_assert_right(programs_judge_cases(test_arena(), "host/libraries.cu", COMPILER_NVCC, BACKEND_CPU));
}

// nvcc from PyPI comes without cuBLAS's header.
static void cublas_multiplies(void **state) {
  (void)state;
  if (!programs_have(COMPILER_CLANG)) skip();
  programs_assert_right(programs_judge_cases(test_arena(), "host/blas.cu", COMPILER_CLANG, BACKEND_CPU));
}

// Older versions of CUDA refuse a launch with another code, so this takes clang, which acts as 13.
static void calls_return_what_cuda_returns(void **state) {
  (void)state;
  if (!programs_have(COMPILER_CLANG)) skip();
  ProgramOptions options = programs_options(test_arena(), "host/codes.cu", NULL);
  options.compiler = COMPILER_CLANG;
  assert_string_equal(programs_run(&options)->output, programs_text(test_arena(), "host/codes.out"));
}

int main(int count, char **arguments) {
  (void)count;
  programs_begin(arguments);
  if (!programs_have(COMPILER_AUTO)) return EXIT_SKIPPED;
  const struct CMUnitTest tests[] = {
      {"the_hosts_mistakes_are_found", judge, NULL, NULL, "host/mistakes.cu"},
      {"right_idioms_raise_no_alarm", judge, NULL, NULL, "host/idioms.cu"},
      {"crashes_have_their_lines", judge, NULL, NULL, "host/wild.cu"},
      cmocka_unit_test(thrust_and_cub_run),
      cmocka_unit_test(cublas_multiplies),
      cmocka_unit_test(calls_return_what_cuda_returns),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
