// Right programs that use much of CUDA must print what a GPU prints, and raise no alarm.
#include "programs/programs.h"

static void assert_prints_the_same(const char *stem, CompilerKind compiler) {
  Arena *arena = test_arena();
  if (!programs_have(compiler)) skip();
  ProgramOptions options = programs_options(arena, arena_printf(arena, "device/%s.cu", stem), NULL);
  options.compiler = compiler;
  const ProgramRecord *record = programs_run(&options);
  if (record->faults.count) fail_msg("%s", record->faults.items[0].message);
  assert_string_equal(record->output,
                      programs_text(arena, arena_printf(arena, "device/%s.out", stem)));
}

static void under_nvcc(void **stem) {
  assert_prints_the_same(*stem, COMPILER_NVCC);
}

static void under_clang(void **stem) {
  assert_prints_the_same(*stem, COMPILER_CLANG);
}

int main(int count, char **arguments) {
  (void)count;
  programs_begin(arguments);
  if (!programs_have(COMPILER_AUTO)) return EXIT_SKIPPED;
  const struct CMUnitTest tests[] = {
      {"the_language_under_nvcc", under_nvcc, NULL, NULL, "language"},
      {"the_language_under_clang", under_clang, NULL, NULL, "language"},
      {"the_library_under_nvcc", under_nvcc, NULL, NULL, "device-library"},
      {"the_library_under_clang", under_clang, NULL, NULL, "device-library"},
      {"headers_that_only_nvcc_has", under_nvcc, NULL, NULL, "nvcc-only"},
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
