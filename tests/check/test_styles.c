// Kernels typed in many styles. Each fixture's second line says what to expect of it: "passes",
// a first finding and its line, or "refused" with a line and a part of the message.
#include <glob.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "check/checking.h"

static void does_as_expected(void **state) {
  Arena *arena = arena_new();
  CheckOptions options =
      checking_options(arena_printf(arena, "tests/check/fixtures/%s", (const char *)*state));
  FileContents contents;
  Error error;
  assert_true(file_read(arena, options.path, 1 << 20, &contents, &error));
  const char *expected = strstr(contents.bytes, "expect: ") + strlen("expect: ");
  expected = arena_strndup(arena, expected, strcspn(expected, "\n"));

  CheckReport report;
  if (!check_file(arena, &options, NULL, &report, &error)) {
    const char *start = arena_printf(arena, "refused %d ", error.line);
    if (error.kind != ERROR_INPUT || !text_starts_with(expected, start))
      fail_msg("%s", error.message);
    assert_contains(error.message, expected + strlen(start));
    assert_null(strstr(error.message, "own::"));
  } else if (report.analysis->findings.count) {
    const Finding *first = &report.analysis->findings.items[0];
    assert_string_equal(arena_printf(arena, "%s %d", FINDING_NAMES[first->kind], first->line),
                        expected);
  } else {
    assert_string_equal("passes", expected);
  }
  arena_free(arena);
}

int main(void) {
  glob_t found;
  if (glob(UPSWEEP_SOURCE_DIR "/tests/check/fixtures/*.cu", 0, NULL, &found) != 0) return 1;
  struct CMUnitTest *tests = ARENA_ARRAY(test_arena(), struct CMUnitTest, found.gl_pathc);
  for (size_t i = 0; i < found.gl_pathc; i++) {
    const char *name = file_base_name(found.gl_pathv[i]);
    tests[i] = (struct CMUnitTest){name, does_as_expected, .initial_state = (void *)name};
  }
  int failures = _cmocka_run_group_tests("styles", tests, found.gl_pathc, NULL, NULL);
  globfree(&found);
  return failures;
}
