// The buttons under a wrong answer.
#include "driver/driver.h"

static void the_cause_is_told_when_asked(void **state) {
  (void)state;
  AppStart start = start_showing("reduce-sequential", "1 2 3 4", 0);
  start.runs[0].drop_barrier = 2;
  Driver *driver = driver_start_inside(start);
  driver_expect(driver, "Why is this cell wrong?");
  driver_expect_no(driver, "too early");
  driver_expect_no_widget(driver, "smallest");
  driver_click(driver, "why");
  driver_expect(driver, "thread 0 reads s[1] too early");
  driver_expect_tidy(driver);
  driver_click(driver, "why");
  driver_expect_no(driver, "too early");
}

static void a_large_failure_is_made_small(void **state) {
  (void)state;
  AppStart start = start_showing("reduce-sequential", NULL, 0);
  start.runs[0].n = 200;
  start.runs[0].drop_barrier = 2;
  Driver *driver = driver_start_inside(start);
  driver_expect(driver, "Try n = 4, blocks of 4");
  driver_click(driver, "smallest");
  driver_expect(driver, "where a serial loop gives 25");
  driver_expect_no_widget(driver, "smallest");
}

static void a_large_program_is_made_small_and_back(void **state) {
  (void)state;
  if (!test_has_cuda_compiler()) skip();
  Driver *driver = driver_start_on_program(start_showing("map", NULL, 0), UPSWEEP_SOURCE_DIR
                                           "/tests/programs/fixtures/why/unguarded.cu");
  driver_expect(driver, "Smallest failing case");
  driver_click(driver, "smallest");
  driver_expect(driver, "Smallest: n = 3 and threads = 2");
  driver_expect_tidy(driver);
  driver_click(driver, "smallest");
  driver_expect(driver, "Smallest failing case");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_teardown(the_cause_is_told_when_asked, driver_teardown),
      cmocka_unit_test_teardown(a_large_failure_is_made_small, driver_teardown),
      cmocka_unit_test_teardown(a_large_program_is_made_small_and_back, driver_teardown),
  };
  return cmocka_run_group_tests(tests, NULL, driver_finish);
}
