#include <string.h>

#include "export/exporting.h"

static void poppler_reads_a_page_a_step(void **state) {
  (void)state;
  const char *folder = test_folder();
  export_sample(folder, "scan.pdf", NULL);
  const char *info = output_of(folder, WORDS("pdfinfo", "scan.pdf"));
  assert_contains(info, AWKWARD_TITLE);
  assert_contains(info, "Pages:           3");
  assert_contains(info, "960 x 540");
  const char *text = output_of(folder, WORDS("pdftotext", "-f", "2", "-l", "2", "scan.pdf", "-"));
  assert_contains(text, "R&D \"100%\"");
  assert_contains(text, "Скан");
  assert_contains(text, "101");
  assert_null(strstr(text, "102"));
  output_of(folder, WORDS("pdftoppm", "-png", "-r", "48", "scan.pdf", "page"));
  assert_shows_sample(path_in(folder, "page-2.png"), 1);
}

static void it_is_vector_with_its_fonts_embedded(void **state) {
  (void)state;
  const char *folder = test_folder();
  export_sample(folder, "scan.pdf", NULL);
  const char *fonts = output_of(folder, WORDS("pdffonts", "scan.pdf"));
  assert_contains(fonts, " yes yes yes ");
  assert_null(strstr(fonts, " no "));
  assert_true(text_ends_with(output_of(folder, WORDS("pdfimages", "-list", "scan.pdf")), "--\n"));
}

int main(void) {
  require_programs(WORDS("pdfinfo", "pdftotext", "pdftoppm", "pdffonts", "pdfimages"));
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(poppler_reads_a_page_a_step),
      cmocka_unit_test(it_is_vector_with_its_fonts_embedded),
  };
  return cmocka_run_group_tests(tests, NULL, finish_exporting);
}
