// What a report holds, and the options that shape it.
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "check/checking.h"

static CheckReport report_with(const char *sample, const char *name, const char *value) {
  CheckOptions options =
      checking_options(arena_printf(test_arena(), "assets/samples/%s.cu", sample));
  assert_true(options_set(test_arena(), OPTIONS(&options), name, value, &(Error){0}));
  return checking_report(test_arena(), &options);
}

static const char *notes_of(const CheckReport *report) {
  Text notes = {.arena = test_arena()};
  for (int i = 0; i < report->notes.count; i++) text_append(&notes, report->notes.items[i]);
  return text_string(&notes);
}

static void only_the_length_given_is_tried(void **state) {
  (void)state;
  CheckReport report = report_with("halving-tree", "n", "48");
  assert_int_equal(report.inputs, 1);
  assert_int_equal(report.failing_n, 48);
  assert_contains(report.analysis->findings.items[0].message,
                  "It leaves out input 2 and 15 others");
  assert_int_equal(report_with("halving-tree", "input", "3 1 7 0").failing_n, 0);
}

static void costs_are_measured_beside_the_catalogs(void **state) {
  (void)state;
  CheckReport report = report_with("scan-in-place-mended", "n", "16");
  assert_int_equal(report.costs_n, 16);
  assert_string_equal(report.costs.items[2].title, "Hillis-Steele");
  assert_int_equal(report.costs.items[0].work, 49);
  assert_int_equal(report.costs.items[2].work, 49);
  assert_int_equal(report.costs.items[0].span, 4);
  // The array is declared with 1,024 cells.
  assert_int_equal(ARRAY_LAST(report.analysis->trace->buffers).length, 16);
}

static void a_dropped_barrier_races(void **state) {
  (void)state;
  CheckReport report = report_with("scan-in-place-mended", "drop-barrier", "2");
  assert_int_equal(report.analysis->findings.items[0].kind, FINDING_RACE);
  assert_false(report.analysis->correct);
}

static CheckOptions homework_options(CheckKind kind, const char *text) {
  return (CheckOptions){.path = "homework.cu",
                        .kind = kind,
                        .run.backend = BACKEND_CPU,
                        .program = UPSWEEP_PROGRAM,
                        .text = text};
}

static CheckReport report_of(CheckKind kind, const char *text) {
  CheckOptions options = homework_options(kind, text);
  return checking_report(test_arena(), &options);
}

// A halving tree, right for blocks of a power of two.
static const char *homework(const char *name, const char *storage, const char *host) {
  return arena_printf(test_arena(),
                      "__global__ void %s(int *in, int *out, int n) {\n"
                      "  %s int partial[32];\n"
                      "  int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;\n"
                      "  partial[t] = i < n ? in[i] : 0;\n"
                      "  for (int d = blockDim.x / 2; d > 0; d /= 2) {\n"
                      "    __syncthreads();\n"
                      "    if (t < d) partial[t] += partial[t + d];\n"
                      "  }\n"
                      "  if (t == 0) atomicAdd(out, partial[0]);\n"
                      "}\n"
                      "%s\n",
                      name, storage, host);
}

static void the_block_size_that_is_written_is_used(void **state) {
  (void)state;
  const char *host = "void go(int *a, int *b, int n) { sum<<<(n + 15) / 16, 16>>>(a, b, n); }";
  CheckReport report = report_of(CHECK_REDUCE, homework("sum", "__shared__", host));
  assert_int_equal(report.failing_n, 0);
  assert_contains(notes_of(&report), "blocks of 16 threads, as on line 11");
}

static void a_guessed_block_size_is_not_blamed_but_a_given_one_is(void **state) {
  (void)state;
  CheckOptions options = homework_options(CHECK_REDUCE, homework("sum", "__shared__", ""));
  CheckReport report = checking_report(test_arena(), &options);
  assert_int_equal(report.failing_n, 0);
  assert_string_equal(report.call, "sum<<<⌈n/32⌉, 32>>>(in, out, n)");
  assert_contains(notes_of(&report), "with --block 32, which passes");
  options.run.block = 24;
  assert_int_equal(checking_report(test_arena(), &options).failing_n, 3);
}

static void a_name_leaves_open_only_what_it_does_not_say(void **state) {
  (void)state;
  const char *body =
      "(const int *in, int *out, int n) {\n"
      "  int sum = 0;\n"
      "  for (int i = 0; i < threadIdx.x; i++) sum += in[i];\n"
      "  out[threadIdx.x] = sum;\n"
      "}\n";
  CheckReport report =
      report_of(CHECK_GUESS, arena_printf(test_arena(), "__global__ void scan%s", body));
  assert_int_equal(report.failing_n, 0);
  assert_int_equal(report.kind, CHECK_SCAN_EXCLUSIVE);
  report =
      report_of(CHECK_GUESS, arena_printf(test_arena(), "__global__ void inclusive_scan%s", body));
  assert_int_equal(report.failing_n, 1);
}

static void max_n_bounds_the_lengths(void **state) {
  (void)state;
  CheckReport report = report_with("second-pass", "max-n", "15");
  assert_int_equal(report.failing_n, 0);
  assert_int_equal(report.largest_n, 15);
}

// Each thread adds three numbers, which no guess would find. main() tries only whole tiles.
static const char *program(const char *guard, const char *barrier) {
  return arena_printf(test_arena(),
                      "template <int K> __global__ void sum(int *in, int *out, int n) {\n"
                      "  __shared__ int s;\n"
                      "  if (threadIdx.x == 0) s = 0;\n"
                      "  __syncthreads();\n"
                      "  int first = (blockIdx.x * blockDim.x + threadIdx.x) * K;\n"
                      "  for (int i = first; i < first + K && %s < n; i++) atomicAdd(&s, in[i]);\n"
                      "  %s\n"
                      "  if (threadIdx.x == 0) out[blockIdx.x] = s;\n"
                      "}\n"
                      "int main(int count, char **) {\n"
                      "  int h[60] = {0}, *in, *out, threads = 10 * count;\n"
                      "  cudaMalloc(&in, sizeof h);\n"
                      "  cudaMalloc(&out, 2 * sizeof(int));\n"
                      "  cudaMemcpy(in, h, sizeof h, cudaMemcpyHostToDevice);\n"
                      "  sum<3><<<2, threads>>>(in, out, 60);\n"
                      "}\n",
                      guard, barrier);
}

static void the_program_runs_first_and_gives_the_launch(void **state) {
  (void)state;
  CheckReport report = report_of(CHECK_GUESS, program("i", "__syncthreads();"));
  assert_int_equal(report.analysis->findings.count, 0);
  assert_string_equal(report.call, "sum<3><<<⌈n/30⌉, 10>>>(in, out, n)");
  assert_contains(notes_of(&report), "blocks of 10 threads with 3 items each, as on line 15");

  report = report_of(CHECK_GUESS, program("first", "__syncthreads();"));
  assert_int_equal(report.failing_n, 1);
  assert_int_equal(report.analysis->findings.items[0].kind, FINDING_OUT_OF_BOUNDS);

  report = report_of(CHECK_GUESS, program("i", ""));
  assert_true(report.is_program);
  assert_int_equal(report.analysis->findings.items[0].kind, FINDING_RACE);
}

static void a_kernel_that_cannot_be_guessed_gets_the_programs_verdict(void **state) {
  (void)state;
  CheckReport report =
      report_of(CHECK_GUESS,
                "__global__ void blur(const int *in, int *out, int n) {\n"
                "  int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
                "  if (i < n) out[i] = in[i] + in[i + 1] + in[i + 2];\n"
                "}\n"
                "int main() {\n"
                "  int *in, *out;\n"
                "  cudaMalloc(&in, 40); cudaMalloc(&out, 32); cudaMemset(in, 0, 40);\n"
                "  blur<<<2, 4>>>(in, out, 8);\n"
                "}\n");
  assert_true(report.is_program);
  assert_int_equal(report.analysis->findings.count, 0);
  assert_contains(notes_of(&report), "No other input was tried");
}

static void only_powers_of_two_can_be_asked_for(void **state) {
  (void)state;
  CheckReport report = report_with("halving-tree", "powers-of-two", "");
  assert_int_equal(report.failing_n, 0);
  assert_int_equal(report.largest_n, 1024);
  assert_contains(notes_of(&report), "Only lengths that are powers of two");
}

static void an_answer_that_was_not_checked_is_no_pass(void **state) {
  (void)state;
  const char *text = homework("hw3", "__shared__", "");
  CheckReport guessed = report_of(CHECK_GUESS, text), asked = report_of(CHECK_NONE, text);
  assert_contains(check_verdict(test_arena(), &guessed), "The answer was not checked");
  assert_contains(check_verdict(test_arena(), &asked), "No faults in");
}

static void a_missing_shared_is_named(void **state) {
  (void)state;
  CheckReport report = report_of(CHECK_REDUCE, homework("sum", "", ""));
  assert_contains(notes_of(&report), "is not declared __shared__");
}

static void a_lost_update_is_named(void **state) {
  (void)state;
  CheckReport report = report_of(
      CHECK_REDUCE, "__global__ void total(int *in, int *out) { *out += in[threadIdx.x]; }");
  assert_false(report.analysis->correct);
  assert_contains(report.analysis->findings.items[0].message, "can be lost");
}

// Lanes that move in step give both the right answer.
static void a_lucky_schedule_is_not_believed(void **state) {
  (void)state;
  CheckReport report = report_with("scan-in-place", "n", "3");
  assert_int_equal(report.analysis->trace->run.schedule, SCHEDULE_FORWARD);
  assert_false(report.analysis->correct);
  report = report_with("warp-tail", "block", "128");
  assert_int_equal(report.failing_n, 1);
  assert_int_equal(ARRAY_LAST(report.analysis->findings).kind, FINDING_WRONG_RESULT);
}

static void an_answer_made_of_garbage_is_not_right(void **state) {
  (void)state;
  static const char *const samples[] = {"unwritten-cell", "inactive-lane", "second-load",
                                        "endless-loop"};
  for (int i = 0; i < COUNT_OF(samples); i++) {
    const Analysis *analysis = report_with(samples[i], "input", "6").analysis;
    assert_false(analysis->correct);
    assert_int_equal(analysis->trace->output.values[0].type, VALUE_NONE);
    assert_int_equal(value_number(analysis->trace->expected.values[0]), 6);
  }
}

static void the_program_says_how_many_bins_there_are(void **state) {
  (void)state;
  CheckReport report =
      report_of(CHECK_GUESS,
                "__global__ void count(const int *in, int *bins, int n) {\n"
                "  int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
                "  if (i < 4) atomicAdd(&bins[i], 0);\n"
                "  if (i < n) atomicAdd(&bins[in[i] % 4], 1);\n"
                "}\n"
                "int main() {\n"
                "  int h[16] = {0}, *in, *bins;\n"
                "  cudaMalloc(&in, 64); cudaMalloc(&bins, 16); cudaMemset(bins, 0, 16);\n"
                "  cudaMemcpy(in, h, 64, cudaMemcpyHostToDevice);\n"
                "  count<<<2, 8>>>(in, bins, 16);\n"
                "}\n");
  assert_int_equal(report.analysis->findings.count, 0);
  assert_int_equal(report.smallest_n, 1);
}

static void max_in_a_name_is_believed_only_if_it_is_borne_out(void **state) {
  (void)state;
  CheckReport report = report_of(
      CHECK_GUESS,
      "__global__ void find_max(int *in, int *out) { atomicMax(out, max(in[threadIdx.x], 0)); }");
  assert_int_equal(report.analysis->findings.items[0].kind, FINDING_WRONG_RESULT);
  report = report_of(CHECK_GUESS,
                     "__global__ void max_with_0(int *in, int *out) { out[threadIdx.x] = "
                     "max(in[threadIdx.x], 0); }");
  assert_true(report.lacks_kind);
  assert_int_equal(report.analysis->findings.count, 0);
}

static void a_misunderstanding_gets_a_hint(void **state) {
  (void)state;
  CheckReport report = report_with("scan-in-place-mended", "as", "scan-exclusive");
  assert_contains(notes_of(&report), "With --as scan-inclusive it passes");
  report = report_with("max-scan-mended", "op", "add");
  assert_contains(notes_of(&report), "With --op max it passes");

  CheckOptions options = checking_options("tests/check/fixtures/gems-prescan.cu");
  options.run.items = 0;
  report = checking_report(test_arena(), &options);
  assert_contains(notes_of(&report), "with --items 2, which passes");
}

static void a_header_beside_the_file_keeps_its_lines(void **state) {
  (void)state;
  const char *folder = test_folder(), *header = "#include <stdio.h>\n\n\n#define ONE 1\n";
  const char *source =
      "\xEF\xBB\xBF#include \"one.h\"\r\n__global__ void k(int *a) {\r\n  a[-ONE] = 0;\r\n}\r\n";
  CheckOptions options = {.path = arena_printf(test_arena(), "%s/my $kernel.cu", folder),
                          .run.backend = BACKEND_CPU,
                          .program = UPSWEEP_PROGRAM};
  assert_true(file_write(arena_printf(test_arena(), "%s/one.h", folder), header, strlen(header),
                         &(Error){0}));
  assert_true(file_write(options.path, source, strlen(source), &(Error){0}));
  CheckReport report = checking_report(test_arena(), &options);
  assert_int_equal(report.kind, CHECK_NONE);
  assert_contains(report.analysis->findings.items[0].message, "writes a[-1] on line 3");
}

static void a_cancelled_check_leaves_nothing_behind(void **state) {
  (void)state;
  const char *folder = test_folder();
  setenv("TMPDIR", folder, 1);
  Progress progress = {.cancelled = true};
  CheckOptions options = checking_sample_options(&SAMPLES[0], true);
  Error error;
  assert_false(check_file(test_arena(), &options, &progress, &(CheckReport){0}, &error));
  unsetenv("TMPDIR");
  assert_int_equal(error.kind, ERROR_CANCELLED);
  assert_int_equal(rmdir(folder), 0);
}

int main(void) {
  if (!checking_begin()) return EXIT_SKIPPED;
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(only_the_length_given_is_tried),
      cmocka_unit_test(costs_are_measured_beside_the_catalogs),
      cmocka_unit_test(a_dropped_barrier_races),
      cmocka_unit_test(the_block_size_that_is_written_is_used),
      cmocka_unit_test(a_guessed_block_size_is_not_blamed_but_a_given_one_is),
      cmocka_unit_test(a_name_leaves_open_only_what_it_does_not_say),
      cmocka_unit_test(max_n_bounds_the_lengths),
      cmocka_unit_test(the_program_runs_first_and_gives_the_launch),
      cmocka_unit_test(a_kernel_that_cannot_be_guessed_gets_the_programs_verdict),
      cmocka_unit_test(an_answer_that_was_not_checked_is_no_pass),
      cmocka_unit_test(a_missing_shared_is_named),
      cmocka_unit_test(only_powers_of_two_can_be_asked_for),
      cmocka_unit_test(a_lost_update_is_named),
      cmocka_unit_test(an_answer_made_of_garbage_is_not_right),
      cmocka_unit_test(the_program_says_how_many_bins_there_are),
      cmocka_unit_test(max_in_a_name_is_believed_only_if_it_is_borne_out),
      cmocka_unit_test(a_lucky_schedule_is_not_believed),
      cmocka_unit_test(a_misunderstanding_gets_a_hint),
      cmocka_unit_test(a_header_beside_the_file_keeps_its_lines),
      cmocka_unit_test(a_cancelled_check_leaves_nothing_behind),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
