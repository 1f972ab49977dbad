// `cost --json` and `export --cost`, in the real program.
#include <jansson.h>

#include "cli/shell.h"
#include "support/testing.h"

static void json_has_each_measurement_and_the_winner(void **state) {
  (void)state;
  ProcessResult result =
      test_shell_expecting(0, NULL, "upsweep cost --json --max-n 512 --backend cpu");
  json_t *printed = json_loads(text_string(&result.output), JSON_REJECT_DUPLICATES, NULL), *list;
  const char *device, *winner, *algorithm;
  int n, work, steps;
  assert_int_equal(json_unpack(printed, "{ss s[s!] so}", "device", &device, "winners", &winner,
                               "measurements", &list),
                   0);
  assert_string_equal(device, "CPU emulation");
  assert_string_equal(winner, "hillis-steele-global");
  assert_int_equal(json_array_size(list), 3 * 9);
  assert_int_equal(
      json_unpack(json_array_get(list, 26), "{ss si s{si si}}", "algorithm", &algorithm, "n", &n,
                  "counters", "work", &work, "steps_on_p", &steps),
      0);
  assert_string_equal(algorithm, "blelloch-global");
  assert_int_equal(n, 512);
  assert_int_equal(work, 1022);
  assert_int_equal(steps, 18);
  json_decref(printed);
}

static void a_refusal_is_a_result(void **state) {
  (void)state;
  ProcessResult result = test_shell_expecting(
      0, NULL, "upsweep cost runs-table --plot bars -n 64 --range 2000000000 --json");
  assert_contains(text_string(&result.output), "\"refused\"");
}

static void a_plot_is_one_file_in_each_format(void **state) {
  (void)state;
  ProcessResult result = test_shell_expecting(
      0, test_folder(),
      "endings='png svg pdf pptx html'; if command -v ffmpeg; then endings=\"$endings gif mp4\"; "
      "fi;"
      "for ending in $endings; do"
      "  upsweep export --cost --plot map --max-n 64 --size 640x360 -o map.$ending &&"
      "  test -s map.$ending || exit 1;"
      "done; cat map.svg");
  assert_contains(text_string(&result.output), "Which takes the fewest steps?");
}

static void flags_that_do_not_apply_are_refused(void **state) {
  (void)state;
  test_shell_fails(2, "upsweep export blelloch --plot map -o a.pdf", "add --cost");
  test_shell_fails(2, "upsweep export map dot pack gather scatter -o a.pdf", "only with --cost");
  test_shell_fails(2, "upsweep export --cost --input 1 -o a.pdf", "does not apply to a cost plot");
  test_shell_fails(2, "upsweep export --cost --view tree -o a.pdf", "contradict");
  test_shell_fails(2, "upsweep cost --json --present", "contradict");
  test_shell_fails(2, "upsweep cost blelloch -n 2^20", "blelloch-global");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(json_has_each_measurement_and_the_winner),
      cmocka_unit_test(a_refusal_is_a_result),
      cmocka_unit_test(a_plot_is_one_file_in_each_format),
      cmocka_unit_test(flags_that_do_not_apply_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
