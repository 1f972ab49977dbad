// `export --bench` and the flags of `bench --show`, in the real program.
#include "base/array.h"
#include "cli/shell.h"
#include "support/testing.h"

static void a_plot_is_one_file_in_each_format(void **state) {
  (void)state;
  ProcessResult result = test_shell_expecting(
      0, test_folder(),
      "endings='png svg pdf pptx html'; if command -v ffmpeg; then endings='gif mp4 '$endings; fi;"
      "for ending in $endings; do"
      "  upsweep export --bench scan --plot time --parts none --size 640x360 -o t.$ending &&"
      "  test -s t.$ending || exit 1;"
      "done; cat t.svg");
  assert_contains(text_string(&result.output), ">Tuned scan<");
  assert_contains(text_string(&result.output), ">Recorded on ");
}

static void saved_timings_are_plotted_under_their_own_name(void **state) {
  (void)state;
  ProcessResult result =
      test_shell_expecting(0, test_folder(),
                           "upsweep bench --recorded --json | sed 's/\"device\": "
                           "\"[^\"]*\"/\"device\": \"A<B\"/' >t.json"
                           " && upsweep export --bench pack --from t.json -o t.svg && cat t.svg");
  assert_contains(text_string(&result.output), "Recorded on A&lt;B");
}

static void damaged_timings_are_refused(void **state) {
  (void)state;
  static const char *const DAMAGE[][2] = {{"head -c 900", "line "},
                                          {"sed 's/\"n\": 2048/\"n\": 3000/'", "next power of two"},
                                          {"sed 's/\"low_ms\": /&-/'", "within the spread"},
                                          {"sed 's/cub-scan/a;b/'", "a name is of"},
                                          {"sed 's/\"memcpy\"/\"cub\"/'", "copy are not whole"}};
  for (int i = 0; i < COUNT_OF(DAMAGE); i++) {
    const char *script = arena_printf(test_arena(),
                                      "upsweep bench --recorded --json | %s >t.json;"
                                      "upsweep export --bench scan --from t.json -o t.svg",
                                      DAMAGE[i][0]);
    ProcessResult result = test_shell_expecting(2, test_folder(), script);
    assert_contains(text_string(&result.errors), DAMAGE[i][1]);
  }
}

static void what_does_not_apply_is_refused(void **state) {
  (void)state;
  test_shell_fails(2, "upsweep export --bench merge -o a.pdf", "sort and product, but not of");
  test_shell_fails(2, "upsweep export --bench scan --plot map -o a.pdf", "ladder");
  test_shell_fails(2, "upsweep export --bench scan -n 1000 -o a.pdf", "powers of two");
  test_shell_fails(2, "upsweep export --bench scan -n 64 -o a.pdf", "was not timed");
  test_shell_fails(2, "upsweep export --bench scan --series cub-scn -o a.pdf", "mean cub-scan?");
  test_shell_fails(2, "upsweep export --bench scan --series pack -o a.pdf", "belongs to pack");
  test_shell_fails(2, "upsweep export --bench scan --cost -o a.pdf", "contradict");
  test_shell_fails(2, "upsweep export blelloch --series a -o a.pdf", "add --bench");
  test_shell_fails(2, "upsweep bench merge", "not of \"merge\"");
  test_shell_fails(2, "upsweep bench sort mine.cu", "but not a sort");
  test_shell_fails(2, "upsweep bench scan mine.cu --recorded", "leave out --recorded");
  test_shell_fails(2, "upsweep bench scan mine.cu --show", "--from");
  test_shell_fails(2, "upsweep bench --show --json", "contradict");
  test_shell_fails(2, "upsweep bench --show -n 64", "was not timed");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_plot_is_one_file_in_each_format),
      cmocka_unit_test(saved_timings_are_plotted_under_their_own_name),
      cmocka_unit_test(damaged_timings_are_refused),
      cmocka_unit_test(what_does_not_apply_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
