// Faults in the window: overlays, findings, schedules, and a user's file as it is edited.
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "app/kernel/samples.h"
#include "base/file.h"
#include "base/platform/environment.h"
#include "base/resource.h"
#include "driver/driver.h"
#include "editor/work_folder.h"

static const char *sample(const char *name) {
  return resource_find(arena_printf(test_arena(), "assets/samples/%s.cu", name))->bytes;
}

static const char *replaced(const char *text, const char *old, const char *new) {
  const char *at = strstr(text, old);
  assert_non_null(at);
  return arena_printf(test_arena(), "%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
}

static const char *kernel_path(void) {
  static const char *path;
  if (!path) path = arena_printf(test_arena(), "%s/my kernel.cu", test_folder());
  return path;
}

// By renaming, as many editors do.
static void save(const char *path, const char *text) {
  assert_true(file_write(path, text, strlen(text), &(Error){0}));
}

static void save_in_place(const char *path, const char *text) {
  FILE *file = fopen(path, "w");
  assert_non_null(file);
  fputs(text, file);
  fclose(file);
}

static Driver *start_with(AppStart start) {
  start.runs[0].backend = BACKEND_CPU;
  start.check.program = UPSWEEP_PROGRAM;
  return driver_start_inside(start);
}

static Driver *drop(const char *text) {
  save(kernel_path(), text);
  Driver *driver = start_with(start_showing("blelloch", NULL, 0));
  driver_drop(driver, kernel_path());
  return driver;
}

static bool read_header(const char *flags, CheckOptions *options, Error *error) {
  *options = (CheckOptions){0};
  return samples_read_flags(
      test_arena(), arena_printf(test_arena(), "// A.\n// upsweep check a.cu %s\r\n-n 9", flags),
      options, error);
}

static void a_header_takes_the_flags_of_the_command(void **state) {
  (void)state;
  CheckOptions options;
  Error error;
  assert_true(read_header("--as=reduce -n16 --kernel 'sum<int, 4>' -DN=8 --block 4x2 --show",
                          &options, &error));
  assert_string_equal(options_flags(test_arena(), OPTIONS(&options)),
                      "--as reduce --kernel \"sum<int, 4>\" --block 4x2");
  assert_int_equal(options.run.n, 16);
  assert_string_equal(options.build.definitions.items[0], "N=8");
  assert_false(read_header("--file numbers.txt --op max", &options, &error));
  assert_string_equal(error.option, "file");
  assert_true(!options.run.input.text && options.run.op == OP_MAX);
}

static void a_key_goes_through_the_overlays(void **state) {
  (void)state;
  AppStart start = start_showing("reduce-strided", NULL, 2);
  start.runs[0].n = 256;
  Driver *driver = start_with(start);
  driver_keys(driver, "G");
  driver_text_in(driver, "counter:worst conflict", "4-way");
  driver_keys(driver, "G");
  driver_expect(driver, "This step does not use global memory.");
  driver_click(driver, "overlay");
  driver_expect(driver, "Two warps at work, with no lane left waiting.");
  driver_keys(driver, "G");
  driver_expect_no_widget(driver, "counter:divergent warps");
}

static void findings_are_reached_and_the_schedule_chosen(void **state) {
  (void)state;
  Driver *driver = start_with(start_showing("reduce-interleaved", "1 2 3 4 5 6 7 8", 0));
  driver_expect_no_widget(driver, "schedule");
  driver_keys(driver, "D");
  driver_settle(driver);
  driver_keys(driver, "D");
  driver_expect(driver, "thread 0 reads s[2] on line");
  driver_text_in(driver, "schedule", "auto: forward");
  driver_keys(driver, "F");
  driver_text_in(driver, "figure", "thread 2 writes s[2]");
  driver_expect(driver, "step 2 of 3");
  driver_click(driver, "figure:finding 2");
  driver_expect(driver, "step 3 of 3");
  driver_keys(driver, "Shift+F");
  driver_expect(driver, "step 2 of 3");

  driver_click(driver, "schedule");
  driver_click(driver, "schedule:reverse");
  driver_expect_no_widget(driver, "figure:finding 2");
  driver_widget(driver, "figure:finding 1");
}

static void a_dropped_kernel_is_checked_at_each_save(void **state) {
  (void)state;
  Driver *driver = drop(sample("scan-in-place"));
  driver_expect(driver, "Compiling and running the code");
  driver_expect(driver, "Fails on 3 numbers");
  driver_text_in(driver, "figure", "thread 2 reads temp[1]");
  driver_expect(driver, "Output 2 is");
  driver_text_in(driver, "costs", "Blelloch");
  save(kernel_path(), sample("scan-in-place-mended"));
  driver_expect(driver, "No faults in");
  driver_expect_no_widget(driver, "figure:finding 1");
  save_in_place(kernel_path(), sample("scan-in-place"));
  driver_expect(driver, "Fails on 3 numbers");

  driver_keys(driver, "E");
  driver_click(driver, "path");
  const char *exported = arena_printf(test_arena(), "%s/race.html", test_folder());
  driver_keys(driver, "Ctrl+A");
  driver_type(driver, exported);
  driver_keys(driver, "Return");
  driver_settle(driver);
  FileContents page;
  assert_true(file_read(test_arena(), exported, 1 << 24, &page, &(Error){0}));
  assert_contains(page.bytes, "thread 1 writes temp[1]");
}

static void the_last_figure_outlives_every_failure(void **state) {
  (void)state;
  const char *good = sample("scan-in-place-mended"), *load = "temp[tid] = in[tid];";
  const char *const FAILURES[][2] = {{"temp[tid] = inn[tid];", "inn"},
                                     {"asm(\"cp.async.wait_all;\");", "cp.async"}};
  Driver *driver = drop(good);
  driver_expect(driver, "No faults in");
  for (int i = 0; i < COUNT_OF(FAILURES); i++) {
    save(kernel_path(), replaced(good, load, FAILURES[i][0]));
    driver_expect(driver, FAILURES[i][1]);
    driver_settle(driver);
    driver_expect(driver, "Error on line 11");
    driver_expect(driver, "last version that ran");
    driver_widget(driver, "figure");
  }
  assert_int_equal(unlink(kernel_path()), 0);
  driver_expect(driver, "there is no file");
  save(kernel_path(), replaced(good, "d *= 2", "d *= 1"));
  driver_expect(driver, "stopped in the loop on line 14");
  driver_expect_no(driver, "last version");
  save(kernel_path(), replaced(good, load, "*(volatile char *)0 = 1;"));
  driver_expect(driver, "The pointer is null.");
}

static void the_kind_the_kernel_and_the_input_are_chosen(void **state) {
  (void)state;
  Driver *driver = drop(
      "__global__ void first(const int *in, int *out, int n) {\n"
      "  int sum = 0;\n"
      "  for (int i = 0; i <= threadIdx.x; i++) sum += in[i];\n"
      "  out[threadIdx.x] = sum;\n"
      "}\n"
      "__global__ void second(int *data) { data[threadIdx.x] = 0; }\n");
  driver_expect(driver, "there are several kernels");
  driver_click(driver, "kernel");
  driver_click(driver, "kernel:first");
  driver_expect(driver, "The answer was not checked.");
  driver_click(driver, "as");
  driver_click(driver, "as:scan-exclusive");
  driver_expect(driver, "Fails on 1 number");
  driver_keys(driver, "I Ctrl+A");
  driver_type(driver, "20 22");
  driver_expect(driver, "Fails on 2 numbers: 20 22.");
  driver_click(driver, "as");
  driver_click(driver, "as:scan-inclusive");
  driver_expect(driver, "No faults on 2 numbers.");
  driver_click(driver, "all inputs");
  driver_expect(driver, "No faults in");
  driver_click(driver, "close file");
  driver_expect(driver, "Drop a .cu file here");
  driver_expect(driver, "my kernel.cu");
  driver_resize(driver, 1024, 640);
  driver_expect_no(driver, "Compiling and running");
  driver_expect_tidy(driver);
}

static void the_lesson_copies_its_sample_only_when_asked_and_only_once(void **state) {
  (void)state;
  Driver *driver = start_with((AppStart){.lesson = "your-own-kernel", .page = 4});
  const char *copy = work_path(test_arena(), "samples/scan-in-place.cu", &(Error){0});
  driver_text_in(driver, "figure", "thread 2 reads temp[1]");
  assert_int_not_equal(access(copy, F_OK), 0);
  driver_click(driver, "check sample");
  driver_expect(driver, "Fails on 3 numbers");
  save(copy, sample("scan-in-place-mended"));
  driver_expect(driver, "No faults in");
  driver_click(driver, "tab:lessons");
  driver_click(driver, "check sample");
  driver_expect(driver, "your earlier copy");
  driver_expect(driver, "No faults in");
}

static void a_copy_that_an_earlier_version_made_is_still_the_one(void **state) {
  (void)state;
  start_with(start_showing("blelloch", NULL, 0));
  const char *old = storage_path(test_arena(), STORAGE_DATA, "max-scan.cu");
  save(old, "// Mine.\n");
  bool was_there;
  assert_string_equal(samples_copy(test_arena(), "max-scan", &was_there, &(Error){0}), old);
  assert_true(was_there);
}

static void the_command_opens_the_window_on_a_file(void **state) {
  (void)state;
  if (!driver_has_x()) skip();
  save(kernel_path(), sample("halving-tree"));
  Driver *driver =
      driver_start_program((const char *const[]){"check", kernel_path(), "--as", "reduce", "--show",
                                                 "--backend", "cpu", "--size", "1024x640", NULL});
  driver_expect(driver, "It leaves out input 2.");
  driver_expect_tidy(driver);
  driver_click(driver, "powers of two");
  driver_expect(driver, "No faults in");
  driver_click(driver, "powers of two");
  driver_expect(driver, "It leaves out input 2.");
  save(kernel_path(), sample("halving-tree-mended"));
  driver_expect(driver, "No faults in");
  driver_quit(driver);
}

static void a_wrong_path_is_mended_and_the_help_is_whole(void **state) {
  (void)state;
  if (!test_has_cuda_compiler()) skip();
  save(kernel_path(),
       "__global__ void k(int *a) { a[threadIdx.x] = 1; }\n"
       "int main() { int *a; cudaMalloc(&a, 16); k<<<1, 4>>>(a); cudaFree(a); }\n");
  Driver *driver =
      start_with((AppStart){.screen = "kernel", .window = {.width = 1366, .height = 768}});
  driver_click(driver, "kernel's path");
  driver_keys(driver, "Ctrl+A");
  driver_type(driver, arena_strndup(test_arena(), kernel_path(), strlen(kernel_path()) - 1));
  driver_keys(driver, "Return");
  driver_expect(driver, "there is no file");
  driver_expect_focus(driver, "kernel's path");
  driver_type(driver, "u");
  driver_keys(driver, "Return");
  driver_expect(driver, "No faults were found");
  driver_keys(driver, "Escape ?");
  driver_expect(driver, "Run main(), or check the kernel");
  driver_expect(driver, "Check every block for races");
  driver_expect(driver, "The program's output, or details");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_teardown(a_header_takes_the_flags_of_the_command, driver_teardown),
      cmocka_unit_test_teardown(a_key_goes_through_the_overlays, driver_teardown),
      cmocka_unit_test_teardown(findings_are_reached_and_the_schedule_chosen, driver_teardown),
      cmocka_unit_test_teardown(a_dropped_kernel_is_checked_at_each_save, driver_teardown),
      cmocka_unit_test_teardown(the_last_figure_outlives_every_failure, driver_teardown),
      cmocka_unit_test_teardown(the_kind_the_kernel_and_the_input_are_chosen, driver_teardown),
      cmocka_unit_test_teardown(the_lesson_copies_its_sample_only_when_asked_and_only_once,
                                driver_teardown),
      cmocka_unit_test_teardown(a_copy_that_an_earlier_version_made_is_still_the_one,
                                driver_teardown),
      cmocka_unit_test_teardown(the_command_opens_the_window_on_a_file, driver_teardown),
      cmocka_unit_test_teardown(a_wrong_path_is_mended_and_the_help_is_whole, driver_teardown),
  };
  return cmocka_run_group_tests(tests, NULL, driver_finish);
}
