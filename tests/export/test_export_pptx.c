#include <string.h>

#include "export/exporting.h"

static void convert(const char *folder, const char *format) {
  const char *profile =
      arena_printf(test_arena(), "-env:UserInstallation=file://%s/profile", folder);
  output_of(folder, WORDS("soffice", profile, "--headless", "--convert-to", format, "scan.pptx"));
}

static void libreoffice_reads_shapes_notes_and_alt_text(void **state) {
  (void)state;
  const char *folder = test_folder();
  export_sample(folder, "scan.pptx", NULL);
  convert(folder, "fodp");
  const char *document = contents_of(path_in(folder, "scan.fodp")).bytes;
  assert_contains(document, "<draw:custom-shape");
  assert_null(strstr(document, "<draw:image"));
  assert_contains(document, "<svg:desc>Values: 102</svg:desc>");
  assert_contains(strstr(document, "<presentation:notes"), "Caption 2: &lt;b&gt;R&amp;D");
  assert_contains(document, "@@ink@@ &lt;/script&gt; Скан");

  convert(folder, "pdf");
  assert_contains(output_of(folder, WORDS("pdfinfo", "scan.pdf")), "Pages:           3");
  output_of(folder, WORDS("pdftoppm", "-png", "-scale-to-x", "640", "-scale-to-y", "360",
                          "scan.pdf", "page"));
  assert_shows_sample(path_in(folder, "page-2.png"), 1);
}

int main(void) {
  require_programs(WORDS("soffice", "pdfinfo", "pdftoppm"));
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(libreoffice_reads_shapes_notes_and_alt_text),
  };
  return cmocka_run_group_tests(tests, NULL, finish_exporting);
}
