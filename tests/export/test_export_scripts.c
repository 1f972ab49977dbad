// Arabic, Hebrew, Hindi and Chinese, as other programs read them back from each format.
#include <cairo.h>
#include <math.h>
#include <string.h>

#include "export/exporting.h"
#include "paint/fonts.h"

#define LESSON UPSWEEP_SOURCE_DIR "/tests/export/fixtures/scripts.md"

// Runs `commands` with $U for the program and $L for the lesson. Gives both of its streams.
static const char *shell(const char *folder, const char *commands) {
  const char *script = arena_printf(test_arena(), "U=$1 L=$2; exec 2>&1; set -e; %s", commands);
  const char *lesson = LESSON;
  return output_of(folder, WORDS("sh", "-c", script, "sh", UPSWEEP_PROGRAM, lesson));
}

static void need_fonts(void) {
  fonts_measure("م ש स 第", FONT_REGULAR, 1);
  if (fonts_missing_notice(test_arena())) skip();
}

static void a_pdf_can_be_searched(void **state) {
  (void)state;
  need_fonts();
  const char *text =
      shell(test_folder(), "\"$U\" export --lesson \"$L\" -o a.pdf; pdftotext a.pdf -");
  const char *const PHRASES[] = {"المدخل الأول هو", "5 2 8 1",        "מספרים בסריקה",
                                 "समानांतर स्कैन",     "संख्याओं को जोड़ती", "需要3次加法"};
  for (int i = 0; i < COUNT_OF(PHRASES); i++) assert_contains(text, PHRASES[i]);
}

// The middle of the blue ink beside the figure, which is the page's value.
static Point place_of_value(const char *folder, const char *name) {
  cairo_surface_t *image = cairo_image_surface_create_from_png(path_in(folder, name));
  assert_int_equal(cairo_image_surface_get_width(image), 1280);
  const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(image);
  Point sum = {0, 0};
  float count = 0;
  for (int y = 0; y < 720; y++)
    for (int x = 0; x < 420; x++)
      if ((pixels[y * 1280 + x] & 0xFF) > (pixels[y * 1280 + x] >> 16 & 0xFF) + 80)
        sum = (Point){sum.x + (float)x, sum.y + (float)y}, count++;
  cairo_surface_destroy(image);
  assert_true(count > 5);
  return (Point){sum.x / count, sum.y / count};
}

static void a_value_lies_in_one_place_in_png_pdf_and_svg(void **state) {
  (void)state;
  need_fonts();
  const char *folder = test_folder();
  shell(folder,
        "for e in png svg pdf; do \"$U\" export --lesson \"$L\" --size 1280x720 --steps 2-3 -o "
        "a.$e; done;"
        "pdftoppm -png -r 96 a.pdf pdf; rsvg-convert a-02.svg -o svg-1.png;"
        "rsvg-convert a-03.svg -o svg-2.png");
  for (int page = 1; page <= 2; page++) {
    Point drawn = place_of_value(folder, arena_printf(test_arena(), "a-0%d.png", page + 1));
    // In Hebrew it is the second word, and so near the right.
    if (page == 2) assert_true(drawn.x > 340);
    for (const char *const *format = WORDS("pdf", "svg"); *format; format++) {
      Point read = place_of_value(folder, arena_printf(test_arena(), "%s-%d.png", *format, page));
      assert_true(fabsf(read.x - drawn.x) < 25 && fabsf(read.y - drawn.y) < 4);
    }
  }
}

static void a_page_and_a_deck_say_which_way_text_reads(void **state) {
  (void)state;
  const char *folder = test_folder();
  assert_contains(shell(folder, "\"$U\" export --lesson \"$L\" -o a.html; cat a.html"),
                  "&#x202B;סריקה מקבילית&#x202C;");
  shell(folder, "\"$U\" export --lesson \"$L\" -o a.pptx");
  assert_contains(shell(folder, "unzip -p a.pptx ppt/slides/slide4.xml"), "algn=\"r\" rtl=\"1\"");
  // In the order of reading, and with no space where a line of Chinese was broken.
  const char *words = shell(folder, "unzip -p a.pptx 'ppt/slides/*.xml' | sed 's/<[^>]*>//g'");
  assert_contains(words, "יש 4 מספרים בסריקה (בלבד).");
  assert_contains(words, "这个过程需要3次加法，但是只需要两步，因为同一层的加法可以同时进行。");
}

static void a_machine_without_fonts_draws_alike_and_names_what_it_lacks(void **state) {
  (void)state;
  const char *folder = test_folder();
  const char *said = shell(folder,
                           "F='export blelloch --steps 3 --size 640x360'; \"$U\" $F -o with.png;"
                           "echo '<fontconfig/>' >none.conf; export FONTCONFIG_FILE=$PWD/none.conf;"
                           "\"$U\" $F -o without.png; cmp with-03.png without-03.png");
  assert_null(strstr(said, "no font"));
  assert_contains(
      shell(folder, "FONTCONFIG_FILE=$PWD/none.conf \"$U\" export map --title 第 -o a.svg"),
      "no font on this machine has 第 (U+7B2C), so");
  assert_contains(shell(folder, "FONTCONFIG_FILE=$PWD/none.conf \"$U\" lesson \"$L\" --check"),
                  "(U+0627) or ");
  assert_contains(shell(folder, "\"$U\" doctor --licences"), "JetBrains");
}

int main(void) {
  require_programs(WORDS("pdftotext", "pdftoppm", "rsvg-convert", "unzip"));
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_pdf_can_be_searched),
      cmocka_unit_test(a_value_lies_in_one_place_in_png_pdf_and_svg),
      cmocka_unit_test(a_page_and_a_deck_say_which_way_text_reads),
      cmocka_unit_test(a_machine_without_fonts_draws_alike_and_names_what_it_lacks),
  };
  return cmocka_run_group_tests(tests, NULL, finish_exporting);
}
