// Kernels typed in many styles. Each fixture's second line says what to expect of it: "passes",
// or else a first finding or "refused", with its line and any part of the message.
#include <glob.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "check/checking.h"

static CompilerKind compiler;

static void does_as_expected(void **state) {
  Arena *arena = arena_new();
  CheckOptions options =
      checking_options(arena_printf(arena, "tests/check/fixtures/%s", (const char *)*state));
  options.build.compiler = compiler;
  FileContents contents;
  Error error;
  assert_true(file_read(arena, options.path, 1 << 20, &contents, &error));
  const char *expected = strstr(contents.bytes, "expect: ") + strlen("expect: ");
  expected = arena_strndup(arena, expected, strcspn(expected, "\n"));

  CheckReport report;
  const char *outcome = "passes", *message = "";
  if (!check_file(arena, &options, NULL, &report, &error)) {
    outcome =
        arena_printf(arena, "%s %d", error.kind == ERROR_INPUT ? "refused" : "failed", error.line);
    message = error.message;
  } else if (report.analysis->findings.count) {
    const Finding *first = &report.analysis->findings.items[0];
    outcome = arena_printf(arena, "%s %d", FINDING_NAMES[first->kind], first->line);
    message = first->message;
  }
  size_t length = strlen(outcome);
  if (!text_starts_with(expected, outcome) || (expected[length] && expected[length] != ' '))
    fail_msg("%s %s", outcome, message);
  assert_contains(message, expected + length + (expected[length] == ' '));
  arena_free(arena);
}

// clang is the quicker, so it is used if it is there, unless the argument is "nvcc".
int main(int count, char **arguments) {
  if (!checking_begin()) return EXIT_SKIPPED;
  bool wants_nvcc = count > 1 && text_equal(arguments[1], "nvcc");
  compiler = wants_nvcc || !checking_has(COMPILER_CLANG) ? COMPILER_NVCC : COMPILER_CLANG;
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
