// A lesson's pictures, tables, links, formulas and notes, as other programs read them back.
#include <cairo.h>
#include <string.h>

#include "export/exporting.h"
#include "export/lesson_deck.h"
#include "lesson/view.h"

#define ADDRESS "https://example.org/a_b?c=1&d=%20#e"

// Slide 1 has the text, and 2 and 3 one photograph: blue, with a red top right quarter.
static const char LESSON[] =
    "# T\n## Words\n[R&D](" ADDRESS
    ") has $x_i^2$.\n\n| a | b |\n| --- | --- |\n| <c> | |\n\n"
    "```notes\nSay 100% of $\\log_2 \\alpha$ & \\\\bye.\n```\n"
    "## One\n```figure\npicture seed-on-its-side.jpg \"Red & blue\"\n```\n## Two\n";

static const char *exported(const char *name, const char *const *flags) {
  Arena *arena = test_arena();
  Error error = {0};
  const char *folder = test_folder();
  const Lesson *lesson = lesson_parse(arena, UPSWEEP_SOURCE_DIR "/tests/fuzz/fixtures/picture/a.md",
                                      LESSON, strlen(LESSON), &error);
  ExportOptions options = options_for(folder, name, flags);
  Deck deck;
  assert_true(deck_of_lesson(arena, lesson,
                             view_run_lesson(arena, lesson, BACKEND_CPU, NULL, &error), &options,
                             &deck, &error));
  export_or_fail(&deck, &options);
  return folder;
}

static int count_of(const char *text, const char *part) {
  int count = 0;
  for (; (text = strstr(text, part)); text++) count++;
  return count;
}

static void assert_shows_photograph(const char *folder, const char *name) {
  cairo_surface_t *image = cairo_image_surface_create_from_png(path_in(folder, name));
  int width = cairo_image_surface_get_width(image), height = cairo_image_surface_get_height(image);
  const uint32_t *row = (const uint32_t *)cairo_image_surface_get_data(image) + height / 4 * width;
  uint32_t left = row[width * 61 / 100], right = row[width * 73 / 100];
  cairo_surface_destroy(image);
  assert_int_equal(left & 0xC0C0C0, 0x0000C0);
  assert_int_equal(right & 0xC0C0C0, 0xC00000);
}

static void assert_is_the_lesson(const char *folder, const char *pdf) {
  assert_contains(output_of(folder, WORDS("pdfinfo", "-url", pdf)), ADDRESS);
  output_of(folder, WORDS("pdftoppm", "-png", "-r", "24", "-f", "4", "-singlefile", pdf, "last"));
  assert_shows_photograph(folder, "last.png");
}

static void pictures_and_pdf_pages(void **state) {
  (void)state;
  assert_shows_photograph(exported("a.png", WORDS("steps", "2", "size", "320x180")), "a-02.png");
  const char *folder = exported("a.pdf", NULL);
  assert_is_the_lesson(folder, "a.pdf");
  assert_null(strstr(output_of(folder, WORDS("pdftotext", "a.pdf", "-")), "100%"));
  assert_contains(
      output_of(exported("a.pdf", WORDS("notes", "")), WORDS("pdftotext", "a.pdf", "-")),
      "Say 100% of");
}

static void a_web_page_holds_a_picture_once(void **state) {
  (void)state;
  const char *page = contents_of(path_in(exported("a.html", NULL), "a.html")).bytes;
  assert_true(count_of(page, "data:image/jpeg") == 1 && count_of(page, "<use ") == 2);
  assert_contains(page, "href=\"https://example.org/a_b?c=1&amp;d=%20#e\"");
  assert_contains(page, "data-notes=\"Say 100% of log₂ α &amp; \\bye.");
  const char *folder = exported("a.svg", NULL);
  output_of(folder, WORDS("rsvg-convert", "-w", "320", "-o", "words.png", "a-01.svg"));
  output_of(folder, WORDS("rsvg-convert", "-w", "320", "-o", "last.png", "a-03.svg"));
  assert_shows_photograph(folder, "last.png");
}

static void libreoffice_gets_a_real_table_and_editable_text(void **state) {
  (void)state;
  const char *folder = exported("a.pptx", NULL);
  const char *profile =
      arena_printf(test_arena(), "-env:UserInstallation=file://%s/profile", folder);
  assert_int_equal(count_of(output_of(folder, WORDS("unzip", "-l", "a.pptx")), "ppt/media/"), 1);
  output_of(folder, WORDS("soffice", profile, "--headless", "--convert-to", "fodp", "a.pptx"));
  const char *document = contents_of(path_in(folder, "a.fodp")).bytes;
  assert_int_equal(count_of(document, "<table:table-cell"), 4);
  assert_contains(strstr(document, "<table:table-cell"), "&lt;c&gt;");
  assert_contains(document, "xlink:href=\"https://example.org/a_b?c=1&amp;d=%20#e\"");
  assert_contains(document, "style:text-position=\"40%");
  assert_contains(document, "<svg:desc>Red &amp; blue</svg:desc>");
  assert_contains(document, "Say 100% of log₂ α");
  assert_int_equal(count_of(document, "draw:mime-type=\"image/jpeg\""), 2);
}

static void beamer_keeps_links_and_notes(void **state) {
  (void)state;
  static const char TALK[] =
      "\\documentclass[aspectratio=169]{beamer}\\begin{document}\\input{a}\\end{document}";
  const char *folder = exported("a.pdf", WORDS("beamer", "", "notes", ""));
  assert_contains(contents_of(path_in(folder, "a.tex")).bytes,
                  "\\note<2>{Say 100\\% of log${}_2$ ");
  assert_true(file_write(path_in(folder, "talk.tex"), TALK, strlen(TALK), &(Error){0}));
  output_of(folder, WORDS("pdflatex", "-interaction=nonstopmode", "talk.tex"));
  assert_is_the_lesson(folder, "talk.pdf");
}

int main(void) {
  require_programs(WORDS("soffice", "pdfinfo", "pdftoppm", "pdflatex", "rsvg-convert", "unzip"));
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(pictures_and_pdf_pages),
      cmocka_unit_test(a_web_page_holds_a_picture_once),
      cmocka_unit_test(libreoffice_gets_a_real_table_and_editable_text),
      cmocka_unit_test(beamer_keeps_links_and_notes),
  };
  return cmocka_run_group_tests(tests, NULL, finish_exporting);
}
