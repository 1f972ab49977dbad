// The cause of a wrong answer, as the commands print it.
#include <string.h>

#include "base/file.h"
#include "cli/shell.h"
#include "support/testing.h"

static const char KERNEL[] =
    "__global__ void reduce(const int *in, int *out, int n) {\n"
    "  __shared__ int s[1024];\n"
    "  int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;\n"
    "  s[t] = i < n ? in[t] : 0;\n"
    "  __syncthreads();\n"
    "  for (int d = blockDim.x / 2; d > 0; d /= 2) {\n"
    "    if (t < d) s[t] += s[t + d];\n"
    "    __syncthreads();\n"
    "  }\n"
    "  if (t == 0) atomicAdd(out, s[0]);\n"
    "}\n";

static const char MAIN[] =
    "#include <stdio.h>\n"
    "int main() {\n"
    "  int h[4] = {1, 2, 3, 4}, *in, *out;\n"
    "  cudaMalloc(&in, sizeof h);\n"
    "  cudaMalloc(&out, 4);\n"
    "  cudaMemcpy(in, h, sizeof h, cudaMemcpyHostToDevice);\n"
    "  cudaMemset(out, 0, 4);\n"
    "  reduce<<<2, 2>>>(in, out, 4);\n"
    "  cudaMemcpy(h, out, 4, cudaMemcpyDeviceToHost);\n"
    "  printf(\"%d\\n\", h[0]);\n"
    "}\n";

static const char *printed(const char *text, const char *script) {
  const char *folder = test_folder();
  assert_true(file_write(arena_printf(test_arena(), "%s/mine.cu", folder), text, strlen(text),
                         &(Error){0}));
  ProcessResult result = test_shell_expecting(1, folder, script);
  return text_string(&result.output);
}

static void a_check_gives_the_cause_and_a_smaller_case(void **state) {
  (void)state;
  const char *json =
      printed(KERNEL, "upsweep check mine.cu --as reduce --block 64 --backend cpu --json");
  assert_contains(json,
                  "\"why\": {\"kind\": \"counted-twice\", \"file\": \"mine.cu\", \"line\": 4,");
  assert_contains(json, "\"smallest_failing\": {\"n\": 3, \"block\": 2}");
}

static void a_reference_gives_the_first_wrong_line(void **state) {
  (void)state;
  const char *report = printed(arena_printf(test_arena(), "%s%s", KERNEL, MAIN),
                               "sed 's/in\\[t\\]/in[i]/' mine.cu > good.cu; upsweep run mine.cu "
                               "--reference good.cu --backend cpu 2>&1");
  assert_contains(report, "mine.cu:4: wrong-result");
  assert_contains(report, "Why is it wrong?\n  On line 4, thread 0 of block 1 reads in[0]");
}

int main(void) {
  if (!test_has_cuda_compiler()) return EXIT_SKIPPED;
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_check_gives_the_cause_and_a_smaller_case),
                                     cmocka_unit_test(a_reference_gives_the_first_wrong_line)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
