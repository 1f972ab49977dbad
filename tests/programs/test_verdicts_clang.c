#include "programs/programs.h"

static void every_program_gets_its_verdict(void **state) {
  (void)state;
  programs_assert_right(programs_judge_verdicts(test_arena(), COMPILER_CLANG, BACKEND_CPU));
}

int main(int count, char **arguments) {
  (void)count;
  programs_begin(arguments);
  if (!programs_have(COMPILER_CLANG)) return EXIT_SKIPPED;
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_program_gets_its_verdict)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
