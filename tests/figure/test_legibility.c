// Every algorithm's default slides, and comparisons, can be read from the back row.
#include "legible.h"

enum { MOST_CHECKED_FRAMES = 8 };

static SlideOptions usual_options(void) {
  return (SlideOptions){.width = 1920, .height = 1080, .theme = light_theme(), .parts = PART_ALL};
}

static int check_frames(Arena *arena, const Slide *slide, const char *name) {
  int count = slide_frame_count(slide), faults = 0;
  for (int frame = count - 1; frame >= 0 && !faults; frame -= count / MOST_CHECKED_FRAMES + 1) {
    label = arena_printf(arena, "%s, frame %d", name, frame);
    const Scene *scene = slide_scene(arena, slide, frame, 1);
    faults += count_illegible(scene);
    assert_texts_readable(scene, (Rect){0, 0, scene->width, scene->height});
  }
  return faults;
}

static void every_default_slide_has_large_numbers(void **state) {
  (void)state;
  Arena *arena = arena_new();
  int faults = 0;
  for (int a = 0; a < catalog_count(); a++) {
    const char *name = catalog_at(a)->name;
    SlideOptions options = usual_options();
    const Slide *slide = slide_new(arena, fonts_measure, try_run(arena, name, ""), NULL, &options);
    faults += check_frames(arena, slide, name);
    if (slide_text_size(slide) * SLIDE_POINTS / options.height < LEAST_NUMBER_POINTS) {
      print_error("%s has no numbers\n", name);
      faults++;
    }
    arena_clear(arena);
  }
  arena_free(arena);
  assert_int_equal(faults, 0);
}

static const Slide *compared(const char *const *names, int count, const char *settings,
                             SlideOptions options) {
  const Analysis *runs[MAX_SIDES];
  for (int i = 0; i < count; i++) runs[i] = run(names[i], settings);
  const Slide *slide = slide_of_runs(test_arena(), fonts_measure, runs, count, &options);
  if (!options.small_text) assert_int_equal(check_frames(test_arena(), slide, settings), 0);
  return slide;
}

static const char *const SCANS[] = {"blelloch", "hillis-steele", "sklansky", "scan-serial"};

static void two_scans_of_sixteen_are_whole_side_by_side(void **state) {
  (void)state;
  assert_int_equal(slide_losses(compared(SCANS, 2, "n=16", usual_options())), 0);
}

static void three_or_four_keep_their_numbers(void **state) {
  (void)state;
  assert_int_equal(slide_losses(compared(SCANS, 3, "n=8", usual_options())), 0);
  assert_true(slide_text_size(compared(SCANS, 4, "n=8", usual_options())) >= 28);
  assert_true(slide_text_size(compared(SCANS, 3, "n=16", usual_options())) >= 28);
}

static void a_tiled_product_keeps_its_numbers_beside_the_plain_one(void **state) {
  (void)state;
  const Analysis *plain = run("matmul", "n=16"), *tiled = run("matmul-tiled", "n=16 tile=2");
  SlideOptions options = usual_options();
  const Slide *slide = slide_new(test_arena(), fonts_measure, plain, tiled, &options);
  assert_int_equal(check_frames(test_arena(), slide, "products"), 0);
  assert_true(slide_text_size(slide) >= 28);
}

static const char *notice_of(const Slide *slide) {
  return slide_losses_notice(test_arena(), slide_losses(slide), "slides");
}

static void what_is_given_up_is_said(void **state) {
  (void)state;
  SlideOptions options = usual_options();
  assert_null(notice_of(compared(SCANS, 1, "n=8", options)));
  assert_contains(notice_of(compared(SCANS, 4, "n=8", options)), "one step at a time");
  assert_contains(notice_of(compared(SCANS, 1, "n=64", options)), "as colours");
  assert_true(slide_losses(compared(SCANS, 1, "n=16", options)) == 0);
  options.small_text = true;
  assert_true(slide_text_size(compared(SCANS, 1, "n=48", options)) > 0);
}

static bool has_text(const Scene *scene, const char *text) {
  for (int i = 0; i < scene->shapes.count; i++)
    if (is_text(&scene->shapes.items[i]) && strstr(scene->shapes.items[i].text, text)) return true;
  return false;
}

static void a_wide_run_continues_with_all_its_numbers(void **state) {
  (void)state;
  Arena *arena = test_arena();
  SlideOptions options = usual_options();
  options.continues = true;
  const Analysis *scan = run("blelloch", "n=64");
  const Slide *slide = compared(SCANS, 1, "n=64", options);
  assert_contains(notice_of(slide), "continue their columns");
  int last = slide_frame_count(slide) - 1, root_cleared = 7;
  assert_int_equal(slide_piece_count(slide, last), 4);
  for (int piece = 0; piece < 4; piece++) {
    const Scene *scene = slide_piece_scene(arena, slide, last, piece, 1);
    assert_int_equal(count_illegible(scene), 0);
    assert_true(
        has_text(scene, arena_printf(arena, "columns %d to %d", 16 * piece, 16 * piece + 15)));
    for (int i = 16 * piece; i < 16 * piece + 16; i++)
      assert_true(has_text(scene, value_text(scan->trace->output.values[i]).text));
  }
  assert_int_equal(slide_piece_count(slide, root_cleared), 1);
  assert_true(has_text(slide_scene(arena, slide, root_cleared, 1), "columns 48 to 63"));

  assert_true(slide_text_size(compared(SCANS, 2, "n=37", options)) >= 28);
  assert_true(slide_text_size(compared(SCANS, 1, "n=128", options)) >= 28);
  assert_contains(notice_of(compared(SCANS, 1, "n=256", options)), "as colours");
  assert_null(notice_of(compared(SCANS, 1, "n=16", options)));
}

static void parts_that_the_user_chose_stay(void **state) {
  (void)state;
  SlideOptions options = usual_options();
  options.keeps_parts = true;
  assert_false(slide_losses(compared(SCANS, 1, "n=24", options)) &
               (SLIDE_LACKS_CODE | SLIDE_LACKS_KEY));
}

static void other_shapes_views_overlays_and_faults_are_legible(void **state) {
  (void)state;
  SlideOptions options = usual_options();
  compared(SCANS, 1, "n=8 drop-barrier=2", options);
  for (options.figure.overlay = OVERLAY_BANKS; options.figure.overlay < OVERLAY_COUNT;
       options.figure.overlay++) {
    compared(SCANS, 1, "n=64", options);
    compared(SCANS, 2, "n=16 warp=4 banks=4", options);
  }
  options = usual_options();
  options.width = 1440;
  for (options.figure.view = 0; options.figure.view < VIEW_COUNT; options.figure.view++)
    assert_true(slide_text_size(compared(SCANS, 1, "n=8", options)) >= 28);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_default_slide_has_large_numbers),
      cmocka_unit_test(two_scans_of_sixteen_are_whole_side_by_side),
      cmocka_unit_test(three_or_four_keep_their_numbers),
      cmocka_unit_test(a_tiled_product_keeps_its_numbers_beside_the_plain_one),
      cmocka_unit_test(what_is_given_up_is_said),
      cmocka_unit_test(a_wide_run_continues_with_all_its_numbers),
      cmocka_unit_test(parts_that_the_user_chose_stay),
      cmocka_unit_test(other_shapes_views_overlays_and_faults_are_legible),
  };
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  fonts_release();
  return failures;
}
