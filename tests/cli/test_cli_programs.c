// A .cu file where an algorithm's name goes: streams, exit status, JSON, and the other commands.
#include <jansson.h>
#include <string.h>

#include "cli/shell.h"
#include "support/testing.h"

#define SCAN "'" UPSWEEP_SOURCE_DIR "/tests/figure/fixtures/three-kernel-scan.cu' --backend cpu"
#define SCANNED "3 3 10 14 15 23 28 30 39 45 48 48 55 59 60 68 \n"

static json_t *json_of(int status, const char *script) {
  static json_t *printed;
  json_decref(printed);
  ProcessResult result = test_shell_expecting(status, NULL, script);
  printed = json_loads(text_string(&result.output), JSON_REJECT_DUPLICATES, NULL);
  assert_non_null(printed);
  return printed;
}

static void assert_member(const json_t *object, const char *name, const char *expected) {
  char text[512] = "";
  json_dumpb(json_object_get(object, name), text, sizeof text - 1, JSON_ENCODE_ANY | JSON_COMPACT);
  assert_string_equal(text, expected);
}

static json_t *first(const json_t *object, const char *name) {
  return json_array_get(json_object_get(object, name), 0);
}

static void the_program_has_stdout_and_the_report_stderr(void **state) {
  (void)state;
  ProcessResult result = test_shell_expecting(0, NULL, "upsweep run " SCAN " --captions");
  assert_string_equal(text_string(&result.output), SCANNED);
  const char *report = text_string(&result.errors);
  assert_contains(report, "CPU emulation");
  assert_contains(report, "scanSums, line 27");
  assert_contains(report, "No faults were found.\nAll 9 blocks were checked");
  assert_contains(report, "The answer was not checked.");
}

static void a_fault_gives_status_1_and_quotes_its_lines(void **state) {
  (void)state;
  ProcessResult result = test_shell_expecting(1, NULL, "upsweep run " SCAN " -DBUG");
  assert_contains(text_string(&result.errors), "three-kernel-scan.cu:33: out-of-bounds");
  assert_contains(text_string(&result.errors), "33 | out[i] += sums[(int)blockIdx.x - 1];");
  json_t *finding = first(json_of(1, "upsweep run " SCAN " -D BUG --json"), "findings");
  assert_member(finding, "kind", "\"out-of-bounds\"");
  assert_member(finding, "lines", "[33]");
}

static void json_has_the_output_and_the_launches(void **state) {
  (void)state;
  json_t *run = json_of(0, "upsweep run " SCAN " --json");
  assert_string_equal(json_string_value(json_object_get(json_object_get(run, "program"), "stdout")),
                      SCANNED);
  assert_member(run, "backend", "\"cpu\"");
  assert_member(run, "findings", "[]");
  assert_member(run, "warnings", "[]");
  assert_member(run, "output", "[3,3,10,14,15,23,28,30,39,45,48,48,55,59,60,68]");
  json_t *launch = first(run, "launches");
  assert_member(launch, "kernel", "\"scanBlocks\"");
  assert_member(launch, "line", "47");
  assert_member(launch, "grid", "[4,1,1]");
  assert_member(launch, "blocks_checked", "4");
}

static void it_gets_its_arguments_input_headers_and_files(void **state) {
  (void)state;
  ProcessResult result = test_shell_expecting(
      7, NULL,
      "mkdir inc && echo 'int twice(int);' >inc/twice.h &&"
      "echo 'int twice(int x) { return 2 * x; }' >twice.cpp &&"
      "printf '%s\\n' '#include <stdio.h>' '#include \"twice.h\"' 'int main(int n, char **v) {'"
      " 'int x; scanf(\"%d\", &x); printf(\"%d %s|%s\", twice(x), v[1], v[2]); return END; }' "
      ">a.cu &&"
      "echo 21 | upsweep run a.cu twice.cpp -Iinc -DEND=7 --backend cpu -- --help 'b c.cu'");
  assert_string_equal(text_string(&result.output), "42 --help|b c.cu");
  assert_contains(text_string(&result.errors), "No kernel was launched");
}

static void a_file_that_does_not_compile_gives_status_2(void **state) {
  (void)state;
#define BROKEN "printf 'int main() {\\n  return missing;\\n}\\n' >a.cu && "
  test_shell_fails(2, BROKEN "upsweep run a.cu", "a.cu:2: compile-error");
  json_t *finding = first(json_of(2, BROKEN "upsweep run a.cu --json"), "findings");
  assert_member(finding, "kind", "\"compile-error\"");
  assert_member(finding, "line", "2");
  test_shell_fails(2, BROKEN "upsweep export a.cu -o a.pdf", "line 2");
}

static void flags_of_the_other_kind_are_refused(void **state) {
  (void)state;
  test_shell_fails(2, "upsweep run " SCAN " -n 8", "-n is for an algorithm");
  test_shell_fails(2, "upsweep run blelloch --check-all", "--check-all is for a program");
  test_shell_fails(2, "upsweep run " SCAN " 100", "arguments go after --");
  test_shell_fails(2, "upsweep show absent.cu", "there is no file \"absent.cu\"");
}

static void it_is_saved_exported_and_compared(void **state) {
  (void)state;
  const char *folder = test_folder();
  ProcessResult result = test_shell_expecting(
      0, folder,
      "upsweep run " SCAN
      " -DBUG --save a.upsweep >printed;"
      "upsweep export --from a.upsweep --steps 7 -o saved.svg && cat saved*.svg");
  assert_contains(text_string(&result.output), "no such cell");
  assert_contains(text_string(&result.output), "Recorded in CPU emulation");
  result = test_shell_expecting(0, folder,
                                "for ending in pdf pptx html; do upsweep export " SCAN
                                " -o a.$ending || exit; done;"
                                "upsweep export " SCAN
                                " blelloch --steps 0 -o both.svg && cat both*.svg");
  assert_contains(text_string(&result.output), "start from the same input");
}

static void fields_come_as_declared_and_two_blocks_are_both(void **state) {
  (void)state;
  ProcessResult result = test_shell_expecting(
      0, test_folder(),
      "echo 'struct P { int x, y, z; };"
      " __global__ void k(P *p) { int i = blockIdx.x; p[i].z = 3; p[i].y = 2; p[i].x = 1; }"
      " int main() { P *p; cudaMalloc(&p, 24); k<<<2, 1>>>(p); cudaFree(p); }' >p.cu;"
      "upsweep run p.cu --backend cpu --captions");
  const char *report = text_string(&result.errors);
  assert_contains(report, "Both blocks were checked");
  const char *x = strstr(report, " p.x "), *y = strstr(report, " p.y "),
             *z = strstr(report, " p.z ");
  assert_true(x && y && z && x < y && y < z);
}

static void equal_updates_of_one_cell_still_collide(void **state) {
  (void)state;
  ProcessResult result = test_shell_expecting(
      1, test_folder(),
      "echo '__global__ void k(int *p) { *p += 1; }"
      " int main() { int *p; cudaMalloc(&p, 4); cudaMemset(p, 0, 4); k<<<1, 4>>>(p); }' >p.cu;"
      "upsweep run p.cu --backend cpu --json");
  assert_contains(text_string(&result.output), "Writes of equal values collide.");
}

int main(void) {
  if (!test_has_cuda_compiler()) return EXIT_SKIPPED;
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_program_has_stdout_and_the_report_stderr),
      cmocka_unit_test(a_fault_gives_status_1_and_quotes_its_lines),
      cmocka_unit_test(json_has_the_output_and_the_launches),
      cmocka_unit_test(it_gets_its_arguments_input_headers_and_files),
      cmocka_unit_test(a_file_that_does_not_compile_gives_status_2),
      cmocka_unit_test(flags_of_the_other_kind_are_refused),
      cmocka_unit_test(it_is_saved_exported_and_compared),
      cmocka_unit_test(fields_come_as_declared_and_two_blocks_are_both),
      cmocka_unit_test(equal_updates_of_one_cell_still_collide),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
