// The editor in the window, on a user's own files.
#include <string.h>

#include "app/kernel/samples.h"
#include "app/ui/platform/clipboard.h"
#include "base/file.h"
#include "base/platform/clock.h"
#include "base/random.h"
#include "base/utf8.h"
#include "driver/driver.h"

static const char *path;

static const char *contents(const char *file) {
  FileContents read;
  Error error;
  if (!file_read(test_arena(), file, 1 << 20, &read, &error)) fail_msg("%s", error.message);
  return read.bytes;
}

static void put(const char *text) {
  assert_true(file_write(path, text, strlen(text), &(Error){0}));
}

static Driver *start_on(const char *screen) {
  return driver_start_inside((AppStart){.screen = screen,
                                        .runs[0].backend = BACKEND_CPU,
                                        .check.program = UPSWEEP_PROGRAM,
                                        .window = {.width = 1366, .height = 768}});
}

// With no kernel in it, so that nothing is compiled.
static Driver *edit(const char *text) {
  path = arena_printf(test_arena(), "%s/my notes #1.cu", test_folder());
  put(text);
  Driver *driver = start_on("kernel");
  driver_drop(driver, path);
  driver_keys(driver, "F2");
  return driver;
}

static void expect_saved(Driver *driver, const char *text) {
  driver_expect(driver, "Saved");
  assert_string_equal(contents(path), text);
}

static void keys_edit_and_are_no_shortcuts(void **state) {
  (void)state;
  Driver *driver = edit("");
  driver_type(driver, "if (Te?) {");
  driver_keys(driver, "Return");
  driver_type(driver, "a = 1;");
  driver_keys(driver, "Return");
  driver_type(driver, "}");
  assert_string_equal(contents(path), "");
  expect_saved(driver, "if (Te?) {\n  a = 1;\n}");
  driver_keys(driver, "Up Home Shift+End Ctrl+C End Return Ctrl+V Tab Shift+Up Shift+Tab Ctrl+/");
  expect_saved(driver, "if (Te?) {\n// a = 1;\n// a = 1;  \n}");
  driver_keys(driver, "Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+End Backspace Ctrl+S");
  assert_string_equal(contents(path), "if (Te?) {\n  a = 1;\n");
  driver_type(driver, "last");
  driver_keys(driver, "Ctrl+1");
  assert_string_equal(contents(path), "if (Te?) {\n  a = 1;\nlast");
}

static void the_pointer_selects_and_find_goes_round(void **state) {
  (void)state;
  Driver *driver = edit("alpha\nbeta\ngamma\nbeta\n");
  Rect first = driver_text_in(driver, "editor", "alpha"),
       third = driver_text_in(driver, "editor", "gamma");
  driver_drag(driver, (Point){rect_right(first), rect_center(first).y},
              (Point){third.x, rect_center(third).y});
  driver_type(driver, " ");
  expect_saved(driver, "alpha gamma\nbeta\n");
  driver_keys(driver, "Ctrl+Z Ctrl+Home Ctrl+F");
  driver_type(driver, "BETA");
  driver_expect(driver, "1 of 2");
  driver_keys(driver, "Shift+Return");
  driver_expect(driver, "2 of 2");
  driver_keys(driver, "Escape");
  driver_type(driver, "x");
  expect_saved(driver, "alpha\nbeta\ngamma\nx\n");
}

static void an_outside_edit_is_told_and_can_be_undone(void **state) {
  (void)state;
  Driver *driver = edit("");
  driver_type(driver, "mine");
  expect_saved(driver, "mine");
  put("theirs");
  driver_text_in(driver, "editor", "theirs");
  driver_expect(driver, "changed elsewhere");
  driver_keys(driver, "Escape Ctrl+Z");
  expect_saved(driver, "mine");
  driver_type(driver, "x");
  driver_keys(driver, "F2");
  driver_type(driver, "!");
  driver_quit(driver);
  driver_teardown(NULL);
  assert_string_equal(contents(path), "mine!");
}

static void any_keys_on_any_text_end_with_the_file_as_shown(void **state) {
  (void)state;
  static const char *const KEYS[] = {
      "Up",        "Shift+Down",   "Ctrl+Left", "Shift+Right", "Shift+End",       "Home",
      "PageDown",  "Shift+PageUp", "Backspace", "Ctrl+Delete", "Return",          "Tab",
      "Shift+Tab", "Ctrl+/",       "Ctrl+C",    "Ctrl+V",      "Ctrl+X",          "Ctrl+Z",
      "Ctrl+Y",    "F3",           "F8",        "A",           "Ctrl+F Return F2"};
  const char *odd = arena_printf(
      test_arena(), "/* é\u0301 中文\n\u0301\t\f\x01 */ {\n\t\"שלום\\\n%0300d /* (\n}\uFFFF", 0);
  Driver *driver = edit(odd);
  Rect area = driver_widget(driver, "editor");
  Random random = {3};
  enum { STEPS = 300 };
  for (int i = 0; i < STEPS; i++) {
    driver_keys(driver, KEYS[random_below(&random, COUNT_OF(KEYS))]);
    if (i % 10 == 0)
      driver_click_at(driver, (Point){area.x + 9 + (float)random_below(&random, 500),
                                      area.y + 60 + (float)random_below(&random, 200)});
    assert_false(driver_shows(driver, "Not saved"));
  }
  driver_keys(driver, "F2 Ctrl+A Ctrl+C Ctrl+S");
  assert_string_equal(utf8_repaired(test_arena(), contents(path)), clipboard_text(test_arena()));
  for (int i = 0; i < STEPS; i++) driver_keys(driver, "Ctrl+Z");
  expect_saved(driver, odd);
}

static void another_editor_gets_the_file_with_the_last_key_in_it(void **state) {
  (void)state;
  Driver *driver = edit("");
  driver_type(driver, "x");
  driver_click(driver, "Open in my editor");
  assert_string_equal(contents(path), "x");
  const char *log = arena_printf(test_arena(), "%s/bin/xdg-open.log", driver_state_folder());
  for (int i = 0; i < 1000 && path_stamp(log).size == 0; i++) clock_sleep(0.01);
  assert_contains(contents(log), "file:///");
  assert_contains(contents(log), "/my%20notes%20%231.cu\n");
}

static void every_template_runs_clean(void **state) {
  (void)state;
  if (!test_has_cuda_compiler()) skip();
  Driver *driver = start_on("kernel");
  SampleArray templates = samples_list_templates(test_arena());
  assert_true(templates.count > 0);
  for (int i = 0; i < templates.count; i++) {
    driver_click(driver, arena_printf(test_arena(), "template:%s", templates.items[i].name));
    driver_expect(driver, "No faults");
    driver_expect_tidy(driver);
    driver_click(driver, "close file");
  }
}

static void a_program_is_run_after_a_pause_with_its_error_at_its_line(void **state) {
  (void)state;
  if (!test_has_cuda_compiler()) skip();
  Driver *driver = start_on("kernel");
  driver_click(driver, "template:add");
  driver_expect(driver, "13 21 37 40 54 61");
  driver_expect(driver, "add-2.cu");
  driver_keys(driver, "Ctrl+F");
  driver_type(driver, "+ b[i]");
  driver_keys(driver, "Escape");
  driver_type(driver, "- q[i]");
  driver_expect(driver, "Error on line 6");
  driver_expect(driver, "last version that ran");
  driver_keys(driver, "Ctrl+Home Return F8 End Left Left Left Left Backspace");
  driver_type(driver, "b");
  driver_expect(driver, "-7 -19 -23 -40 -46 -59");
  driver_click(driver, "Explore it");
  driver_expect_no_widget(driver, "editor");
  driver_expect(driver, "-7 -19 -23 -40 -46 -59");
  driver_click(driver, "Edit");
  driver_expect_focus(driver, "editor");
  driver_resize(driver, 1024, 640);
  driver_expect_tidy(driver);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_teardown(keys_edit_and_are_no_shortcuts, driver_teardown),
      cmocka_unit_test_teardown(the_pointer_selects_and_find_goes_round, driver_teardown),
      cmocka_unit_test_teardown(an_outside_edit_is_told_and_can_be_undone, driver_teardown),
      cmocka_unit_test_teardown(another_editor_gets_the_file_with_the_last_key_in_it,
                                driver_teardown),
      cmocka_unit_test_teardown(any_keys_on_any_text_end_with_the_file_as_shown, driver_teardown),
      cmocka_unit_test_teardown(every_template_runs_clean, driver_teardown),
      cmocka_unit_test_teardown(a_program_is_run_after_a_pause_with_its_error_at_its_line,
                                driver_teardown),
  };
  return cmocka_run_group_tests(tests, NULL, driver_finish);
}
