// --smallest, and the constants that it changes.
#include "base/text.h"
#include "program/constants.h"
#include "programs/programs.h"

static void constants_are_those_made_of_numbers_alone(void **state) {
  (void)state;
  const char *text =
      "#define N (1 << 20)  // Cells.\n"
      "#define HALF N / 2\n"
      "#define TWICE(x) 2 * x\n"
      "enum { ROWS = 3 * (4 + 1) - 1, COLUMNS = 0x10u };\n"
      "int length = argc > 1 ? atoi(argv[1]) : 1000, other = a, third = b ? c : d;\n"
      "void f() { first = second = a ? b : 12; }\n"
      "__global__ void k() { int inside = 64; }\n"
      "int main() { float f = 2.5, g = 1e3; long big = 1L << 40; int n = 7; if (n == 9) n += 5; "
      "}\n";
  ConstantArray constants = constants_read(test_arena(), text);
  Text found = {.arena = test_arena()};
  for (int i = 0; i < constants.count; i++) {
    text_printf(&found, "%s=%lld ", constants.items[i].name, (long long)constants.items[i].value);
    constants.items[i].value = 2;
  }
  assert_string_equal(found.bytes, "N=1048576 ROWS=14 COLUMNS=16 length=1000 first=12 n=7 ");
  const char *written = constants_write(test_arena(), text, constants);
  assert_contains(written, "#define N 2  // Cells.\n");
  assert_contains(written, "enum { ROWS = 2, COLUMNS = 2 };\n");
}

static const Trace *smallest_of(const char *name, const char *argument, const char *reference) {
  if (!test_has_cuda_compiler()) skip();
  Arena *arena = test_arena();
  ProgramOptions options = programs_options(arena, name, argument);
  options.reference = reference ? programs_path(arena, reference) : NULL;
  options.seeks_smallest = true;
  Trace *trace;
  Error error;
  if (!program_run(arena, &options, NULL, &trace, &error)) fail_msg("%s", error.message);
  return trace;
}

static void a_wrong_sum_shrinks_until_its_cause_is_found(void **state) {
  (void)state;
  // One block is not enough for this mistake.
  const Trace *trace = smallest_of("why/large.cu", "block", "why/large-reference.cu");
  assert_string_equal(trace->run.setting, "N = 4 and BLOCK = 2");
  assert_int_equal(trace->program->faults.items[0].cause.lines[0].line, 8);
  assert_contains(ARRAY_LAST(trace->program->notes), "N = 65,536 and BLOCK = 256");
}

static void a_length_that_ends_inside_a_block_still_does(void **state) {
  (void)state;
  const Trace *trace = smallest_of("why/unguarded.cu", NULL, NULL);
  assert_string_equal(trace->run.setting, "n = 3 and threads = 2");
  assert_int_equal(trace->program->faults.items[0].kind, FINDING_OUT_OF_BOUNDS);
}

static void a_length_may_be_an_argument(void **state) {
  (void)state;
  const Trace *trace = smallest_of("why/unguarded.cu", "3000", NULL);
  assert_string_equal(trace->run.setting, "argv[1] = 3 and threads = 2");
}

static void a_right_program_keeps_its_sizes(void **state) {
  (void)state;
  const Trace *trace = smallest_of("why/large.cu", "none", "why/large-reference.cu");
  assert_null(trace->run.setting);
  assert_int_equal(trace->program->blocks, 256);
}

static void a_reference_that_cannot_shrink_is_named(void **state) {
  (void)state;
  const Trace *trace = smallest_of("why/large.cu", "block", "why/reference.cu");
  assert_null(trace->run.setting);
  assert_contains(ARRAY_LAST(trace->program->notes), "no constant for the length 65,536");
}

int main(int count, char **arguments) {
  (void)count;
  programs_begin(arguments);
  const struct CMUnitTest tests[] = {cmocka_unit_test(constants_are_those_made_of_numbers_alone),
                                     cmocka_unit_test(a_wrong_sum_shrinks_until_its_cause_is_found),
                                     cmocka_unit_test(a_length_that_ends_inside_a_block_still_does),
                                     cmocka_unit_test(a_length_may_be_an_argument),
                                     cmocka_unit_test(a_right_program_keeps_its_sizes),
                                     cmocka_unit_test(a_reference_that_cannot_shrink_is_named)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
