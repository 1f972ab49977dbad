#include <signal.h>

#include "base/platform/process.h"
#include "support/testing.h"

#define ARGUMENTS(...) .arguments = ((const char *const[]){__VA_ARGS__, NULL})

static ProcessResult run(ProcessOptions options) {
  ProcessResult result;
  Error error;
  assert_true(process_run(test_arena(), options, &result, &error));
  return result;
}

static void arguments_stay_text(void **state) {
  (void)state;
  ProcessResult result = run((ProcessOptions){ARGUMENTS("printf", "%s|", "a b", "$HOME;*")});
  assert_string_equal(text_string(&result.output), "a b|$HOME;*|");
  assert_int_equal(result.exit_status, 0);
}

static void reports_errors_status_and_folder(void **state) {
  (void)state;
  ProcessResult result =
      run((ProcessOptions){ARGUMENTS("sh", "-c", "pwd >&2; exit 7"), .folder = "/"});
  assert_string_equal(text_string(&result.errors), "/\n");
  assert_int_equal(result.exit_status, 7);
}

static void names_a_missing_program(void **state) {
  (void)state;
  Error error;
  assert_null(process_find(test_arena(), "upsweep-absent"));
  assert_null(process_start(test_arena(), (ProcessOptions){ARGUMENTS("upsweep-absent")}, &error));
  assert_contains(error.message, "cannot find the program upsweep-absent");
}

static void feeds_more_than_a_pipe_holds(void **state) {
  (void)state;
  enum { SIZE = 4 << 20 };
  const char *bytes = arena_alloc(test_arena(), SIZE);
  const char *programs[] = {"cat", "true"};
  for (int i = 0; i < 2; i++) {
    Error error;
    ProcessResult result;
    Process *process =
        process_start(test_arena(), (ProcessOptions){ARGUMENTS(programs[i])}, &error);
    assert_int_equal(process_feed(process, bytes, SIZE), i == 0);
    assert_true(process_finish(process, &result, &error));
    assert_int_equal(result.output.length, i == 0 ? SIZE : 0);
  }
}

static void stops_at_its_limits(void **state) {
  (void)state;
  ProcessResult result = run((ProcessOptions){ARGUMENTS("sleep", "600"), .seconds = 0.05});
  assert_true(result.timed_out);
  assert_int_equal(result.signal, SIGKILL);
  assert_true(run((ProcessOptions){ARGUMENTS("yes"), .most_bytes = 1000}).overflowed);

  Progress progress = {.cancelled = true};
  Error error;
  ProcessOptions options = {ARGUMENTS("sleep", "600"), .progress = &progress};
  assert_false(process_run(test_arena(), options, &result, &error));
  assert_int_equal(error.kind, ERROR_CANCELLED);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(arguments_stay_text),     cmocka_unit_test(reports_errors_status_and_folder),
      cmocka_unit_test(names_a_missing_program), cmocka_unit_test(feeds_more_than_a_pipe_holds),
      cmocka_unit_test(stops_at_its_limits),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
