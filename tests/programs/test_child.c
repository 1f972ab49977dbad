// How a program's life is watched: its limits, its streams, its end, and a reference beside it.
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/platform/clock.h"
#include "base/platform/thread.h"
#include "base/text.h"
#include "options/option.h"
#include "programs/programs.h"

static ProgramOptions wild(const char *name) {
  return programs_options(test_arena(), "host/wild.cu", name);
}

static const ProgramRecord *assert_stopped(ProgramOptions options, FindingKind kind,
                                           const char *words) {
  const ProgramRecord *record = programs_run(&options);
  assert_int_equal(record->faults.count, 1);
  const Fault *fault = record->faults.items;
  assert_contains(fault->message, words);
  assert_int_equal(fault->kind, kind);
  assert_true(
      programs_is_marked(programs_text(test_arena(), "host/wild.cu"), fault->lines[0].line));
  return record;
}

static const Trace *assert_refused(ProgramOptions options, const char *words, Error *error) {
  Trace *trace;
  assert_false(program_run(test_arena(), &options, NULL, &trace, error));
  assert_contains(error->message, words);
  assert_int_equal(error->kind, ERROR_INPUT);
  return trace;
}

static void stops_at_the_time_limit(void **state) {
  ProgramOptions options = wild(*state);
  options.time_limit = 1;
  assert_stopped(options, FINDING_TIMEOUT, "had run for one second");
}

static void stops_a_flood_of_output(void **state) {
  (void)state;
  const ProgramRecord *record = assert_stopped(wild("flood"), FINDING_TIMEOUT, "more than 64 MiB");
  assert_in_range(strlen(record->output), 4096, 1 << 20);
}

static void holds_memory_to_its_limit(void **state) {
  (void)state;
  ProgramOptions options = wild("hoard");
  options.memory_limit = 4;
  assert_stopped(options, FINDING_CRASH, "more than 1,032 MiB");

  Error error;
  options.arguments.items[0] = "too_much_device_memory";
  assert_non_null(assert_refused(options, "holds 4 MiB", &error));
  assert_true(programs_is_marked(programs_text(test_arena(), "host/wild.cu"), error.line));
}

static void *cancel_soon(void *progress) {
  clock_sleep(0.2);
  progress_cancel(progress);
  return NULL;
}

static void can_be_cancelled(void **state) {
  (void)state;
  ProgramOptions options = wild("endless_loop");
  Progress progress = {0};
  Thread thread;
  Trace *trace;
  Error error;
  assert_true(thread_start(&thread, cancel_soon, &progress));
  assert_false(program_run(test_arena(), &options, &progress, &trace, &error));
  thread_join(&thread);
  assert_int_equal(error.kind, ERROR_CANCELLED);
  assert_null(trace);
}

// One that is dead but not yet reaped has no program.
static void leaves_no_process_and_no_file(void **state) {
  (void)state;
  const char *folder = test_folder();
  setenv("TMPDIR", folder, true);
  ProgramOptions options = wild("leaves_a_process");
  long child = strtol(programs_run(&options)->output, NULL, 10);
  assert_true(child > 0);
  const char *program = arena_printf(test_arena(), "/proc/%ld/exe", child);
  for (int i = 0; i < 1000 && path_kind(program) == PATH_FILE; i++) clock_sleep(0.01);
  assert_int_not_equal(path_kind(program), PATH_FILE);
  assert_int_equal(folder_list(test_arena(), folder).count, 0);
}

static void ends_as_the_program_would(void **state) {
  (void)state;
  ProgramOptions options = wild("ends_in_order");
  const ProgramRecord *record = programs_run(&options);
  assert_string_equal(record->output, "atexit\ndestructor 0\n");
  assert_string_equal(record->errors, "a complaint\n");
  assert_int_equal(record->status, 3);
  assert_int_equal(record->faults.count, 0);

  options = wild("exits_at_once");
  record = programs_run(&options);
  assert_int_equal(record->status, 5);
  assert_int_equal(record->launch_count, 1);

  options = wild("prints_when_the_host_waits");
  assert_contains(programs_run(&options)->output,
                  "after the launch\nfrom the kernel\nafter waiting\n");
}

static void give_input(const char *text) {
  const char *path = arena_printf(test_arena(), "%s/input", test_folder());
  assert_true(file_write(path, text, strlen(text), &(Error){0}));
  assert_non_null(freopen(path, "r", stdin));
}

static void reads_our_input_if_asked(void **state) {
  (void)state;
  ProgramOptions options = wild("reads_input");
  give_input("20 22\n");
  assert_contains(programs_run(&options)->output, "0\ndestructor");
  options.reads_input = true;
  assert_contains(programs_run(&options)->output, "42\n");

  give_input("1 2");
  options.reference = options.paths.items[0];
  const ProgramRecord *record = programs_run(&options);
  assert_contains(record->output, "3\n");
  assert_int_equal(record->faults.count, 0);
}

static void reads_and_writes_files(void **state) {
  (void)state;
  const char *from = programs_path(test_arena(), "host/cases.h");
  const char *to = arena_printf(test_arena(), "%s/copy", test_folder());
  give_input(arena_printf(test_arena(), "%s\n%s\n", from, to));
  ProgramOptions options = wild("copies_a_file");
  options.reads_input = true;
  programs_run(&options);
  FileContents copy;
  assert_true(file_read(test_arena(), to, 1 << 20, &copy, &(Error){0}));
  assert_string_equal(copy.bytes, programs_text(test_arena(), "host/cases.h"));
}

static void a_kernels_assert_prints_cudas_lines(void **state) {
  (void)state;
  ProgramOptions options = wild("kernel_asserts");
  const ProgramRecord *record = programs_run(&options);
  const char *line = arena_printf(test_arena(), "%s:%d: void need_even(): block: [0,0,0], thread: ",
                                  options.paths.items[0], record->faults.items[0].lines[0].line);
  const char *end = "Assertion `threadIdx.x % 2 == 0` failed.\n";
  assert_string_equal(
      record->errors,
      arena_printf(test_arena(), "launched\n%s[1,0,0] %s%s[1,1,0] %s", line, end, line, end));
  assert_contains(record->output, "cudaErrorAssert\n");
  assert_true(record->has_stopped_launch);
}

static void a_reference_shows_the_cell_that_differs(void **state) {
  (void)state;
  ProgramOptions options = programs_options(test_arena(), "verdicts/max-tiny-identity.cu", NULL);
  options.reference = programs_path(test_arena(), "verdicts/max-tiny-identity-fixed.cu");
  const ProgramRecord *record = programs_run(&options);
  assert_int_equal(record->faults.count, 1);
  const Fault *fault = record->faults.items;
  assert_contains(fault->message, "where the reference has -1");
  assert_contains(fault->message,
                  "prints \"1.17549e-38\", and max-tiny-identity-fixed.cu prints \"-1\"");
  assert_int_equal(fault->lines[0].line, 13);
  assert_true(fault->event > 0 && fault->cell.buffer >= 0);

  options.reference = "absent.cu";
  assert_refused(options, "--reference: there is no file absent.cu", &(Error){0});
}

static void refuses_what_it_cannot_run(void **state) {
  (void)state;
  Error error;
  ProgramOptions options = wild(NULL);
  options.text = "__global__ void alone() {}\n";
  assert_refused(options, "has no main()", &error);
  options.text = "int main() {\n  cudaDeviceEnablePeerAccess(1, 0);\n}\n";
  assert_refused(options, "cudaDeviceEnablePeerAccess", &error);
  assert_int_equal(error.line, 2);
  options.text = "int main() {\n  return absent;\n}\n";
  const Fault *fault = assert_refused(options, "absent", &error)->program->faults.items;
  assert_int_equal(fault->kind, FINDING_COMPILE_ERROR);
  assert_int_equal(fault->lines[0].line, 2);
}

static void options_are_read_and_written(void **state) {
  (void)state;
  static const char *const given[][2] = {{"I", "my headers"},
                                         {"D", "N=4"},
                                         {"compiler", "clang"},
                                         {"check-all", NULL},
                                         {"time-limit", "9"}};
  ProgramOptions options = {0};
  Error error;
  for (int i = 0; i < COUNT_OF(given); i++)
    assert_true(options_set(test_arena(), OPTIONS(&options), given[i][0], given[i][1], &error));
  options_keep(test_arena(), OPTIONS(&options));
  assert_string_equal(options_flags(test_arena(), OPTIONS(&options)),
                      "-I \"my headers\" -D \"N=4\" --compiler clang --check-all --time-limit 9");
  assert_false(options_set(test_arena(), OPTIONS(&options), "memory-limit", "0", &error));
  assert_contains(error.message, "--memory-limit takes a whole number from 1");
}

int main(int count, char **arguments) {
  (void)count;
  programs_begin(arguments);
  if (!programs_have(COMPILER_AUTO)) return EXIT_SKIPPED;
  const struct CMUnitTest tests[] = {
      {"stops_a_loop", stops_at_the_time_limit, NULL, NULL, "endless_loop"},
      {"stops_a_sleep", stops_at_the_time_limit, NULL, NULL, "endless_sleep"},
      {"stops_endless_launches", stops_at_the_time_limit, NULL, NULL, "endless_launches"},
      cmocka_unit_test(stops_a_flood_of_output),
      cmocka_unit_test(holds_memory_to_its_limit),
      cmocka_unit_test(can_be_cancelled),
      cmocka_unit_test(leaves_no_process_and_no_file),
      cmocka_unit_test(ends_as_the_program_would),
      cmocka_unit_test(reads_our_input_if_asked),
      cmocka_unit_test(reads_and_writes_files),
      cmocka_unit_test(a_kernels_assert_prints_cudas_lines),
      cmocka_unit_test(a_reference_shows_the_cell_that_differs),
      cmocka_unit_test(refuses_what_it_cannot_run),
      cmocka_unit_test(options_are_read_and_written),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
