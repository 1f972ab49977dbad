// Replays the fuzzer's seeds and findings. A file whose name starts with "seed" must be accepted,
// so that fuzzing goes on reaching past the first refusal.
#include <glob.h>

#include "base/text.h"
#include "fuzz/readers.h"
#include "support/testing.h"

static void replay(const Reader *reader, const char *path) {
  Arena *arena = arena_new();
  FileContents file;
  Error error;
  print_message("%s\n", path);
  if (!file_read(arena, path, 1 << 20, &file, &error)) fail_msg("%s", error.message);
  bool accepted = reader->read(arena, file);
  arena_free(arena);
  if (text_starts_with(file_base_name(path), "seed")) assert_true(accepted);
}

static void every_kept_case_is_survived(void **state) {
  (void)state;
  for (const Reader *reader = READERS; reader->name; reader++) {
    glob_t cases;
    const char *pattern =
        arena_printf(test_arena(), "%s/tests/fuzz/fixtures/%s/*", UPSWEEP_SOURCE_DIR, reader->name);
    assert_int_equal(glob(pattern, 0, NULL, &cases), 0);
    for (size_t i = 0; i < cases.gl_pathc; i++) replay(reader, cases.gl_pathv[i]);
    globfree(&cases);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_kept_case_is_survived)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
