// The Benchmarks screen: in this process with no display, and once as the real program. Every
// expected number is read from the recorded results.
#include <SDL.h>
#include <unistd.h>

#include "bench/bench.h"
#include "driver/driver.h"
#include "figure/plot/bench_words.h"

// These two take the place of the real ones in this process: a small GPU, which finishes when told.
enum { SMALL_GPU_SIZES = 3 };
static const char *absence;
static atomic_bool may_finish, fails;

const char *bench_absence(void) {
  return absence;
}

bool bench_run(Arena *arena, BenchRequest request, Progress *progress, BenchResults *results,
               Error *error) {
  (void)request;
  while (!may_finish && !progress_cancelled(progress)) usleep(1000);
  if (progress_cancelled(progress)) return error_cancelled(error);
  if (fails) return error_set(error, ERROR_MACHINE, "the GPU ran out of memory");
  if (!bench_recorded(arena, results, error)) return false;
  results->recorded = false;
  results->device = "Small GPU";
  for (int i = 0; i < results->series.count; i++)
    if (results->series.items[i].points.count > SMALL_GPU_SIZES)
      results->series.items[i].points.count = SMALL_GPU_SIZES;
  return true;
}

static BenchResults recorded(void) {
  BenchResults results;
  assert_true(bench_recorded(test_arena(), &results, &(Error){0}));
  return results;
}

static const char *time_of(const char *name, int n) {
  BenchResults results = recorded();
  return bench_words_time(test_arena(), bench_find_point(bench_find_series(&results, name), n));
}

static Driver *start(const char *why_no_gpu) {
  driver_teardown(NULL);
  absence = why_no_gpu;
  may_finish = fails = false;
  return driver_start_inside((AppStart){.screen = "benchmarks"});
}

static void with_no_gpu_it_shows_labelled_recorded_results(void **state) {
  (void)state;
  Driver *driver = start("no NVIDIA driver was found");
  BenchResults results = recorded();
  driver_expect(driver, bench_label(test_arena(), &results));
  driver_expect(driver, "no NVIDIA driver was found");
  driver_expect_no_widget(driver, "measure");
  driver_text_in(driver, "benchmark figure",
                 time_of("tuned-reduce", BENCH_FAMILIES[BENCH_REDUCE].largest_n));
  driver_keys(driver, "F Left");
  driver_text_in(driver, "benchmark figure",
                 time_of("cub-scan", BENCH_FAMILIES[BENCH_REDUCE].largest_n / 2));
  driver_keys(driver, "V");
  driver_expect(driver, "Scan: bandwidth as n grows");
  driver_text_in(driver, "benchmark figure", "fits in the L2 cache");
}

static void series_are_chosen_by_keyboard_and_each_plot_keeps_its_own(void **state) {
  (void)state;
  Driver *driver = start(NULL);
  driver_keys(driver, "V Down Down");
  driver_expect_focus(driver, "series:reduce-serial");
  driver_expect_no(driver, "not timed further");
  driver_keys(driver, "Space");
  driver_text_in(driver, "benchmark figure", "Serial reduction");
  driver_keys(driver, "F");
  driver_expect_no(driver, "not timed further");
  for (int i = 1; i < BENCH_PLOTTED_FAMILIES; i++) driver_keys(driver, "F");
  driver_expect(driver, "not timed further");
  driver_keys(driver, "U");
  driver_expect_no(driver, "not timed further");
}

static void a_click_on_the_curves_moves_the_mark(void **state) {
  (void)state;
  Driver *driver = start(NULL);
  driver_keys(driver, "V V");
  driver_expect(driver, "time as n grows");
  Point tick = rect_center(driver_text_in(driver, "benchmark figure", "2²⁰"));
  driver_click_at(driver, (Point){tick.x, tick.y - 40});
  driver_text_in(driver, "series:cub-reduce", time_of("cub-reduce", 1 << 20));
}

static void measuring_can_be_cancelled_can_fail_and_can_finish(void **state) {
  (void)state;
  Driver *driver = start(NULL);
  driver_keys(driver, "Left M");
  driver_expect(driver, "Measuring on this GPU");
  driver_keys(driver, "Escape");
  driver_expect(driver, "Measure on this GPU");
  may_finish = fails = true;
  driver_keys(driver, "M");
  driver_expect(driver, "the GPU ran out of memory");
  driver_expect(driver, "Recorded on");
  fails = false;
  driver_keys(driver, "M");
  driver_expect(driver, "Measured on Small GPU");
  driver_expect(driver, "At n = 4,096");
  driver_expect_no(driver, "Recorded on");
  driver_keys(driver, "R");
  driver_expect(driver, "Recorded on");
  may_finish = false;
  driver_keys(driver, "R M");
  driver_expect(driver, "Measuring on this GPU");
  driver_expect(driver, "Measured on Small GPU");
}

static void presenting_keeps_the_keys_and_export_gives_its_command(void **state) {
  (void)state;
  Driver *driver = start(NULL);
  driver_keys(driver, "F5 F F V PageUp");
  driver_expect_no_widget(driver, "Export");
  driver_expect(driver, "Pack: bandwidth as n grows");
  driver_expect(driver, "Recorded on");
  driver_keys(driver, "Escape Down Space E");
  driver_click(driver, "Copy");
  char *command = SDL_GetClipboardText();
  assert_contains(command,
                  "--bench pack --plot bandwidth -n 134217728 --series pack,cub-pack,tuned-pack");
  SDL_free(command);
}

static void every_plot_is_tidy_at_every_size(void **state) {
  (void)state;
  static const int SIZES[][2] = {{1024, 640}, {1280, 720}, {1920, 1080}};
  Driver *driver = start("no NVIDIA driver was found");
  for (int i = 0; i < COUNT_OF(SIZES); i++) {
    driver_resize(driver, SIZES[i][0], SIZES[i][1]);
    for (int plot = 1; plot <= BENCH_PLOT_COUNT * BENCH_PLOTTED_FAMILIES; plot++) {
      driver_expect_tidy(driver);
      driver_keys(driver, plot % BENCH_PLOT_COUNT ? "V Left" : "V F");
    }
  }
}

static void the_real_program_opens_on_a_plot(void **state) {
  (void)state;
  if (!driver_has_x()) skip();
  Driver *driver =
      driver_start_program((const char *[]){"bench", "--show", "scan", "-n", "2^20", NULL});
  driver_text_in(driver, "benchmark figure", time_of("scan-tiled", 1 << 20));
  driver_keys(driver, "Right");
  driver_expect(driver, "At n = 2²¹");
  driver_quit(driver);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(with_no_gpu_it_shows_labelled_recorded_results),
      cmocka_unit_test(series_are_chosen_by_keyboard_and_each_plot_keeps_its_own),
      cmocka_unit_test(a_click_on_the_curves_moves_the_mark),
      cmocka_unit_test(measuring_can_be_cancelled_can_fail_and_can_finish),
      cmocka_unit_test(presenting_keeps_the_keys_and_export_gives_its_command),
      cmocka_unit_test(every_plot_is_tidy_at_every_size),
      cmocka_unit_test_teardown(the_real_program_opens_on_a_plot, driver_teardown),
  };
  return cmocka_run_group_tests(tests, NULL, driver_finish);
}
