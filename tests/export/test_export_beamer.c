#include <string.h>

#include "base/platform/process.h"
#include "export/exporting.h"

// The text of a talk in `folder` that inputs frames/`frame`.
static const char *compiled(const char *folder, const char *frame) {
  const char *talk =
      arena_printf(test_arena(),
                   "\\documentclass[aspectratio=169]{beamer}\n\\usepackage{lmodern}\n"
                   "\\usepackage[T1]{fontenc}\n"
                   "\\begin{document}\n\\input{frames/%s}\n\\end{document}\n",
                   frame);
  Error error;
  assert_true(file_write(path_in(folder, "talk.tex"), talk, strlen(talk), &error));
  const char *log =
      output_of(folder, WORDS("pdflatex", "-halt-on-error", "-no-shell-escape", "talk.tex"));
  assert_contains(log, "(3 pages");
  assert_null(strstr(log, "Overfull"));
  return output_of(folder, WORDS("pdftotext", "talk.pdf", "-"));
}

static void the_frame_overlays_the_pages(void **state) {
  (void)state;
  const char *folder = test_folder(), *frames = path_in(folder, "frames");
  export_sample(frames, "my_scan.pdf", WORDS("beamer", ""));
  assert_string_equal(listing_of(frames), "my_scan.pdf my_scan.tex ");
  assert_contains(compiled(folder, "my_scan"), "Скан");
  output_of(folder, WORDS("pdftoppm", "-png", "-scale-to-x", "640", "-scale-to-y", "360",
                          "talk.pdf", "page"));
  assert_shows_sample(path_in(folder, "page-2.png"), 1);
}

static void awkward_titles_and_names_stay_text(void **state) {
  (void)state;
  const char *folder = test_folder(), *frames = path_in(folder, "frames");
  const char *title = "<&\"% \\input{x} #$_^~| é";
  ExportResult result =
      export_sample(frames, "<&\"% #Скан.pdf", WORDS("beamer", "", "parts", "key", "title", title));
  assert_int_equal(rename(result.files.items[1], path_in(frames, "frame.tex")), 0);
  assert_contains(compiled(folder, "frame"), title);
}

static void a_title_in_another_script_needs_no_fonts(void **state) {
  (void)state;
  const char *folder = test_folder(), *frames = path_in(folder, "frames");
  export_sample(frames, "scan.pdf", WORDS("beamer", "", "parts", "key", "title", "المسح }% Скан"));
  assert_contains(contents_of(path_in(frames, "scan.tex")).bytes, "\\C(");
  assert_contains(compiled(folder, "scan"), "100");
}

int main(void) {
  require_programs(WORDS("pdflatex", "kpsewhich", "pdftotext", "pdftoppm"));
  ProcessResult found;
  ProcessOptions search = {.arguments = WORDS("kpsewhich", "beamer.cls", "lmodern.sty")};
  if (!process_run(test_arena(), search, &found, &(Error){0}) || found.exit_status != 0) {
    puts("Skipped: Beamer or Latin Modern is not installed.");
    return EXIT_SKIPPED;
  }
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_frame_overlays_the_pages),
      cmocka_unit_test(awkward_titles_and_names_stay_text),
      cmocka_unit_test(a_title_in_another_script_needs_no_fonts),
  };
  return cmocka_run_group_tests(tests, NULL, finish_exporting);
}
