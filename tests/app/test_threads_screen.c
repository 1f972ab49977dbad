// Inside the threads, in the window.
#include "driver/driver.h"

static void it_opens_at_the_figure_s_step_and_goes_both_ways(void **state) {
  (void)state;
  Driver *driver = driver_start_inside(start_showing("blelloch", NULL, 2));
  driver_click(driver, "threads");
  driver_expect(driver, "All 4 threads are about to run line 20 (pass 2).");
  driver_keys(driver, "Right");
  driver_expect(driver, "A branch has split the warp.");
  driver_expect_tidy(driver);

  driver_move(driver, rect_center(driver_text_in(driver, "table of threads", "s[5]")));
  driver_expect(driver, "There it reads s[5] = 5 and s[7] = 9, and writes s[7] = 14.");
  driver_click_at(driver, rect_center(driver_text_in(driver, "arrays", "9")));
  driver_move(driver, (Point){0, 0});
  driver_keys(driver, "Escape");
  driver_expect(driver, "Thread 0 goes on with line 20 (pass 3).");
  driver_keys(driver, "[ Left Left");
  driver_expect(driver, "All 4 threads are about to run line 20 (pass 2).");

  driver_keys(driver, "Ctrl+G");
  driver_type(driver, "36");
  driver_keys(driver, "Return");
  driver_expect(driver, "Thread 0 is about to run line 36.");
  driver_keys(driver, "J");
  driver_expect(driver, "step 2 of 7");
  driver_quit(driver);
}

static void pointing_at_a_variable_gives_it_in_each_thread(void **state) {
  (void)state;
  AppStart start = start_showing("blelloch", NULL, 0);
  start.window.figure.threads = (ThreadChoice){.line = 20, .pass = 2};
  Driver *driver = driver_start_inside(start);
  driver_expect(driver, "line 20 (pass 2)");
  Rect number = driver_text_in(driver, "threads' code", "19");
  // Along "int r = ...".
  for (int x = 0; x < 100 && !driver_shows(driver, "r = 3, 7, 11, 15"); x += 4) {
    driver_move(driver, (Point){rect_right(number) + (float)x, rect_center(number).y});
    driver_settle(driver);
  }
  driver_expect(driver, "r = 3, 7, 11, 15");
  driver_quit(driver);
}

static void a_new_run_keeps_the_line_and_a_slide_steps_too(void **state) {
  (void)state;
  AppStart start = start_showing("blelloch", NULL, 0);
  start.runs[0].n = 256;
  start.window.figure.threads = (ThreadChoice){.line = 20, .pass = 3};
  Driver *driver = driver_start_inside(start);
  driver_expect(driver, "All 128 threads are about to run line 20 (pass 3).");
  driver_keys(driver, "R");
  driver_settle(driver);
  driver_click(driver, "warp");
  driver_click(driver, "warp:1");
  driver_expect(driver, "Threads 32–63 are about to run line 20 (pass 3).");
  driver_keys(driver, "Right Right");
  driver_expect(driver, "Threads 32–63 are held by the barrier on line 21.");
  driver_expect_tidy(driver);
  driver_keys(driver, "F5 Left");
  driver_expect(driver, "inside the kernel blelloch");
  driver_expect(driver, "Threads 32–63 are about to run line 21 (pass 3).");
  driver_keys(driver, "Escape");
  driver_quit(driver);
}

static void a_program_runs_again_for_a_block_that_was_not_kept(void **state) {
  (void)state;
  if (!test_has_cuda_compiler()) skip();
  Driver *driver = driver_start_on_program(start_showing("blelloch", NULL, 0), UPSWEEP_SOURCE_DIR
                                           "/tests/programs/fixtures/threads/late-fault.cu");
  driver_expect(driver, "late-fault.cu");
  driver_settle(driver);
  driver_keys(driver, "J");
  driver_expect(driver, "launch 2: divide");
  driver_expect(driver, "thread 3 of block 150");
  driver_click(driver, "block of threads");
  driver_type(driver, "99");
  driver_keys(driver, "Return");
  driver_expect(driver, "All 8 threads are about to run line 9 (pass 4).");
  driver_expect(driver, "a[795]");
  driver_keys(driver, "F");
  driver_expect(driver, "thread 3 of block 150");
  driver_quit(driver);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_teardown(it_opens_at_the_figure_s_step_and_goes_both_ways, driver_teardown),
      cmocka_unit_test_teardown(pointing_at_a_variable_gives_it_in_each_thread, driver_teardown),
      cmocka_unit_test_teardown(a_new_run_keeps_the_line_and_a_slide_steps_too, driver_teardown),
      cmocka_unit_test_teardown(a_program_runs_again_for_a_block_that_was_not_kept,
                                driver_teardown),
  };
  return cmocka_run_group_tests(tests, NULL, driver_finish);
}
