#include <string.h>

#include "export/exporting.h"

static void rsvg_draws_what_the_png_shows(void **state) {
  (void)state;
  const char *folder = test_folder();
  export_sample(folder, "scan.svg", NULL);
  output_of(folder, WORDS("rsvg-convert", "-o", "drawn.png", "scan-01.svg"));
  assert_shows_sample(path_in(folder, "drawn.png"), 1);
}

static void it_is_plain_and_described(void **state) {
  (void)state;
  const char *svg =
      contents_of(export_sample(test_folder(), "scan.svg", NULL).files.items[2]).bytes;
  assert_contains(svg, "<title>&lt;b&gt;R&amp;D &quot;100%&quot;");
  assert_contains(svg, "<desc>Values: 102</desc>");
  assert_contains(svg, ">102</text>");
  assert_contains(svg, ">(r &lt; n)</tspan>");
  const char *banned[] = {"rgba(", "<mask", "<filter", "<style", "opacity", "<b>"};
  for (int i = 0; i < COUNT_OF(banned); i++) assert_null(strstr(svg, banned[i]));
}

static void stray_bytes_in_a_title_do_not_break_it(void **state) {
  (void)state;
  const char *folder = test_folder();
  Deck deck = sample_deck("caf\xE9 \x01 \xEF\xBF\xBF \xF0\x9F");
  ExportOptions options = options_for(folder, "scan.svg", WORDS("size", "320x180"));
  assert_contains(contents_of(export_or_fail(&deck, &options).files.items[0]).bytes, "caf\uFFFD");
  output_of(folder, WORDS("rsvg-convert", "-o", "drawn.png", "scan-00.svg"));
}

int main(void) {
  require_programs(WORDS("rsvg-convert"));
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(rsvg_draws_what_the_png_shows),
      cmocka_unit_test(it_is_plain_and_described),
      cmocka_unit_test(stray_bytes_in_a_title_do_not_break_it),
  };
  return cmocka_run_group_tests(tests, NULL, finish_exporting);
}
