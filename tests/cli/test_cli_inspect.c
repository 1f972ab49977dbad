// upsweep inspect, and --line in exports and lessons.
#include <jansson.h>
#include <string.h>

#include "cli/shell.h"
#include "support/testing.h"

#define LATE_FAULT "'" UPSWEEP_SOURCE_DIR "/tests/programs/fixtures/threads/late-fault.cu'"

// Each thread's index and variables, on one line.
static const char *threads_of(const char *script) {
  static char text[1024];
  ProcessResult result = test_shell_expecting(0, NULL, script);
  json_t *printed = json_loads(text_string(&result.output), JSON_REJECT_DUPLICATES, NULL);
  assert_true(json_is_integer(json_object_get(printed, "line")));
  memset(text, 0, sizeof text);
  json_dumpb(json_object_get(printed, "threads"), text, sizeof text - 1, JSON_COMPACT);
  json_decref(printed);
  return text;
}

static void threads_that_do_not_get_there_are_left_out(void **state) {
  (void)state;
  assert_string_equal(
      threads_of("upsweep inspect blelloch --line 36 --pass 2 --variables t,d,r --json"),
      "[{\"thread\":[0,0,0],\"variables\":{\"t\":0,\"d\":2,\"r\":3}},"
      "{\"thread\":[1,0,0],\"variables\":{\"t\":1,\"d\":1,\"r\":3}}]");
  assert_string_equal(threads_of("upsweep inspect blelloch --line 20 --pass 4 --json"), "[]");
  ProcessResult table =
      test_shell_expecting(0, NULL, "upsweep inspect blelloch --line 20 --pass 2 --variables d,r");
  assert_contains(text_string(&table.output),
                  "  thread  d   r\n       0  2   3\n       1  2   7\n");
}

static void any_block_of_any_launch_of_a_program_can_be_asked_for(void **state) {
  (void)state;
  if (!test_has_cuda_compiler()) skip();
  assert_contains(
      threads_of("upsweep inspect " LATE_FAULT
                 " --line late-fault.cu:9 --pass 5 --launch 2 --in-block 199 --json"),
      "{\"thread\":[7,0,0],\"variables\":{\"a\":\"&a[0]\",\"i\":1599,\"k\":4,\"by\":1}}]");
}

static void a_saved_program_keeps_its_threads(void **state) {
  (void)state;
  if (!test_has_cuda_compiler()) skip();
  const char *folder = test_folder();
  test_shell_expecting(1, folder, "upsweep run " LATE_FAULT " --backend cpu --save a.upsweep");
  test_shell_expecting(0, folder,
                       "upsweep export --from a.upsweep --launch 2 --in-block 150 --line 9 --pass "
                       "4 -o a.svg && grep -q 'a\\[1203\\]' a*.svg");
  ProcessResult result = test_shell_expecting(
      2, folder, "upsweep export --from a.upsweep --in-block 7 --line 2 -o b.svg");
  assert_contains(text_string(&result.errors), "were not kept");
}

static void what_is_not_there_is_refused_by_name(void **state) {
  (void)state;
  static const char *const CASES[][2] = {
      {"inspect blelloch", "needs a line"},
      {"inspect blelloch --line 0", "a line's number"},
      {"inspect blelloch --line 999", "there is no line 999"},
      {"inspect blelloch --line 16", "is a comment"},
      {"inspect blelloch --line util.h:3", "no file util.h"},
      {"inspect blelloch --line 20 --launch 2", "there is no launch 2"},
      {"inspect blelloch --line 20 --in-block 0,1", "there is no such block"},
      {"inspect blelloch --line 20 --variables q", "no variable \"q\""},
      {"export blelloch --line 20 --pass 4 -o a.pdf", "the last pass is 3"},
      {"export blelloch --variables d -o a.pdf", "needs a line"},
      {"export blelloch hillis-steele --line 20 -o a.pdf", "one run"},
  };
  for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++)
    test_shell_fails(2, arena_printf(test_arena(), "upsweep %s", CASES[i][0]), CASES[i][1]);
  test_shell_fails(2,
                   "printf '# A\\n\\n## B\\n\\n```figure\\nblelloch --line 20 --pass 9\\n```\\n' > "
                   "a.md; upsweep lesson a.md --check",
                   "pass 9 of line 20");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(threads_that_do_not_get_there_are_left_out),
      cmocka_unit_test(any_block_of_any_launch_of_a_program_can_be_asked_for),
      cmocka_unit_test(a_saved_program_keeps_its_threads),
      cmocka_unit_test(what_is_not_there_is_refused_by_name),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
