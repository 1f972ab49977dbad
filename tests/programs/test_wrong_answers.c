// Whole programs beside a reference that shares none of their code.
#include "base/text.h"
#include "programs/programs.h"
#include "trace/source.h"

static void mistakes_between_launches_are_named_at_their_lines(void **state) {
  (void)state;
  static const char *const MISTAKES[][2] = {
      {"short-copy", "x[5] is already 0, where the reference has 18"},
      {"small-grid", "No thread changes x[5]"},
      {"not-cleared", "An earlier launch left that there"},
      {"extra-launch", "That happens two times, and should happen once"},
      {"whole-division", "divides 43 by 18. Both are integers"},
      {"short-divisor", "No thread reads x[0] in time"},
      {"wrong-order", "It needs the value of x[5]"},
      {"shared-cells", "The nearest is y[1]"},
      {"either-end", "writes to the wrong cell, since that value belongs in y[3]"},
      {"missing-pass", "No launch after the one on line"},
      {"other-array", "The right answer is left in “y”"}};
  Arena *arena = test_arena();
  for (int i = 0; i < COUNT_OF(MISTAKES); i++) {
    ProgramOptions options = programs_options(arena, "why/mistakes.cu", MISTAKES[i][0]);
    options.reference = programs_path(arena, "why/reference.cu");
    const ProgramRecord *record = programs_run(&options);
    const Fault *fault = record->faults.items;
    while (fault < &ARRAY_LAST(record->faults) && fault->kind != FINDING_WRONG_RESULT) fault++;
    assert_true(fault->cause.kind);
    assert_contains(fault->cause.message, MISTAKES[i][1]);
    assert_contains(
        source_line_text(arena, programs_text(arena, "why/mistakes.cu"), fault->lines[0].line),
        arena_printf(arena, "// %s", MISTAKES[i][0]));
    // The reference's names mean nothing to the student.
    assert_null(strstr(fault->message, "given"));
  }
}

int main(int count, char **arguments) {
  (void)count;
  programs_begin(arguments);
  if (!test_has_cuda_compiler()) return EXIT_SKIPPED;
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(mistakes_between_launches_are_named_at_their_lines)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
