// What the interpreter finds in kernels and what it counts, under each compiler that there is.
#include "programs/programs.h"
#include "trace/validate.h"

static void judge(void **state) {
  for (CompilerKind compiler = COMPILER_NVCC; compiler < COMPILER_COUNT; compiler++)
    if (programs_have(compiler))
      programs_assert_right(programs_judge_cases(test_arena(), *state, compiler, BACKEND_CPU));
}

static void assert_counts(CompilerKind compiler, const char *name, int work, int span) {
  ProgramOptions options = programs_options(test_arena(), "kernels/counted.cu", name);
  options.compiler = compiler;
  Trace *trace = NULL;
  Error error;
  if (!program_run(test_arena(), &options, NULL, &trace, &error)) fail_msg("%s", error.message);
  int drawn = 0, by_level = 0;
  for (int i = 0; i < trace->events.count; i++) drawn += event_is_work(&trace->events.items[i]);
  for (int i = 0; i < trace->work_at_level.count; i++)
    by_level += (int)trace->work_at_level.items[i];
  const ProgramRecord *record = trace->program;
  if (record->work != work || record->span != span || drawn != work || by_level != work)
    fail_msg("%s under %s: work %d (%d drawn, %d by level), span %d", name,
             COMPILER_NAMES[compiler], (int)record->work, drawn, by_level, (int)record->span);
  assert_int_equal(record->faults.count, 0);
  assert_null(trace_fault(test_arena(), trace));
}

static void work_and_span_are_the_textbooks(void **state) {
  (void)state;
  for (CompilerKind compiler = COMPILER_NVCC; compiler < COMPILER_COUNT; compiler++) {
    if (!programs_have(compiler)) continue;
    assert_counts(compiler, "hillis_steele", 17, 3);
    assert_counts(compiler, "blelloch", 14, 6);
    assert_counts(compiler, "butterfly", 32 * 5, 5);
    assert_counts(compiler, "histogram", 8, 1);
    assert_counts(compiler, "sparse_rows", 12, 3);
    assert_counts(compiler, "product", 2 * 8 * 8 * 8, 2 * 8);
  }
}

int main(int count, char **arguments) {
  (void)count;
  programs_begin(arguments);
  if (!programs_have(COMPILER_AUTO)) return EXIT_SKIPPED;
  const struct CMUnitTest tests[] = {
      {"faults_are_found", judge, NULL, NULL, "kernels/faults.cu"},
      {"right_idioms_raise_no_alarm", judge, NULL, NULL, "kernels/idioms.cu"},
      cmocka_unit_test(work_and_span_are_the_textbooks),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
