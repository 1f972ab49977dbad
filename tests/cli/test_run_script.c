// The run script, with stand-ins for apt, sudo and CMake so that nothing is installed or built.
#include <string.h>

#include "base/shell.h"
#include "cli/shell.h"
#include "support/testing.h"

static const char STAND_INS[] =
    "mkdir bin built && ln -s \"$(command -v upsweep)\" built/upsweep\n"
    "stand_in() { printf '#!/bin/sh\\n%s\\n' \"$2\" >bin/$1 && chmod +x bin/$1; }\n"
    "stand_in dpkg-query 'for name; do [ \"$name\" = \"$ABSENT\" ] || echo \"installed $name\"; "
    "done'\n"
    "stand_in apt-get 'echo \"apt-get $*\"; exit $APT_STATUS'\n"
    "stand_in sudo 'exec \"$@\"'\n"
    "stand_in cmake 'echo \"cmake $*\"'\n"
    "stand_in ctest 'echo \"ctest $*\"'\n"
    "export PATH=\"$PWD/bin:$PATH\" UPSWEEP_BUILD_DIR=\"$PWD/built\"\n"
    "echo 3 1 7 >'my numbers'\n";

static ProcessResult run_script(int status, const char *environment, const char *arguments) {
  const char *script = shell_quote(test_arena(), UPSWEEP_SOURCE_DIR "/run");
  return test_shell_expecting(
      status, NULL,
      arena_printf(test_arena(), "%s%s %s %s", STAND_INS, environment, script, arguments));
}

static void installs_only_what_is_missing_and_keeps_stdout_clean(void **state) {
  (void)state;
  ProcessResult result =
      run_script(0, "ABSENT=libzip-dev", "run scan-serial --file 'my numbers' --json");
  assert_contains(text_string(&result.errors), "run: installing libzip-dev\n");
  assert_contains(text_string(&result.errors), "--no-install-recommends libzip-dev\n");
  assert_true(text_starts_with(text_string(&result.output), "{"));
  assert_contains(text_string(&result.output), "[3, 4, 11]");
}

static void installs_test_packages_only_for_tests(void **state) {
  (void)state;
  ProcessResult result = run_script(0, "ABSENT=libcmocka-dev", "--version");
  assert_null(strstr(text_string(&result.errors), "apt-get"));
  result = run_script(0, "ABSENT=libcmocka-dev", "test -R numbers");
  assert_contains(text_string(&result.errors), "installing libcmocka-dev");
  assert_contains(text_string(&result.output), "-R numbers");
}

static void says_what_to_do_when_installing_fails(void **state) {
  (void)state;
  ProcessResult result = run_script(3, "ABSENT=cmake APT_STATUS=100", "list");
  assert_contains(text_string(&result.errors), "as root, run: apt-get install cmake");
}

static void brings_in_clang_only_where_there_is_no_compiler(void **state) {
  (void)state;
  for (int has_compiler = 0; has_compiler < 2; has_compiler++) {
    const char *environment = arena_printf(test_arena(),
                                           "rm built/upsweep && stand_in upsweep 'echo "
                                           "\"\\\"compiler\\\": %s\"' && mv bin/upsweep built\n"
                                           "ABSENT=clang APT_STATUS=100",
                                           has_compiler ? "1" : "null");
    ProcessResult result = run_script(0, environment, "list");
    assert_int_equal(!strstr(text_string(&result.errors), "installing clang"), has_compiler);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(installs_only_what_is_missing_and_keeps_stdout_clean),
      cmocka_unit_test(installs_test_packages_only_for_tests),
      cmocka_unit_test(brings_in_clang_only_where_there_is_no_compiler),
      cmocka_unit_test(says_what_to_do_when_installing_fails),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
