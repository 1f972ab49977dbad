// A user's whole program in the window, as it is edited.
#include <string.h>

#include "base/file.h"
#include "driver/driver.h"

static const char *path;

static void save(const char *prefix) {
  FileContents scan;
  Error error;
  assert_true(file_read(test_arena(),
                        UPSWEEP_SOURCE_DIR "/tests/figure/fixtures/three-kernel-scan.cu", 1 << 20,
                        &scan, &error));
  const char *text = arena_printf(test_arena(), "%s\n%s", prefix, scan.bytes);
  assert_true(file_write(path, text, strlen(text), &error));
}

static Driver *drop(AppStart start, const char *prefix) {
  path = arena_printf(test_arena(), "%s/my scan.cu", test_folder());
  save(prefix);
  return driver_start_on_program(start, path);
}

static void a_save_keeps_the_place_and_an_error_the_figure(void **state) {
  (void)state;
  Driver *driver = drop(start_showing("blelloch", NULL, 0), "");
  driver_expect(driver, "No faults were found.");
  driver_expect(driver, "3 3 10 14 15 23");
  driver_keys(driver, "Right Right");
  driver_expect(driver, "step 2 of 8");
  driver_expect_tidy(driver);

  save("int broken = missing;");
  driver_expect(driver, "Error on line 1");
  driver_expect(driver, "This figure is of the last run that worked.");
  driver_keys(driver, "Escape");
  driver_expect(driver, "Error on line 1");
  driver_expect_tidy(driver);

  save("#define BUG");
  driver_expect(driver, "fault");
  driver_expect_no(driver, "Error on line 1");
  driver_expect(driver, "step 2 of 8");
  driver_keys(driver, "F");
  driver_expect(driver, "no such cell");
  driver_expect_tidy(driver);

  driver_keys(driver, "Ctrl+Z");
  driver_expect(driver, "Blelloch");
  driver_quit(driver);
}

static void it_opens_on_its_fault_and_watches_its_headers(void **state) {
  (void)state;
  const char *header = arena_printf(test_arena(), "%s/choice.h", test_folder());
  assert_true(file_write(header, "#define BUG\n", strlen("#define BUG\n"), &(Error){0}));
  Driver *driver = drop(start_showing("blelloch", NULL, 0),
                        arena_printf(test_arena(), "#include \"%s\"", header));
  driver_expect(driver, "no such cell");
  assert_true(file_write(header, "\n", 1, &(Error){0}));
  driver_expect(driver, "No faults were found.");
  driver_keys(driver, "O");
  driver_expect(driver, "not on a GPU");
  driver_keys(driver, "E");
  driver_expect(driver, "my scan.cu\"");
  driver_keys(driver, "Escape");
  driver_quit(driver);
}

static void in_a_comparison_the_algorithm_takes_its_input(void **state) {
  (void)state;
  Driver *driver = drop(start_comparing("hillis-steele", "blelloch"), "");
  driver_expect(driver, "my scan.cu and Blelloch start from the same input.");
  driver_keys(driver, "End");
  driver_expect(driver, "my scan.cu took 35 operations");
  save("int broken = missing;");
  driver_expect(driver, "line 1");
  driver_quit(driver);
}

static void long_output_is_broken_between_numbers(void **state) {
  (void)state;
  Driver *driver = drop(
      start_showing("blelloch", NULL, 0),
      "#include <cstdio>\nint printed = printf(\"1234567801 1234567802 1234567803 1234567804 \"\n"
      "  \"1234567805 1234567806 1234567807\\n\");");
  for (int i = 1; i <= 7; i++) driver_expect(driver, arena_printf(test_arena(), "123456780%d", i));
}

int main(void) {
  if (!test_has_cuda_compiler()) return EXIT_SKIPPED;
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_teardown(a_save_keeps_the_place_and_an_error_the_figure, driver_teardown),
      cmocka_unit_test_teardown(it_opens_on_its_fault_and_watches_its_headers, driver_teardown),
      cmocka_unit_test_teardown(in_a_comparison_the_algorithm_takes_its_input, driver_teardown),
      cmocka_unit_test_teardown(long_output_is_broken_between_numbers, driver_teardown),
  };
  return cmocka_run_group_tests(tests, NULL, driver_finish);
}
