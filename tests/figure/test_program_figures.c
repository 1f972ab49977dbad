// Figures of whole programs, from their source: captions, names, what is left out, and faults.
#include "analysis/describe.h"
#include "base/random.h"
#include "base/text.h"
#include "figure/run_words.h"
#include "program/program.h"
#include "readable.h"
#include "trace/saved_run.h"

// `definitions` is like "N=8 BUG".
static const Analysis *run_program(const char *name, const char *definitions) {
  Arena *arena = test_arena();
  ProgramOptions options = {.backend = BACKEND_CPU, .upsweep = UPSWEEP_PROGRAM};
  ARRAY_PUSH(arena, options.paths,
             arena_printf(arena, "%s/tests/figure/fixtures/%s.cu", UPSWEEP_SOURCE_DIR, name));
  char *rest = arena_strdup(arena, definitions);
  for (char *word; (word = strtok_r(rest, " ", &rest));)
    ARRAY_PUSH(arena, options.definitions, word);
  Trace *trace = NULL;
  Error error;
  if (!program_run(arena, &options, NULL, &trace, &error)) fail_msg("%s", error.message);
  return analysis_of(arena, trace);
}

static const char *captions_of(const Analysis *analysis) {
  Text text = {.arena = test_arena()};
  for (int i = 0; i < analysis->steps.count; i++)
    text_printf(&text, "%s\n", analysis->steps.items[i].caption);
  return text_string(&text);
}

static const Slide *slide_of(Arena *arena, const Analysis *analysis, FigureView view) {
  SlideOptions options = {.width = 1920,
                          .height = 1080,
                          .theme = light_theme(),
                          .parts = PART_ALL,
                          .figure.view = view};
  return slide_new(arena, fonts_measure, analysis, NULL, &options);
}

static const Scene *frame_of(const Analysis *analysis, int step) {
  return slide_scene(test_arena(), slide_of(test_arena(), analysis, VIEW_ROWS), step, 1);
}

static void assert_every_slide_readable(const Analysis *analysis) {
  Arena *arena = arena_new();
  for (FigureView view = 0; view < VIEW_COUNT; view++) {
    const Slide *slide = slide_of(arena, analysis, view);
    for (int step = 0; step < slide_frame_count(slide); step++) {
      label = arena_printf(arena, "%s, %s view, step %d", analysis->trace->run.flags,
                           VIEW_NAMES[view], step);
      assert_texts_readable(slide_scene(arena, slide, step, 1), (Rect){0, 0, 1920, 1080});
    }
  }
  arena_free(arena);
}

static void captions_say_what_was_computed(void **state) {
  (void)state;
  const Analysis *analysis = run_program("captions", "");
  const char *captions = captions_of(analysis);
  assert_contains(captions, "The host has filled “in”: four numbers.");
  assert_contains(captions,
                  "root, line 7: four threads each compute a cell of “out”, such as "
                  "sqrtf(4) + 4 = 6.");
  assert_contains(captions,
                  "two pairs of cells swap their values, such as out[0] and out[3], "
                  "which held 6 and 30.");
  assert_contains(captions, "cudaMemset, line 31: the host sets");
  assert_contains(captions, "30 / 8 = 3.75");
  assert_contains(captions, "cudaMemcpy, line 33: the host copies back");
  assert_true(analysis_is_host_step(analysis, analysis->steps.count - 1));
  assert_true(count_texts(frame_of(analysis, analysis->steps.count - 1), "points.y") > 0);
  assert_every_slide_readable(analysis);
}

static void a_scan_has_a_phase_for_each_kernel(void **state) {
  (void)state;
  const Analysis *analysis = run_program("three-kernel-scan", "");
  static const char *const PHASES[] = {"input",      "scanBlocks", "scanBlocks",
                                       "scanBlocks", "scanSums",   "scanSums",
                                       "scanSums",   "addSums",    PHASE_HOST};
  assert_int_equal(analysis->steps.count, COUNT_OF(PHASES));
  for (int i = 0; i < COUNT_OF(PHASES); i++)
    assert_string_equal(analysis->steps.items[i].phase, PHASES[i]);
  assert_int_equal(analysis->findings.count, 0);
  assert_int_equal(analysis->steps.items[7].so_far.work, 4 * 5 + 3 + 12);
  assert_int_equal(analysis->steps.items[7].so_far.launches, 3);
  assert_int_equal(analysis->counters.work, 4 * 5 + 3 + 12);
  assert_every_slide_readable(analysis);
}

static void a_read_before_an_array_is_drawn_outside_it(void **state) {
  (void)state;
  const Analysis *analysis = run_program("three-kernel-scan", "BUG");
  const Finding *finding = analysis->findings.items;
  assert_int_equal(finding->kind, FINDING_OUT_OF_BOUNDS);
  assert_string_equal(analysis->steps.items[finding->step].phase, "addSums");
  const Scene *scene = frame_of(analysis, finding->step);
  assert_int_equal(count_texts(scene, "no such cell"), 1);
  assert_true(count_texts(scene, "thread 0 of block 0 reads sums[-1]") > 0);
  assert_every_slide_readable(analysis);
}

static void a_race_in_a_tile_names_threads_and_cells_as_the_source_does(void **state) {
  (void)state;
  const Analysis *analysis = run_program("tiled-product", "BUG");
  const Finding *finding = analysis->findings.items;
  assert_int_equal(finding->kind, FINDING_RACE);
  const char *cell = describe_cell(test_arena(), analysis->trace, finding->cell);
  assert_contains(cell, "][");
  assert_contains(cell, "] of block (");
  const Scene *scene = frame_of(analysis, finding->step);
  assert_true(count_texts(scene, ") reads ") > 0 && count_texts(scene, ") writes ") > 0);
  assert_every_slide_readable(analysis);
}

static void a_large_run_says_what_is_not_drawn(void **state) {
  (void)state;
  const Analysis *analysis = run_program("three-kernel-scan", "N=262144 BLOCK=256");
  assert_contains(run_words_size(test_arena(), analysis->trace), " of 2,049 blocks drawn");
  const Scene *scene = frame_of(analysis, 1);
  assert_true(count_texts(scene, "whole run") > 0);
  // The serial scan of the sums is followed along its array.
  const Write *middle = &analysis->writes.items[analysis->steps.items[500].first_write];
  assert_true(count_texts(frame_of(analysis, 500), value_text(middle->value).text) > 1);
  assert_int_equal(analysis->counters.work, 1024 * 1793 + 1023 + 1023 * 256);
}

static void a_long_array_keeps_its_numbers_and_zooms_to_the_whole(void **state) {
  (void)state;
  const Analysis *analysis = run_program("three-kernel-scan", "N=1024 BLOCK=128");
  FigureOptions options = {.step = 1};
  Rect area = {0, 0, 900, 520};
  Figure *figure = figure_of_run(test_arena(), analysis, fonts_measure, area, &options);
  assert_true(figure_text_size(figure) >= 14);
  assert_true(figure_pan_limit(figure).x == 0);
  const Scene *scene = frame_of(analysis, 1);
  assert_true(count_texts(scene, "1023") > 0 && count_texts(scene, "128") > 0);
  assert_int_equal(count_texts(scene, "500"), 0);
  assert_int_equal(count_texts(scene, "cells not drawn"), 1);

  figure_zoom(figure, &options, rect_center(area), 1.25F);
  assert_true(figure_text_size(figure) >= 14);
  assert_true(figure_pan_limit(figure).x > 1024 * 14);
  figure_zoom(figure, &options, rect_center(area), 0.5F);
  assert_true(figure_pan_limit(figure).x == 0);
  assert_every_slide_readable(analysis);
}

static void the_root_is_seen_before_it_is_cleared(void **state) {
  (void)state;
  const Analysis *analysis = run_program("prescan", "");
  assert_contains(analysis->steps.items[3].caption, "temp[7] = 14 + 11 = 25");
  assert_contains(analysis->steps.items[4].caption, "temp[7] is set to 0.");
  assert_int_equal(analysis->counters.work, 14);
  assert_int_equal(analysis->counters.span, 6);
}

static void each_mistake_of_the_host_is_drawn_where_it_happens(void **state) {
  (void)state;
  static const struct {
    int step;
    const char *words;
  } PLACES[] = {{1, "thread 2 reads in[2]"},
                {2, "CUDA refuses the call on line 18"},
                {3, "not written"},
                {5, "not allocated"}};
  const Analysis *analysis = run_program("mistakes", "");
  assert_int_equal(analysis->findings.count, COUNT_OF(PLACES));
  for (int i = 0; i < COUNT_OF(PLACES); i++) {
    assert_int_equal(analysis->findings.items[i].step, PLACES[i].step);
    assert_true(count_texts(frame_of(analysis, PLACES[i].step), PLACES[i].words) > 0);
  }
  assert_contains(analysis->steps.items[0].caption, "The host has filled “in”: two numbers.");
  assert_contains(analysis->steps.items[2].caption, "Two cells were never given a value.");
}

static void a_long_queue_of_atomics_is_one_step(void **state) {
  (void)state;
  const Analysis *analysis = run_program("managed-total", "");
  assert_int_equal(analysis->steps.count, 6);
  assert_contains(analysis->steps.items[0].caption, "The host has filled “in” and “total”");
  assert_contains(analysis->steps.items[5].caption,
                  "96 more atomic updates take their turns at “total”");
  assert_int_equal(analysis->steps.items[5].work, 96);
  assert_int_equal(count_texts(frame_of(analysis, 5), "5050"), 1);
}

// Damage behind a right checksum: whatever the reader accepts must be safe to draw.
static void a_damaged_saved_program_is_refused_or_drawn(void **state) {
  (void)state;
  enum { TRIALS = 600 };
  const Analysis *sound[] = {run_program("captions", ""), run_program("three-kernel-scan", "BUG")};
  Random random = {1};
  Arena *arena = arena_new();
  int accepted = 0;
  for (int trial = 0; trial < TRIALS; trial++, arena_clear(arena)) {
    Trace *trace = (Trace *)sound[trial % 2]->trace;
    trace->sources.items[0].text = "\n";
    FileContents saved = saved_run_encode(arena, trace);
    char *bytes = (char *)saved.bytes;
    // Events are most of the file, and the newer fields are at its two ends.
    for (int changes = 1 + random_below(&random, 3); changes > 0; changes--) {
      int at = random_below(&random, trial % 3 ? (int)saved.size / 8 : (int)saved.size);
      bytes[trial % 3 == 1 ? (int)saved.size - 1 - at : at] ^=
          (char)(1 << random_below(&random, 7));
    }
    saved_run_seal(bytes, saved.size);
    if (!saved_run_decode(arena, saved, "run", &trace, &(Error){0})) continue;
    accepted++;
    const Analysis *analysis = analysis_of(arena, trace);
    if (!analysis->steps.count) continue;
    const Slide *slide = slide_of(arena, analysis, (FigureView)random_below(&random, VIEW_COUNT));
    slide_scene(arena, slide, random_below(&random, slide_frame_count(slide)), 0.5F);
  }
  arena_free(arena);
  assert_in_range(accepted, 1, TRIALS - 1);
}

static void a_large_product_is_outlined_whole_and_its_width_can_be_set(void **state) {
  (void)state;
  const Analysis *analysis = run_program("tiled-product", "N=256");
  assert_false(analysis->trace->program->is_drawn_whole);
  SlideOptions options = {.width = 1920, .height = 1080, .theme = light_theme()};
  const char *const SIZES[][2] = {{"", "256 × 256"}, {"128", "512 × 128"}};
  for (int i = 0; i < COUNT_OF(SIZES); i++) {
    snprintf(options.figure.widths, sizeof options.figure.widths, "%s", SIZES[i][0]);
    const Scene *scene = slide_scene(
        test_arena(), slide_new(test_arena(), fonts_measure, analysis, NULL, &options), 2, 1);
    assert_int_equal(count_texts(scene, SIZES[i][1]), 3);
    assert_int_equal(count_texts(scene, "16 × 16"), 2);
  }
}

int main(void) {
  if (!test_has_cuda_compiler()) return EXIT_SKIPPED;
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_large_product_is_outlined_whole_and_its_width_can_be_set),
      cmocka_unit_test(captions_say_what_was_computed),
      cmocka_unit_test(a_scan_has_a_phase_for_each_kernel),
      cmocka_unit_test(a_read_before_an_array_is_drawn_outside_it),
      cmocka_unit_test(a_race_in_a_tile_names_threads_and_cells_as_the_source_does),
      cmocka_unit_test(a_large_run_says_what_is_not_drawn),
      cmocka_unit_test(a_long_array_keeps_its_numbers_and_zooms_to_the_whole),
      cmocka_unit_test(the_root_is_seen_before_it_is_cleared),
      cmocka_unit_test(each_mistake_of_the_host_is_drawn_where_it_happens),
      cmocka_unit_test(a_long_queue_of_atomics_is_one_step),
      cmocka_unit_test(a_damaged_saved_program_is_refused_or_drawn),
  };
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  fonts_release();
  return failures;
}
