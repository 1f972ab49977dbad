// Exercises in the window, from the starter to a pass.
#include <stdlib.h>
#include <string.h>

#include "app/exercises/passed.h"
#include "base/resource.h"
#include "driver/driver.h"
#include "editor/work_folder.h"

static Driver *start_with(AppStart start) {
  start.runs[0].backend = BACKEND_CPU;
  start.check.program = UPSWEEP_PROGRAM;
  start.window = (WindowOptions){.width = 1366, .height = 768};
  return driver_start_inside(start);
}

static const char *work(const char *name) {
  FileContents read;
  Error error;
  if (!file_read(test_arena(), work_path(test_arena(), name, &error), 1 << 20, &read, &error))
    fail_msg("%s", error.message);
  return read.bytes;
}

static void write_body(Driver *driver, const char *body) {
  driver_keys(driver, "F2 Ctrl+Home Down End Ctrl+Shift+End Return");
  driver_type(driver, arena_printf(test_arena(),
                                   "int i = blockIdx.x * blockDim.x + threadIdx.x; %s }", body));
}

static void an_exercise_is_written_failed_and_passed(void **state) {
  (void)state;
  if (!test_has_cuda_compiler()) skip();
  Driver *driver = start_with((AppStart){.screen = "exercises"});
  driver_expect(driver, "0 of ");
  driver_click(driver, "exercise:vector-add");
  driver_expect(driver, "This is the starter.");
  driver_expect_focus(driver, "editor");
  driver_expect_tidy(driver);
  const char *starter = work("exercises/vector-add.cu");

  write_body(driver, "c[i] = a[i] + q;");
  driver_expect(driver, "It does not compile.");
  driver_expect(driver, "Line 3:");
  write_body(driver, "c[i] = a[i] + b[i];");
  driver_expect(driver, "The smallest case that fails: n = 1");
  driver_widget(driver, "figure:finding 1");
  assert_false(passed_has("vector-add"));
  write_body(driver, "if (i < n) c[i] = a[i] + b[i];");
  driver_expect(driver, "Passed all");
  driver_expect(driver, "span 1 (limit 1)");
  assert_true(passed_has("vector-add"));

  driver_click(driver, "Start again");
  driver_expect(driver, "This is the starter.");
  assert_string_equal(work("exercises/vector-add.cu"), starter);
  assert_contains(work("earlier/vector-add.cu"), "if (i < n) c[i]");
  driver_keys(driver, "Ctrl+Z");
  driver_expect(driver, "Passed all");
  driver_resize(driver, 1024, 640);
  driver_widget(driver, "next exercise");
  driver_keys(driver, "Ctrl+L");
  driver_expect(driver, "1 of ");
  driver_expect(driver, "· Passed");
}

static void with_no_compiler_it_offers_the_starter_and_hints(void **state) {
  (void)state;
  setenv("UPSWEEP_COMPILER", "clang", 1);
  setenv("PATH", test_folder(), 1);
  Driver *driver = start_with((AppStart){.screen = "exercises", .exercise = "block-scan"});
  driver_expect(driver, "There is no compiler here");
  driver_expect(driver, "upsweep exercise block-scan block-scan.cu");
  assert_contains(work("exercises/block-scan.cu"), "__global__ void block_scan(");
  driver_expect_no(driver, "Hillis-Steele takes");
  driver_click(driver, "hint");
  driver_expect(driver, "Hillis-Steele takes");
  driver_expect(driver, "Hint 2 of");
  driver_click(driver, "back to lesson");
  driver_widget(driver, "lesson's place");

  const Resource *built_in = resource_find("assets/exercises/block-scan.md");
  const char *own = arena_printf(test_arena(), "%s/block-scan.md", test_folder());
  assert_true(file_write(own, built_in->bytes, built_in->size, &(Error){0}));
  driver_drop(driver, own);
  driver_expect(driver, "block-scan-own.cu");
}

static void a_lesson_sends_one_there_and_gets_one_back(void **state) {
  (void)state;
  static const char LESSON[] =
      "# Mine\n\nA summary.\n\n## Try it\n\nSome words of mine.\n\n```exercise\nblock-sum\n```\n";
  const char *path = arena_printf(test_arena(), "%s/mine.md", test_folder());
  assert_true(file_write(path, LESSON, strlen(LESSON), &(Error){0}));
  Driver *driver = start_with((AppStart){.lesson = path, .page = 1});
  driver_click(driver, "open exercise");
  driver_expect_focus(driver, "editor");
  driver_type(driver, " typed");
  driver_keys(driver, "Ctrl+B");
  assert_contains(work("exercises/block-sum.cu"), " typed");
  driver_expect(driver, "Some words of mine.");
}

static void blocks_that_repeat_each_other_lose_nothing(void **state) {
  (void)state;
  if (!test_has_cuda_compiler()) skip();
  Driver *driver = start_with((AppStart){.screen = "exercises", .exercise = "vector-add"});
  driver_widget(driver, "editor");
  write_body(driver, "i = threadIdx.x; if (i < n) c[i] = a[i] + b[i];");
  driver_expect(driver, "c[256] is wrong");
  driver_expect(driver, "Of the writes, 256 only repeat another thread's.");
  assert_false(driver_shows(driver, "lost"));
  assert_false(driver_shows(driver, "collided"));
}

int main(void) {
  // The first needs the compiler, which the second takes away.
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_teardown(an_exercise_is_written_failed_and_passed, driver_teardown),
      cmocka_unit_test_teardown(blocks_that_repeat_each_other_lose_nothing, driver_teardown),
      cmocka_unit_test_teardown(with_no_compiler_it_offers_the_starter_and_hints, driver_teardown),
      cmocka_unit_test_teardown(a_lesson_sends_one_there_and_gets_one_back, driver_teardown),
  };
  return cmocka_run_group_tests(tests, NULL, driver_finish);
}
