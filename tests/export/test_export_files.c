#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "base/platform/process.h"
#include "export/exporting.h"
#include "paint/paint.h"

// The video formats come last, and are left out where there is no ffmpeg.
static int format_count(void) {
  return process_find(test_arena(), "ffmpeg") ? export_format_count() : export_format_of(".mp4");
}

static const char *name_for(int format) {
  return arena_printf(test_arena(), "scan.%s", export_format_at(format)->ending);
}

static ExportOptions small_options(const char *folder, int format) {
  ExportOptions options = options_for(folder, name_for(format), WORDS("size", "320x180"));
  options.beamer = export_format_at(format)->abilities & FORMAT_PAPER;
  options.speed = export_format_at(format)->abilities & FORMAT_VIDEO ? 5 : 0;
  return options;
}

static Error failure_of(const Deck *deck, const ExportOptions *options, Progress *progress) {
  ExportResult result;
  Error error = {0};
  assert_false(export_deck(test_arena(), deck, options, progress, &result, &error));
  return error;
}

// An earlier export: the files that `options` writes, each holding the word "earlier".
static ExportResult plant_earlier(const ExportOptions *options) {
  Deck deck = sample_deck("Earlier");
  ExportResult earlier = export_or_fail(&deck, options);
  Error error;
  for (int i = 0; i < earlier.files.count; i++)
    assert_true(file_write(earlier.files.items[i], "earlier", 7, &error));
  return earlier;
}

static void assert_spared(const char *folder, const char *listing, ExportResult earlier) {
  assert_string_equal(listing_of(folder), listing);
  for (int i = 0; i < earlier.files.count; i++)
    assert_string_equal(contents_of(earlier.files.items[i]).bytes, "earlier");
}

static void frames_are_named_by_step_in_new_folders(void **state) {
  (void)state;
  const char *folder = path_in(test_folder(), "new/<&\"%d Скан");
  ExportResult result = export_sample(folder, "a %s.PNG", WORDS("steps", "1-"));
  assert_string_equal(listing_of(folder), "a %s-01.PNG a %s-02.PNG ");
  assert_int_equal(result.files.count, 2);
  assert_null(result.notice);
}

static void a_single_picture_keeps_its_name(void **state) {
  (void)state;
  const char *folder = test_folder();
  Deck deck = sample_deck("Plot");
  deck.count = 1;
  deck.still = true;
  ExportOptions options = small_options(folder, export_format_of(".svg"));
  export_or_fail(&deck, &options);
  assert_string_equal(listing_of(folder), "scan.svg ");
}

static void steps_past_the_end_are_refused(void **state) {
  (void)state;
  Deck deck = sample_deck("Scan");
  ExportOptions options = options_for(test_folder(), "scan.pdf", WORDS("steps", "1-9"));
  assert_contains(failure_of(&deck, &options, NULL).message, "step 9, but the steps are 0 to 2");
}

static void stale_frames_are_pointed_out_and_kept(void **state) {
  (void)state;
  const char *folder = test_folder();
  export_sample(folder, "scan.svg", NULL);
  export_sample(folder, "scan-2.svg", NULL);
  export_sample(folder, "scan.png", NULL);
  assert_null(export_sample(folder, "scan.svg", NULL).notice);
  const char *notice = export_sample(folder, "scan.svg", WORDS("steps", "0")).notice;
  assert_contains(notice, "2 frames are left");
  assert_contains(notice, "scan-01.svg to ");
  assert_contains(listing_of(folder), "scan-02.svg");
}

static void a_png_has_its_size_and_may_be_transparent(void **state) {
  (void)state;
  ExportResult result =
      export_sample(test_folder(), "a.png", WORDS("size", "1280x720", "transparent", ""));
  cairo_surface_t *image = cairo_image_surface_create_from_png(result.files.items[0]);
  assert_int_equal(cairo_image_surface_get_width(image), 1280);
  assert_int_equal(cairo_image_surface_get_height(image), 720);
  const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(image);
  assert_int_equal(pixels[0], 0);
  assert_int_equal(pixels[180 * 1280 + 200], 0xFF0072B2);  // Inside the first cell.
  static const char DESCRIPTION[] = "iTXtDescription\0\0\0\0\0Values: 100";
  FileContents png = contents_of(result.files.items[0]);
  assert_non_null(memmem(png.bytes, png.size, DESCRIPTION, sizeof DESCRIPTION - 1));
  cairo_surface_destroy(image);
}

static void the_same_export_gives_the_same_bytes_later_and_elsewhere(void **state) {
  (void)state;
  Deck deck = sample_deck(AWKWARD_TITLE);
  ExportResult results[2][EXPORT_MOST_FORMATS];
  int formats = format_count();
  for (int round = 0; round < 2; round++) {
    if (round) sleep(2);  // A zip counts time in steps of two seconds.
    setenv("TZ", round ? "JST-9" : "EST5", 1);
    tzset();
    for (int format = 0; format < formats; format++) {
      ExportOptions options = small_options(test_folder(), format);
      results[round][format] = export_or_fail(&deck, &options);
    }
  }
  for (int format = 0; format < formats; format++)
    for (int i = 0; i < results[0][format].files.count; i++) {
      FileContents first = contents_of(results[0][format].files.items[i]);
      FileContents second = contents_of(results[1][format].files.items[i]);
      assert_int_equal(first.size, second.size);
      assert_memory_equal(first.bytes, second.bytes, first.size);
    }
}

// A limit on the size of files fails writes as a full disk does.
static void a_full_disk_spares_the_earlier_export(void **state) {
  (void)state;
  signal(SIGXFSZ, SIG_IGN);
  struct rlimit usual;
  getrlimit(RLIMIT_FSIZE, &usual);
  for (int format = 0; format < format_count(); format++) {
    const char *folder = test_folder();
    ExportOptions options = small_options(folder, format);
    ExportResult earlier = plant_earlier(&options), result;
    const char *listing = listing_of(folder);
    Deck deck = sample_deck("Scan");
    Error error = {0};
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1200, usual.rlim_max});
    bool written = export_deck(test_arena(), &deck, &options, NULL, &result, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(written);
    assert_int_equal(error.kind, ERROR_MACHINE);
    assert_contains(error.message, folder);
    assert_contains(error.message, "File too large");
    assert_spared(folder, listing, earlier);
  }
}

static Frame cancel_at_the_last_frame(const Deck *deck, Arena *arena, int index, float fraction) {
  if (index == deck->count - 1) progress_cancel((Progress *)deck->data);
  return sample_deck("").frame(deck, arena, index, fraction);
}

static void cancelling_spares_the_earlier_export(void **state) {
  (void)state;
  for (int format = 0; format < format_count(); format++) {
    const char *folder = test_folder();
    ExportOptions options = small_options(folder, format);
    ExportResult earlier = plant_earlier(&options);
    const char *listing = listing_of(folder);
    Progress progress = {0};
    Deck deck = {
        .title = "Scan", .count = 12, .frame = cancel_at_the_last_frame, .data = &progress};
    assert_int_equal(failure_of(&deck, &options, &progress).kind, ERROR_CANCELLED);
    assert_true(progress_fraction(&progress) > 0);
    assert_spared(folder, listing, earlier);
  }
}

static void one_unwritable_frame_stops_them_all(void **state) {
  (void)state;
  const char *folder = test_folder();
  Error error;
  assert_true(file_make_folders(path_in(folder, "scan-02.png"), &error));
  Deck deck = sample_deck("Scan");
  ExportOptions options = small_options(folder, export_format_of(".png"));
  assert_contains(failure_of(&deck, &options, NULL).message, "scan-02.png: it is a folder");
  assert_string_equal(listing_of(folder), "scan-02.png ");
}

static void an_unwritable_path_is_named(void **state) {
  (void)state;
  const char *blocked = path_in(test_folder(), "file");
  Error error;
  assert_true(file_write(blocked, "", 0, &error));
  Deck deck = sample_deck("Scan");
  for (int format = 0; format < format_count(); format++) {
    ExportOptions options = small_options(blocked, format);
    error = failure_of(&deck, &options, NULL);
    assert_int_equal(error.kind, ERROR_MACHINE);
    assert_contains(error.message, blocked);
  }
}

static void without_ffmpeg_it_says_how_to_get_it(void **state) {
  (void)state;
  const char *usual = getenv("PATH"), *folder = test_folder();
  usual = arena_strdup(test_arena(), usual ? usual : "");
  Deck deck = sample_deck("Scan");
  ExportOptions options = small_options(folder, export_format_of(".mp4"));
  setenv("PATH", folder, 1);
  Error error = failure_of(&deck, &options, NULL);
  setenv("PATH", usual, 1);
  assert_int_equal(error.kind, ERROR_MACHINE);
  assert_contains(error.message, "apt install ffmpeg");
  assert_string_equal(listing_of(folder), "");
}

static void a_file_that_would_be_replaced_is_named(void **state) {
  (void)state;
  const char *folder = test_folder();
  Deck deck = sample_deck("Scan");
  const char *const *const CASES[][2] = {{WORDS("scan.png", "scan-01.png"), WORDS("steps", "1-")},
                                         {WORDS("a.pdf", "a-key.pdf"), WORDS("worksheet", "")},
                                         {WORDS("b.pdf", "b.tex"), WORDS("beamer", "")},
                                         {WORDS("c.html", "c.html"), NULL}};
  assert_true(file_write(path_in(folder, "scan-00.png"), "", 0, &(Error){0}));
  for (int i = 0; i < COUNT_OF(CASES); i++) {
    ExportOptions options = options_for(folder, CASES[i][0][0], CASES[i][1]);
    const char *existing = path_in(folder, CASES[i][0][1]);
    assert_null(export_existing_file(test_arena(), &deck, &options));
    assert_true(file_write(existing, "", 0, &(Error){0}));
    assert_string_equal(export_existing_file(test_arena(), &deck, &options), existing);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(frames_are_named_by_step_in_new_folders),
      cmocka_unit_test(a_single_picture_keeps_its_name),
      cmocka_unit_test(steps_past_the_end_are_refused),
      cmocka_unit_test(stale_frames_are_pointed_out_and_kept),
      cmocka_unit_test(a_png_has_its_size_and_may_be_transparent),
      cmocka_unit_test(the_same_export_gives_the_same_bytes_later_and_elsewhere),
      cmocka_unit_test(a_full_disk_spares_the_earlier_export),
      cmocka_unit_test(cancelling_spares_the_earlier_export),
      cmocka_unit_test(one_unwritable_frame_stops_them_all),
      cmocka_unit_test(an_unwritable_path_is_named),
      cmocka_unit_test(without_ffmpeg_it_says_how_to_get_it),
      cmocka_unit_test(a_file_that_would_be_replaced_is_named),
  };
  return cmocka_run_group_tests(tests, NULL, finish_exporting);
}
