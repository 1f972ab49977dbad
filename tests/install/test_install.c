// Installs to a scratch prefix, moves that elsewhere, and uses what is there.
#include "base/shell.h"
#include "cli/arguments.h"
#include "cli/shell.h"
#include "support/testing.h"

static const char *prefix;

static const char *output_of(const char *script) {
  ProcessResult result = test_shell_expecting(0, prefix, script);
  return text_string(&result.output);
}

static int install(void **state) {
  (void)state;
  Arena *arena = test_arena();
  const char *folder = test_folder();
  test_shell_expecting(
      0, folder,
      arena_printf(arena, "%s --install %s --prefix \"$PWD/first\" && mv first 'new home'",
                   shell_quote(arena, UPSWEEP_CMAKE), shell_quote(arena, UPSWEEP_BINARY_DIR)));
  prefix = arena_printf(arena, "%s/new home", folder);
  return 0;
}

static void skip_without(const char *program) {
  if (!process_find(test_arena(), program)) skip();
}

static void the_program_needs_no_other_file(void **state) {
  (void)state;
  assert_contains(output_of("mkdir alone && cp bin/upsweep alone && cd alone &&"
                            "./upsweep export blelloch --theme dark --steps 3 -o frame.svg &&"
                            "cat frame*.svg"),
                  "__syncthreads");
  assert_contains(output_of("alone/upsweep lesson blelloch --check"), "no mistakes");
}

// The kernel has a byte-order mark and CRLF, as if from Windows.
static void it_checks_a_kernel_with_its_own_headers(void **state) {
  (void)state;
  const char *sample = UPSWEEP_SOURCE_DIR "/assets/samples/scan-in-place-mended.cu";
  const char *script = arena_printf(test_arena(),
                                    "{ printf '\\357\\273\\277'; sed 's/$/\\r/' %s; } >mine.cu &&"
                                    "bin/upsweep check mine.cu --as scan-inclusive --backend cpu",
                                    shell_quote(test_arena(), sample));
  assert_contains(output_of(script), "No faults");
}

static void the_desktop_entry_is_valid_and_has_its_icon(void **state) {
  (void)state;
  assert_contains(output_of("icon=$(sed -n 's/^Icon=//p' share/applications/upsweep.desktop)\n"
                            "cat share/icons/hicolor/scalable/apps/$icon.svg"),
                  "<ellipse");
  skip_without("desktop-file-validate");
  assert_string_equal(output_of("desktop-file-validate share/applications/upsweep.desktop"), "");
}

static void the_man_page_has_every_command_and_flag(void **state) {
  (void)state;
  skip_without("groff");
  Arena *arena = test_arena();
  assert_string_equal(output_of("groff -man -Tutf8 -ww -z share/man/man1/upsweep.1 2>&1"), "");
  const char *page = output_of("groff -man -Tutf8 -P-cbou -rLL=200n share/man/man1/upsweep.1");
  for (int i = 0; i < command_count(); i++) {
    assert_contains(page, command_words(arena, command_at(i)));
    for (int j = 0; j < option_count(); j++)
      if (option_at(j)->places & command_at(i)->places)
        assert_contains(page, arena_printf(arena, "  %s", option_flag(arena, option_at(j)->name)));
  }
}

// `words` follow "upsweep", split as bash splits them.
static void expect_completion(const char *words, const char *choices) {
  const char *script = arena_printf(
      test_arena(),
      "bash -c '. share/bash-completion/completions/upsweep; COMP_WORDS=(upsweep %s);"
      "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _upsweep; printf %%s \"${COMPREPLY[*]}\"' 2>&1",
      words);
  assert_string_equal(output_of(script), choices);
}

static void bash_completes_commands_names_flags_and_values(void **state) {
  (void)state;
  expect_completion("exp", "export");
  expect_completion("--vers", "--version");
  expect_completion("help doc", "doctor");
  expect_completion("run skl", "sklansky");
  expect_completion("run --json -n 8 skl", "sklansky");
  expect_completion("run sklansky skl", "");
  expect_completion("compare sklansky --op = max bre", "brent-kung");
  expect_completion("lesson ble", "blelloch");
  expect_completion("show blelloch --back", "--backend");
  expect_completion("show blelloch --backend c", "cuda cpu");
  expect_completion("show blelloch --op = ma", "max");
  expect_completion("show blelloch --input \"\"", "");
  expect_completion("export blelloch -o bi", "bin");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_program_needs_no_other_file),
      cmocka_unit_test(it_checks_a_kernel_with_its_own_headers),
      cmocka_unit_test(the_desktop_entry_is_valid_and_has_its_icon),
      cmocka_unit_test(the_man_page_has_every_command_and_flag),
      cmocka_unit_test(bash_completes_commands_names_flags_and_values),
  };
  return cmocka_run_group_tests(tests, install, NULL);
}
