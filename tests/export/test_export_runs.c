// Real runs, through the decks of a run and of a comparison.
#include <string.h>

#include "catalog/catalog.h"
#include "export/exporting.h"
#include "trace/saved_run.h"

// Its exclusive scan is 0 101 303 707, and no other text on a slide has these numbers.
static const char INPUT[] = "101 202 404 808";

static Trace *trace_of(const char *algorithm, bool counts_only) {
  RunOptions options = {.algorithm = algorithm,
                        .input = {INPUT, strlen(INPUT), NULL},
                        .backend = BACKEND_CPU,
                        .counts_only = counts_only};
  RunResult run;
  Error error;
  if (!catalog_run(test_arena(), &options, NULL, &run, &error)) fail_msg("%s", error.message);
  return run.trace;
}

static Deck deck_of(const Trace *trace, const ExportOptions *options) {
  Deck deck;
  Error error;
  if (!deck_of_run(test_arena(), analysis_of(test_arena(), trace), options, &deck, &error))
    fail_msg("%s", error.message);
  return deck;
}

static const char *pdf_text(const char *path) {
  return output_of(NULL, WORDS("pdftotext", path, "-"));
}

static ExportResult export_blelloch(const char *const *flags) {
  ExportOptions options = options_for(test_folder(), "scan.pdf", flags);
  Deck deck = deck_of(trace_of("blelloch", false), &options);
  return export_or_fail(&deck, &options);
}

static void frames_carry_the_steps_captions_and_values(void **state) {
  (void)state;
  const Trace *trace = trace_of("blelloch", false);
  const Analysis *analysis = analysis_of(test_arena(), trace);
  Deck deck = deck_of(trace, &(ExportOptions){.aspect = ASPECT_4_3});
  assert_int_equal(deck.count, analysis->steps.count);
  for (int i = 0; i < deck.count; i++) {
    Frame frame = deck.frame(&deck, test_arena(), i, 1);
    assert_string_equal(frame.notes, analysis->steps.items[i].caption);
    assert_true(frame.scene->width == 1440 && frame.scene->height == 1080);
    if (i == deck.count - 1) assert_contains(frame.scene->description, "707");
  }
}

static void parts_steps_and_title_are_chosen(void **state) {
  (void)state;
  assert_contains(pdf_text(export_blelloch(NULL).files.items[0]), "__syncthreads");
  const char *text = pdf_text(
      export_blelloch(WORDS("parts", "title", "title", "Week <3>", "steps", "0-1")).files.items[0]);
  assert_contains(text, "Week <3>");
  assert_contains(text, "303");
  assert_null(strstr(text, "707"));
  assert_null(strstr(text, "__syncthreads"));
}

static void a_worksheet_hides_what_its_key_shows(void **state) {
  (void)state;
  for (int view = 0; view < VIEW_COUNT; view++) {
    ExportResult result = export_blelloch(WORDS("worksheet", "", "view", VIEW_NAMES[view]));
    assert_int_equal(result.files.count, 2);
    assert_true(text_ends_with(result.files.items[1], "/scan-key.pdf"));
    const char *sheet = pdf_text(result.files.items[0]), *key = pdf_text(result.files.items[1]);
    assert_contains(sheet, "808");
    assert_null(strstr(sheet, "303"));
    assert_null(strstr(sheet, "707"));
    assert_contains(key, "707");
    const char *info = output_of(NULL, WORDS("pdfinfo", result.files.items[0]));
    assert_contains(info, "(A4)");
    assert_contains(info, view == VIEW_STEP ? "Pages:           6" : "Pages:           1\n");
  }
}

static bool make_serial_worksheet(int n, const ExportOptions *options, Deck *deck, Error *error) {
  RunOptions serial = {.algorithm = "scan-serial", .n = n, .backend = BACKEND_CPU};
  RunResult run;
  assert_true(catalog_run(test_arena(), &serial, NULL, &run, error));
  return deck_of_run(test_arena(), analysis_of(test_arena(), run.trace), options, deck, error);
}

static void a_long_worksheet_loses_no_row(void **state) {
  (void)state;
  ExportOptions options = options_for(test_folder(), "sheet.pdf", WORDS("worksheet", ""));
  Deck deck;
  Error error;
  assert_true(make_serial_worksheet(22, &options, &deck, &error));
  const char *path = export_or_fail(&deck, &options).files.items[0], *text = pdf_text(path);
  assert_contains(output_of(NULL, WORDS("pdfinfo", path)), "595.28 x 841.89");
  for (int i = 1; i < 22; i++) {
    // Poppler guesses where the spaces are.
    const char *spaced = arena_printf(test_arena(), "i = %d\n", i);
    if (!strstr(text, spaced)) assert_contains(text, arena_printf(test_arena(), "i=%d\n", i));
  }
  assert_false(make_serial_worksheet(64, &options, &deck, &error));
  assert_contains(error.message, "too many cells");
}

static void a_comparison_shows_both(void **state) {
  (void)state;
  Arena *arena = test_arena();
  ExportOptions options = options_for(test_folder(), "both.pdf", NULL);
  Deck deck;
  assert_true(
      deck_of_runs(arena,
                   (const Analysis *[]){analysis_of(arena, trace_of("hillis-steele", false)),
                                        analysis_of(arena, trace_of("blelloch", false))},
                   2, &options, &deck, &(Error){0}));
  assert_int_equal(deck.count, 6);
  const char *text = pdf_text(export_or_fail(&deck, &options).files.items[0]);
  assert_contains(text, "Hillis-Steele");
  assert_contains(text, "Blelloch");
}

static void a_saved_run_is_labelled_as_recorded(void **state) {
  (void)state;
  Trace *trace = trace_of("blelloch", false);
  trace->backend = BACKEND_CUDA;
  trace->device = "Test GPU";
  assert_true(saved_run_decode(test_arena(), saved_run_encode(test_arena(), trace), "run", &trace,
                               &(Error){0}));
  ExportOptions options = options_for(test_folder(), "run.pdf", WORDS("parts", "none"));
  Deck deck = deck_of(trace, &options);
  assert_contains(pdf_text(export_or_fail(&deck, &options).files.items[0]), "Recorded on Test GPU");
}

static void a_step_that_continues_has_a_file_for_each_piece(void **state) {
  (void)state;
  RunOptions wide = {.algorithm = "blelloch", .n = 32, .backend = BACKEND_CPU};
  RunResult run;
  assert_true(catalog_run(test_arena(), &wide, NULL, &run, &(Error){0}));
  const char *folder = test_folder();
  ExportOptions options = options_for(folder, "wide.svg", WORDS("steps", "1,6"));
  Deck deck = deck_of(run.trace, &options);
  ExportResult result = export_or_fail(&deck, &options);
  assert_int_equal(result.files.count, 3);
  assert_contains(result.files.items[1], "wide-01b.svg");
  assert_contains(result.files.items[2], "wide-06.svg");
  assert_null(result.notice);
  options = options_for(folder, "wide.svg", WORDS("steps", "6"));
  assert_contains(export_or_fail(&deck, &options).notice, "2 frames are left");
}

static void a_counted_run_is_refused(void **state) {
  (void)state;
  Deck deck;
  Error error;
  const Analysis *analysis = analysis_of(test_arena(), trace_of("blelloch", true));
  assert_false(deck_of_run(test_arena(), analysis, &(ExportOptions){0}, &deck, &error));
  assert_contains(error.message, "--counts-only");
}

int main(void) {
  require_programs(WORDS("pdftotext", "pdfinfo"));
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(frames_carry_the_steps_captions_and_values),
      cmocka_unit_test(parts_steps_and_title_are_chosen),
      cmocka_unit_test(a_worksheet_hides_what_its_key_shows),
      cmocka_unit_test(a_long_worksheet_loses_no_row),
      cmocka_unit_test(a_comparison_shows_both),
      cmocka_unit_test(a_saved_run_is_labelled_as_recorded),
      cmocka_unit_test(a_step_that_continues_has_a_file_for_each_piece),
      cmocka_unit_test(a_counted_run_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, finish_exporting);
}
