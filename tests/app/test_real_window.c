// The real program under Xvfb, worked by xdotool's keys and mouse.
#include <stdlib.h>
#include <string.h>

#include "app/ui/layout.h"
#include "base/file.h"
#include "base/platform/process.h"
#include "driver/driver.h"

#define START(...)      \
  driver_start_program( \
      (const char *const[]){__VA_ARGS__, "--backend", "cpu", "--size", "1280x720", NULL})

static const char WORKED_EXAMPLE[] = "3 1 7 0 4 1 6 3";

static const Theme *theme(const char *name) {
  return theme_find(name, &(Error){0});
}

static Point along(Rect rect, float share) {
  return (Point){rect.x + rect.width * share, rect_center(rect).y};
}

static void steps_plays_and_scrubs(void **state) {
  (void)state;
  Driver *driver = START("show", "blelloch", "--input", WORKED_EXAMPLE);
  driver_expect(driver, "CPU emulation");
  driver_expect(driver, "step 0 of 7");
  driver_keys(driver, "Right Right Right");
  driver_expect(driver, "step 3 of 7");
  Rect root = driver_text_in(driver, "figure", "25");
  driver_expect_pixel(driver, (Point){root.x - 5, rect_center(root).y},
                      theme("light")->roles[COLOR_UP_SWEEP].strong);
  driver_click(driver, "Previous step");
  driver_expect(driver, "step 2 of 7");

  Rect timeline = driver_widget(driver, "timeline");
  driver_drag(driver, along(timeline, 0.05F), along(timeline, 0.69F));
  driver_expect(driver, "step 5 of 7");
  driver_type(driver, "]]");
  driver_expect(driver, "4×");
  driver_keys(driver, "Space");
  driver_expect(driver, "step 7 of 7");
  driver_text_in(driver, "figure", "22");
  driver_text_in(driver, "counter:work", "14");
  driver_quit(driver);
}

static void typing_reruns_and_a_bad_entry_keeps_the_figure(void **state) {
  (void)state;
  Driver *driver = START("show", "hillis-steele", "--step", "3");
  driver_click(driver, "input");
  driver_keys(driver, "Ctrl+A");
  driver_type(driver, "100 200 300 400");
  driver_keys(driver, "Return End");
  driver_text_in(driver, "figure", "1000");

  driver_keys(driver, "I End");
  driver_type(driver, "oops");
  driver_expect(driver, "\"400oops\"");
  driver_text_in(driver, "figure", "400");
  driver_keys(driver, "Ctrl+Z");
  driver_expect_no(driver, "oops");
  driver_keys(driver, "Escape O");
  driver_click(driver, "op:mul");
  driver_expect(driver, "multiply");
  driver_quit(driver);
}

static void hover_describes_and_click_lights(void **state) {
  (void)state;
  Driver *driver = START("show", "blelloch", "--input", WORKED_EXAMPLE, "--step", "3");
  Rect figure = driver_widget(driver, "figure");
  Picture plain = driver_picture(driver, figure);
  Point root = rect_center(driver_text_in(driver, "figure", "25"));
  driver_move(driver, root);
  driver_expect(driver, "11 + 14 = 25");
  driver_expect(driver, "on line");
  driver_click_at(driver, root);
  driver_move(driver, rect_center(driver_widget(driver, "Present")));
  driver_expect(driver, "Present full screen");
  driver_expect(driver, "11 + 14 = 25");
  assert_true(pictures_differ(driver_picture(driver, figure), plain));
  driver_quit(driver);
}

static void compares_changes_theme_and_resizes(void **state) {
  (void)state;
  Driver *driver = START("compare", "hillis-steele", "blelloch", "--input", WORKED_EXAMPLE);
  driver_keys(driver, "End");
  driver_text_in(driver, "counter:work", "17");
  driver_text_in(driver, "second counter:work", "14");

  Point margin = {4, 300};
  driver_expect_pixel(driver, margin, theme("light")->background);
  driver_keys(driver, "T");
  driver_expect_pixel(driver, margin, theme("dark")->background);
  driver_resize(driver, 1920, 1080);
  driver_expect_pixel(driver, (Point){1916, 1076}, theme("dark")->background);
  driver_expect_tidy(driver);
  driver_resize(driver, 1024, 640);
  driver_expect_tidy(driver);

  driver_click(driver, "tab:explore");
  driver_expect(driver, "__syncthreads");
  driver_type(driver, "?");
  driver_expect(driver, "Play or pause");
  driver_quit(driver);
}

static void exports_and_presents(void **state) {
  (void)state;
  Driver *driver = START("show", "blelloch", "--input", WORKED_EXAMPLE);
  const char *folder = test_folder();
  driver_click(driver, "Export");
  driver_click(driver, "path");
  driver_keys(driver, "Ctrl+A");
  driver_type(driver, arena_printf(test_arena(), "%s/scan.png", folder));
  driver_keys(driver, "Return");
  driver_expect(driver, "Wrote");
  FileContents picture;
  assert_true(file_read(test_arena(), arena_printf(test_arena(), "%s/scan-07.png", folder), 1 << 24,
                        &picture, &(Error){0}));
  assert_memory_equal(picture.bytes, "\x89PNG", 4);

  driver_keys(driver, "F5");
  driver_expect_no_widget(driver, "Export");
  driver_keys(driver, "PageDown PageDown PageDown");
  driver_text_in(driver, "slide", "25");
  driver_keys(driver, ".");
  driver_expect_pixel(driver, (Point){100, 100}, (Color){.visible = true});
  driver_keys(driver, "B Escape Escape");
  driver_expect(driver, "step 3 of 7");
  driver_quit(driver);
}

static ProcessResult run_without_display(const char *input) {
  unsetenv("DISPLAY");
  unsetenv("WAYLAND_DISPLAY");
  unsetenv("SDL_VIDEODRIVER");
  const char *const arguments[] = {UPSWEEP_PROGRAM, "show",      "blelloch", "--input",
                                   input,           "--backend", "cpu",      NULL};
  ProcessResult result;
  assert_true(process_run(test_arena(), (ProcessOptions){.arguments = arguments, .seconds = 90},
                          &result, &(Error){0}));
  return result;
}

static void no_display_is_a_machine_error(void **state) {
  (void)state;
  ProcessResult result = run_without_display("1 2");
  assert_int_equal(result.exit_status, ERROR_MACHINE);
  assert_contains(text_string(&result.errors), "no display");
}

int main(void) {
  if (!driver_has_x()) return EXIT_SKIPPED;
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_teardown(steps_plays_and_scrubs, driver_teardown),
      cmocka_unit_test_teardown(typing_reruns_and_a_bad_entry_keeps_the_figure, driver_teardown),
      cmocka_unit_test_teardown(hover_describes_and_click_lights, driver_teardown),
      cmocka_unit_test_teardown(compares_changes_theme_and_resizes, driver_teardown),
      cmocka_unit_test_teardown(exports_and_presents, driver_teardown),
      cmocka_unit_test(no_display_is_a_machine_error),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
