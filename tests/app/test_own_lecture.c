// A lecturer's own lesson in the window.
#include <string.h>

#include "app/stage/stage.h"
#include "base/file.h"
#include "base/platform/filesystem.h"
#include "base/text.h"
#include "driver/driver.h"

#define LECTURE UPSWEEP_SOURCE_DIR "/assets/lecture/"

static Driver *start(const char *lesson, int page) {
  return driver_start_inside((AppStart){.lesson = lesson,
                                        .page = page,
                                        .runs[0].backend = BACKEND_CPU,
                                        .check.program = UPSWEEP_PROGRAM});
}

static const char *put(const char *folder, const char *name, FileContents contents) {
  const char *path = arena_printf(test_arena(), "%s/%s", folder, name);
  assert_true(file_write(path, contents.bytes, contents.size, &(Error){0}));
  return path;
}

static void copy_from_lecture(const char *folder, const char *name) {
  FileContents contents;
  assert_true(file_read(test_arena(), arena_printf(test_arena(), LECTURE "%s", name), 1 << 20,
                        &contents, &(Error){0}));
  put(folder, name, contents);
}

static void a_wrong_choice_gets_its_feedback_and_notes_wait_to_be_asked_for(void **state) {
  (void)state;
  Driver *driver = start(LECTURE "scan.md", 9);
  driver_click(driver, "choice:The block hangs.");
  driver_expect(driver, "still reaches the other");
  driver_expect_no(driver, "counted twice");
  driver_keys(driver, "2");
  driver_expect(driver, "counted twice");
  driver_expect(driver, "thread 1 writes");
  driver_expect_no(driver, "hard to find");
  driver_keys(driver, "Shift+N");
  driver_expect(driver, "hard to find");
}

static void a_hall_is_asked_and_then_told_why(void **state) {
  (void)state;
  Driver *driver = start(LECTURE "scan.md", 6);
  driver_widget(driver, "Show me");
  driver_keys(driver, "F5");
  driver_expect(driver, "has an inverse");
  driver_expect_no(driver, "running maximum");
  driver_keys(driver, "Right");
  driver_expect(driver, "running maximum");
  driver_expect_no(driver, "Take a vote");
  driver_keys(driver, "Right");
  driver_expect(driver, "Hillis and Steele's scan");
}

static void a_saved_comparison_names_its_sides_and_offers_no_others(void **state) {
  (void)state;
  Driver *driver = start(LECTURE "scan.md", 13);
  driver_expect(driver, "Blelloch exclusive scan");
  driver_expect_no_widget(driver, stage_picker_name(0));
}

static void a_link_tells_its_address_and_a_picture_is_taken_up_when_it_arrives(void **state) {
  (void)state;
  static const char TEXT[] =
      "# T\n## P\n[here](https://example.org/a)\n\n![three tiles](tiles.png)\n";
  const char *folder = test_folder();
  Driver *driver = start(put(folder, "a.md", (FileContents){TEXT, strlen(TEXT)}), 1);
  driver_expect(driver, "a.md:5: a picture is left out");
  driver_expect(driver, "three tiles");
  copy_from_lecture(folder, "tiles.png");
  driver_expect_no(driver, "left out");
  driver_expect_no(driver, "three tiles");
  driver_move(driver, rect_center(driver_widget(driver, "link:here https://example.org/a")));
  driver_expect(driver, "https://example.org/a");
}

static void a_program_is_compiled_only_at_the_press_of_a_button(void **state) {
  (void)state;
  static const char TEXT[] = "# T\n## P\n```figure\nprogram scan.cu\n```\nThe last is {x[7]}\n";
  const char *folder = test_folder();
  copy_from_lecture(folder, "scan.cu");
  Driver *driver = start(put(folder, "a.md", (FileContents){TEXT, strlen(TEXT)}), 1);
  driver_widget(driver, "Compile and run");
  driver_settle(driver);
  assert_int_equal(folder_list(test_arena(), folder).count, 2);
  if (!test_has_cuda_compiler()) skip();
  driver_click(driver, "Compile and run");
  driver_expect(driver, "The last is 25");
  driver_expect_no_widget(driver, "Compile and run");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_teardown(a_saved_comparison_names_its_sides_and_offers_no_others,
                                driver_teardown),
      cmocka_unit_test_teardown(a_wrong_choice_gets_its_feedback_and_notes_wait_to_be_asked_for,
                                driver_teardown),
      cmocka_unit_test_teardown(a_hall_is_asked_and_then_told_why, driver_teardown),
      cmocka_unit_test_teardown(a_link_tells_its_address_and_a_picture_is_taken_up_when_it_arrives,
                                driver_teardown),
      cmocka_unit_test_teardown(a_program_is_compiled_only_at_the_press_of_a_button,
                                driver_teardown),
  };
  return cmocka_run_group_tests(tests, NULL, driver_finish);
}
