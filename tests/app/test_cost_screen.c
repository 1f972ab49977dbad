// The Cost screen: in this process with no display, and once as the real program.
#include <SDL.h>

#include "base/file.h"
#include "base/platform/process.h"
#include "cost/costs.h"
#include "driver/driver.h"

static Driver *start_cost(const char *settings) {
  return driver_start_inside((AppStart){
      .screen = "cost", .cost = cost_options_of(settings), .runs[0].backend = BACKEND_CPU});
}

static void the_keys_move_n_and_p_and_the_winner_changes(void **state) {
  (void)state;
  Driver *driver = start_cost("max-n=4096");
  driver_expect(driver, "Global Blelloch takes the fewest steps");
  driver_expect(driver, "CPU emulation");
  driver_keys(driver, "Left Left Left");
  driver_expect(driver, "Global Hillis-Steele takes the fewest steps: 9.");
  driver_keys(driver, "Down Down Down Down Down Down Down Down Down Down");
  driver_expect(driver, "with 1 processor, Serial scan takes the fewest steps: 511.");
  driver_expect_no(driver, "textbook's formula");
  driver_keys(driver, "O M");
  driver_type(driver, "span");
  driver_keys(driver, "Return");
  driver_expect(driver, "Span as n grows");
  driver_expect(driver, "textbook's formula");
}

static void algorithms_are_added_and_removed(void **state) {
  (void)state;
  Driver *driver = start_cost("max-n=256 metric=work");
  driver_keys(driver, "A");
  driver_type(driver, "sklansky");
  driver_keys(driver, "Return");
  driver_text_in(driver, "value:sklansky", "1,024");
  driver_click(driver, "remove:scan-serial");
  driver_expect_no(driver, "Serial scan");
  driver_keys(driver, "Backspace Backspace Backspace Backspace");
  driver_expect_no_widget(driver, "value:blelloch-global");
  driver_widget(driver, "value:hillis-steele-global");
  driver_keys(driver, "C");
  driver_type(driver, "one block");
  driver_keys(driver, "Return");
  driver_text_in(driver, "value:blelloch", "20");
}

static void a_click_on_the_map_moves_the_mark(void **state) {
  (void)state;
  Driver *driver = start_cost("max-n=1024 plot=map");
  driver_settle(driver);
  Point row = rect_center(driver_text_in(driver, "cost figure", "1"));
  Rect figure = driver_widget(driver, "cost figure");
  driver_click_at(driver, (Point){rect_center(figure).x, row.y});
  driver_expect(driver, "with 1 processor, Serial scan takes");
}

static void measuring_can_be_stopped_and_resumed(void **state) {
  (void)state;
  Driver *driver = start_cost("max-n=4");
  driver_keys(driver, "C");
  driver_type(driver, "sorting");
  driver_keys(driver, "Return Escape");
  driver_expect(driver, "Stopped");
  driver_settle(driver);
  driver_expect(driver, "not every algorithm has run yet");
  driver_keys(driver, "R");
  driver_expect(driver, "Measuring");
}

static void presenting_keeps_the_keys(void **state) {
  (void)state;
  Driver *driver = start_cost("max-n=1024");
  driver_keys(driver, "F5 V V PageUp");
  driver_expect_no_widget(driver, "Export");
  driver_expect(driver, "Which takes the fewest steps?");
  driver_expect(driver, "At n = 512 with 512 processors");
  driver_expect(driver, "Counted by running: CPU emulation");

  // Neither the key that ends a blank screen nor one behind the help changes the plot.
  driver_keys(driver, "B Left F1 Left");
  driver_expect(driver, "Halve n");
  driver_keys(driver, "Escape");
  driver_expect_no(driver, "Halve n");
  driver_expect(driver, "At n = 512 with 512 processors");
}

static FileContents contents_at(const char *path) {
  FileContents contents;
  assert_true(file_read(test_arena(), path, 1 << 24, &contents, &(Error){0}));
  return contents;
}

static void the_copied_command_repeats_the_export(void **state) {
  (void)state;
  const char *path = arena_printf(test_arena(), "%s/cost.pdf", test_folder());
  Driver *driver = start_cost("algorithms=reduce-cascade,reduce-tiled max-n=512 block=8");
  driver_keys(driver, "V O Left Down");
  driver_settle(driver);
  driver_keys(driver, "E O Ctrl+A");
  driver_type(driver, path);
  driver_expect(driver, "Beamer frame");
  driver_expect_no(driver, "worksheet");
  driver_click(driver, "Copy");
  char *command = SDL_GetClipboardText();
  const char *script = arena_printf(test_arena(), "\"$0\"%s", command + strlen("upsweep"));
  SDL_free(command);
  driver_click(driver, "write");
  driver_expect(driver, "Wrote");
  FileContents written = contents_at(path);
  assert_int_equal(remove(path), 0);
  ProcessOptions shell = {.arguments = (const char *[]){"sh", "-c", script, UPSWEEP_PROGRAM, NULL}};
  assert_true(process_run(test_arena(), shell, &(ProcessResult){0}, &(Error){0}));
  assert_int_equal(contents_at(path).size, written.size);
  assert_memory_equal(contents_at(path).bytes, written.bytes, written.size);
}

static void every_plot_is_tidy_at_every_size(void **state) {
  (void)state;
  static const int SIZES[][2] = {{1024, 640}, {1280, 720}, {1920, 1080}};
  Driver *driver = start_cost(
      "algorithms=runs-table,runs-chunked,runs-per-value,runs-summary,runs-join,runs-sort,"
      "hillis-steele-global,reduce-interleaved max-n=2048 textbook");
  for (int i = 0; i < COUNT_OF(SIZES); i++) {
    driver_resize(driver, SIZES[i][0], SIZES[i][1]);
    for (int plot = 0; plot < COST_PLOT_COUNT; plot++) {
      driver_expect_tidy(driver);
      driver_keys(driver, "V");
    }
  }
}

static void the_real_program_opens_on_a_plot(void **state) {
  (void)state;
  if (!driver_has_x()) skip();
  Driver *driver = driver_start_program(
      (const char *[]){"cost", "hillis-steele", "blelloch", "--backend", "cpu", NULL});
  driver_expect(driver, "Hillis-Steele takes the fewest steps: 19.");
  driver_keys(driver, "Down");
  driver_expect(driver, "Blelloch takes the fewest steps");
  driver_quit(driver);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_keys_move_n_and_p_and_the_winner_changes),
      cmocka_unit_test(algorithms_are_added_and_removed),
      cmocka_unit_test(a_click_on_the_map_moves_the_mark),
      cmocka_unit_test(measuring_can_be_stopped_and_resumed),
      cmocka_unit_test(presenting_keeps_the_keys),
      cmocka_unit_test(the_copied_command_repeats_the_export),
      cmocka_unit_test(every_plot_is_tidy_at_every_size),
      cmocka_unit_test_teardown(the_real_program_opens_on_a_plot, driver_teardown),
  };
  return cmocka_run_group_tests(tests, NULL, driver_finish);
}
