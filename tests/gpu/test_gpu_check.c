// Users' kernels and dropped barriers on the GPU, against the CPU.
#include "check/checking.h"
#include "running/backends.h"
#include "runtime/runtime.h"

static CheckReport report_on(Backend backend, const Sample *sample, bool mended) {
  CheckOptions options = checking_sample_options(sample, mended);
  options.run.backend = backend;
  return checking_report(test_arena(), &options);
}

static void agrees_with_the_cpu(void **state) {
  const Sample *sample = *state;
  CheckReport faulty = report_on(BACKEND_CUDA, sample, false);
  bool is_unsafe = sample->kind == FINDING_BARRIER_DIVERGENCE ||
                   sample->kind == FINDING_OUT_OF_BOUNDS || sample->kind == FINDING_TIMEOUT;
  assert_int_equal(faulty.analysis->trace->backend, is_unsafe ? BACKEND_CPU : BACKEND_CUDA);
  assert_true(faulty.analysis->findings.count > 0);
  assert_int_equal(faulty.analysis->findings.items[0].kind, sample->kind);
  assert_int_equal(faulty.failing_n, sample->failing_n);

  CheckReport gpu = report_on(BACKEND_AUTO, sample, true),
              cpu = report_on(BACKEND_CPU, sample, true);
  assert_int_equal(gpu.analysis->trace->backend, BACKEND_CUDA);
  assert_int_equal(gpu.analysis->findings.count, 0);
  assert_int_equal(gpu.inputs, cpu.inputs);
  assert_int_equal(gpu.costs.items[0].work, cpu.costs.items[0].work);
}

static void the_plain_build_is_repeated(void **state) {
  (void)state;
  if (!backends_have_gpu()) skip();
  const Analysis *racy =
      running_analyse(test_arena(), "hillis-steele", "n=1024; drop-barrier=2; backend=cuda");
  assert_int_equal(racy->findings.items[0].kind, FINDING_RACE);
  assert_in_range(racy->trace->run.plain_wrong, 1, racy->trace->run.plain_runs);
  // With one thread there is nobody to race with.
  const Analysis *alone =
      running_analyse(test_arena(), "blelloch", "n=2; drop-barrier=2; backend=cuda");
  assert_true(alone->trace->run.plain_runs > 0);
  assert_int_equal(alone->trace->run.plain_wrong, 0);
}

// An argument is a pattern for the tests to run.
int main(int count, char **arguments) {
  Error error;
  if (!runtime_find_gpu(&error)) {
    puts(error.message);
    return EXIT_SKIPPED;
  }
  if (!checking_begin()) return EXIT_SKIPPED;
  if (count > 1) cmocka_set_test_filter(arguments[1]);
  ARRAY(struct CMUnitTest) tests = {0};
  ARRAY_PUSH(test_arena(), tests, (struct CMUnitTest)cmocka_unit_test(the_plain_build_is_repeated));
  for (const Sample *sample = SAMPLES; sample->name; sample++)
    ARRAY_PUSH(
        test_arena(), tests,
        (struct CMUnitTest){sample->name, agrees_with_the_cpu, .initial_state = (void *)sample});
  return _cmocka_run_group_tests("gpu check", tests.items, (size_t)tests.count, NULL, NULL);
}
