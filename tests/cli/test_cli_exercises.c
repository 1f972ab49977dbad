// The commands exercise and mark, as a student and a lecturer use them.
#include <jansson.h>
#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/array.h"
#include "base/file.h"
#include "cli/shell.h"
#include "marking/sandbox.h"
#include "support/testing.h"

#define HEAD                                                                        \
  "__global__ void vector_add(const float *a, const float *b, float *c, int n) {\n" \
  "  int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
#define RIGHT HEAD "  if (i < n) c[i] = a[i] + b[i];\n}\n"
#define WRONG HEAD "  if (i < n) c[i] = a[i] - b[i];\n}\n"
#define SERIAL HEAD "  for (int j = 0; i == 0 && j < n; j++) c[j] = a[j] + b[j];\n}\n"

static void put(const char *folder, const char *name, const char *text) {
  Error error;
  if (!file_write(arena_printf(test_arena(), "%s/%s", folder, name), text, strlen(text), &error))
    fail_msg("%s", error.message);
}

static const char *output_of(int status, const char *folder, const char *script) {
  ProcessResult result = test_shell_expecting(status, folder, script);
  return text_string(&result.output);
}

static void a_whole_program_is_judged_by_its_kernel(void **state) {
  (void)state;
  const char *folder = test_folder();
  put(folder, "add.h", "__device__ float add(float a, float b) { return a + b; }");
  put(folder, "my sum.cu",
      "\xEF\xBB\xBF#include <stdlib.h>\r\n#include \"add.h\"\r\n" HEAD
      "  if (i < n) c[i] = add(a[i], b[i]);\n}\n"
      "int main() { vector_add<<<1, 1>>>(0, 0, 0, 0); abort(); }");
  assert_contains(output_of(0, folder, "upsweep exercise vector-add 'my sum.cu' --json"),
                  "\"passed\": true");
}

static void a_failure_is_told_on_its_smallest_case(void **state) {
  (void)state;
  const char *folder = test_folder();
  put(folder, "first.cu",
      "__global__ void vector_add(const float *a, const float *b, float *c, int n) {\n"
      "  if (threadIdx.x < n) c[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x];\n}\n");
  const char *told =
      output_of(1, folder, "upsweep exercise vector-add first.cu --save run.upsweep");
  assert_contains(told, "with n = 257");
  output_of(2, folder, "upsweep exercise vector-add first.cu --save first.cu");
  output_of(0, folder, "upsweep export --from run.upsweep --steps 0 -o run.svg");

  put(folder, "typo.cu", HEAD "  c[i] = q;\n}\n");
  json_t *verdict =
      json_loads(output_of(1, folder, "upsweep exercise vector-add typo.cu --json"), 0, NULL);
  int passed = 1, line = 0;
  const char *kind = "";
  json_unpack(verdict, "{sb s[{ss si}]}", "passed", &passed, "findings", "kind", &kind, "line",
              &line);
  assert_false(passed);
  assert_string_equal(kind, "compile-error");
  assert_int_equal(line, 3);
  json_decref(verdict);
  test_shell_fails(2, "upsweep exercise vector-add absent.cu", "absent.cu");
}

static void put_exercise(const char *folder, const char *starter, const char *reference) {
  put(folder, "own.md",
      arena_printf(test_arena(),
                   "# Own\n## Reference\n```\n%s```\n## Starter\n```\n%s```\n## Launch\n```\n"
                   "input float a[n] = i\ninput float b[n] = 1\noutput float c[n]\n"
                   "vector_add<<<1, 4>>>(a, b, c, n)\n```\n## Cases\n```\nn = 3\n```\n"
                   "## Limits\n```\nspan <= 1\n```\n",
                   reference, starter));
}

static void check_proves_an_exercise_or_says_why_not(void **state) {
  (void)state;
  const char *folder = test_folder(), *check = "upsweep exercise own.md --check 2>&1";
  put_exercise(folder, WRONG, RIGHT);
  assert_contains(output_of(0, folder, check), "The starter fails");
  put_exercise(folder, RIGHT, RIGHT);
  assert_contains(output_of(1, folder, check), "The starter passes");
  put_exercise(folder, WRONG, SERIAL);
  assert_contains(output_of(1, folder, check), "own.md:6: over-limit");
  put_exercise(folder, WRONG, "void reference(float *c, int n) {\n  c[n] = 0;\n}\n");
  assert_contains(output_of(2, folder, check), "line 5: with n = 3, the reference has a fault");
}

static bool can_confine(void) {
  return test_shell(NULL, "bwrap --unshare-all --ro-bind / / --proc /proc true").exit_status == 0;
}

static void each_submission_costs_only_its_own_row(void **state) {
  (void)state;
  static const char *const ROWS[] = {
      "\xEF\xBB\xBFstudent,passed,score,verdict,",
      "\n\"Zoë Müller_17_file_\",yes,100,",
      "\n\"'=1+1 <b>\",no,0,\"Wrong answer",
      "\n\"'007\",no,50,\"Right, but over a limit",
      "\n\"flood\",no,0,\"Fault with n = 1: timeout.",
      "\n\"Ann, \"\"A\"\"\",no,0,\"It does not compile. Line 1:",
      "\n\"twins\",no,0,\"Both a.cu and b.cu",
      "\n\"link\",no,0,\"It is a link",
  };
  const char *folder = test_folder();
  put(folder, "class/Zoë Müller_17_file_/src/mine.cu", "#include \"../body.inc\"\n");
  put(folder, "class/Zoë Müller_17_file_/body.inc", RIGHT);
  put(folder, "class/=1+1 <b>.cu", WRONG);
  put(folder, "class/007.cu", SERIAL);
  put(folder, "class/flood.cu", HEAD "  while (i == 0) printf(\"again\\n\");\n}\n");
  put(folder, "class/Ann, \"A\".CU", "oops");
  put(folder, "class/twins/a.cu", RIGHT);
  put(folder, "class/twins/b.cu", WRONG);
  put(folder, "class/__MACOSX/._x.cu", "");
  put(folder, "class/notes.pdf", "");
  const char *csv = output_of(
      0, folder,
      arena_printf(test_arena(),
                   "ln -s 007.cu class/link.cu && upsweep mark vector-add class %s -o m.csv "
                   "-o m.html -o results.json >/dev/null && cat m.csv",
                   can_confine() ? "" : "--unconfined"));
  for (int i = 0; i < COUNT_OF(ROWS); i++) assert_contains(csv, ROWS[i]);
  const char *page = output_of(0, folder, "cat m.html");
  assert_contains(page, "=1+1 &lt;b&gt;");
  assert_contains(page, "notes.pdf");
  assert_string_equal(output_of(0, folder, "grep -c '<figure>' m.html"), "3\n");
  json_t *results = json_loads(output_of(0, folder, "cat results.json"), 0, NULL);
  assert_int_equal(json_array_size(json_object_get(results, "tests")), COUNT_OF(ROWS) - 1);
  assert_true(json_is_number(json_object_get(results, "score")));
  json_decref(results);
}

static void a_submission_sees_only_itself(void **state) {
  (void)state;
  if (!can_confine()) skip();
  const char *folder = test_folder();
  put(folder, "home/answer.h", RIGHT);
  put(folder, "class/good.cu", RIGHT);
  put(folder, "class/neighbour.cu", "#include \"good.cu\"\n");
  put(folder, "class/home.cu",
      arena_printf(test_arena(), "#include \"%s/home/answer.h\"\n", folder));
  const char *script = "HOME=$PWD/home upsweep mark vector-add class";
  assert_contains(output_of(0, folder, script), "1 of 3 passed");
  assert_contains(output_of(0, folder, arena_printf(test_arena(), "%s --unconfined", script)),
                  "3 of 3 passed");
}

// A submission's host code is never run, so a shell stands in for one that has broken out. The
// server is the test's own.
static void a_submission_has_no_network(void **state) {
  (void)state;
  if (!can_confine()) skip();
  int server = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  assert_int_equal(bind(server, (struct sockaddr *)&address, size), 0);
  assert_int_equal(listen(server, 8), 0);
  assert_int_equal(getsockname(server, (struct sockaddr *)&address, &size), 0);
  const char *call =
      arena_printf(test_arena(), ": </dev/tcp/127.0.0.1/%d", ntohs(address.sin_port));
  for (int confines = 0; confines < 2; confines++) {
    Sandbox sandbox;
    ProcessResult result;
    Error error;
    assert_true(sandbox_open(test_arena(), &(RunnerOptions){.upsweep = UPSWEEP_PROGRAM}, confines,
                             (NameArray){0}, &sandbox, &error));
    NameArray words = sandbox.runner.wrapper;
    const char *const command[] = {"bash", "-c", call, NULL};
    for (int i = 0; i < COUNT_OF(command); i++) ARRAY_PUSH(test_arena(), words, command[i]);
    assert_true(
        process_run(test_arena(), (ProcessOptions){.arguments = words.items}, &result, &error));
    sandbox_close(&sandbox);
    assert_int_equal(result.exit_status, confines);
    if (confines) assert_contains(text_string(&result.errors), "/dev/tcp");
  }
  close(server);
}

static void marking_refuses_what_it_cannot_do(void **state) {
  (void)state;
  test_shell_fails(
      3,
      "mkdir bin class && echo > class/a.cu && printf '#!/bin/sh\\necho no >&2; exit 1' "
      "> bin/bwrap && chmod +x bin/bwrap && PATH=$PWD/bin:$PATH upsweep mark "
      "vector-add class",
      "--unconfined");
  test_shell_fails(2, "upsweep mark vector-add .", "no submissions");
  test_shell_fails(2, "echo > a.cu; upsweep mark vector-add . -o marks.xlsx",
                   ".csv, .html or .json");
}

int main(void) {
  if (!test_has_cuda_compiler()) return EXIT_SKIPPED;
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_whole_program_is_judged_by_its_kernel),
      cmocka_unit_test(a_failure_is_told_on_its_smallest_case),
      cmocka_unit_test(check_proves_an_exercise_or_says_why_not),
      cmocka_unit_test(each_submission_costs_only_its_own_row),
      cmocka_unit_test(a_submission_sees_only_itself),
      cmocka_unit_test(a_submission_has_no_network),
      cmocka_unit_test(marking_refuses_what_it_cannot_do),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
