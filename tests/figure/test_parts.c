#include "figure/comparison.h"
#include "figure/panel/code_panel.h"
#include "figure/panel/code_wrap.h"
#include "figure/panel/meters.h"
#include "figure/panel/syntax.h"
#include "figure/paragraph.h"
#include "figures.h"

static void meters_run_and_share_a_scale(void **state) {
  (void)state;
  const Analysis *blelloch = run("blelloch", "n=8 processors=2");
  Meters meters = meters_of(test_arena(), blelloch, 6, run("hillis-steele", "n=8 processors=2"));
  assert_true(meters.items[0].value == 10 && meters.items[0].total == 14 &&
              meters.items[0].scale == 17);
  assert_string_equal(meters.items[2].note, "a model");
  assert_string_equal(meters.items[0].note, "2(n − 1)");
  assert_string_equal(meters_of(test_arena(), run("blelloch", "n=5"), 0, NULL).items[0].note, "");
}

static const char *formula_of(const char *algorithm, const char *settings, int meter) {
  return meters_of(test_arena(), run(algorithm, settings), 0, NULL).items[meter].note;
}

static void a_formula_is_shown_only_as_far_as_it_is_true(void **state) {
  (void)state;
  assert_string_equal(formula_of("hillis-steele", "n=13", 0), "");
  assert_string_equal(formula_of("hillis-steele", "n=13", 1), "⌈log n⌉");
  assert_string_equal(formula_of("hillis-steele", "n=16", 1), "log n");
  assert_string_equal(formula_of("reduce-rounds", "n=8 threads=4", 1), "≈ (n/P) log P");
}

static void a_tie_shows_where_the_two_differ(void **state) {
  (void)state;
  const Analysis *unfused = run("dot-unfused", "n=8"), *fused = run("dot", "n=8");
  assert_string_equal(meters_of(test_arena(), fused, 0, unfused).items[2].label, "launches");
  assert_contains(
      comparison_caption(test_arena(),
                         comparison_new(test_arena(), (const Analysis *[]){unfused, fused}, 2), 99),
      "Global accesses: 33");
}

static void a_line_does_not_end_inside_a_formula(void **state) {
  (void)state;
  float width = fonts_measure("It is not associative: (a − b", FONT_REGULAR, 14);
  TextLines lines = paragraph_wrap(test_arena(), fonts_measure,
                                   "It is not associative: (a − b) − c", FONT_REGULAR, 14, width);
  assert_string_equal(lines.items[1], "(a − b) − c");
}

static void the_code_of_every_step_is_in_sight(void **state) {
  (void)state;
  CodePanel panel = {.analysis = run("blelloch", "n=8"), .area = {0, 0, 330, 260}};
  for (panel.step = 0; panel.step < panel.analysis->steps.count; panel.step++) {
    int wanted = panel.analysis->steps.items[panel.step].lines.items[0];
    bool seen = false;
    for (int y = 0; y < 260; y += 5)
      seen |= code_panel_line_at(&panel, fonts_measure, (Point){100, y}) == wanted;
    assert_true(seen);
  }
  panel.scroll = code_panel_scroll(&panel, fonts_measure, -1000);
  assert_int_equal(code_panel_line_at(&panel, fonts_measure, (Point){100, 35}), 1);
}

static const char *wrapped(const char *source, int columns) {
  SourceLines lines = syntax_read(test_arena(), source);
  CodeRows rows = {0};
  code_wrap_line(test_arena(), &lines, 0, columns, &rows);
  const char *text = "";
  for (const CodeRow *row = rows.items; row < rows.items + rows.count; row++) {
    assert_true(row->indent + row->end - row->start <= columns);
    text = arena_printf(test_arena(), "%s%*s%.*s|", text, row->indent, "", row->end - row->start,
                        source + row->start);
  }
  return text;
}

static void code_breaks_where_its_author_would(void **state) {
  (void)state;
  assert_string_equal(wrapped("  if (i < n) out[i] = a[i] + b[i + 1];", 32),
                      "  if (i < n)|      out[i] = a[i] + b[i + 1];|");
  assert_string_equal(wrapped("copy(to, from, n * sizeof(int), kind);", 28),
                      "copy(to, from,|     n * sizeof(int), kind);|");
  assert_string_equal(wrapped("s[t] = 0;  // Nothing is here yet.", 30),
                      "s[t] = 0;|    // Nothing is here yet.|");
  assert_string_equal(wrapped("// one two three four five six", 28),
                      "// one two three|   four five six|");
  assert_string_equal(wrapped("abcdefghijklmnopqrst", 12), "abcdefghijkl|    mnopqrst|");
}

static void the_window_sets_all_code_in_one_size(void **state) {
  (void)state;
  static const char *const ALGORITHMS[] = {"map", "blelloch", "runs-join"};
  for (int i = 0; i < COUNT_OF(ALGORITHMS); i++) {
    CodePanel panel = {
        .analysis = run(ALGORITHMS[i], ""), .area = {0, 0, 461, 570}, .scroll = -999};
    // No line of the catalog wraps, and each is 18 high.
    for (int line = 1; line <= 10; line++)
      assert_int_equal(
          code_panel_line_at(&panel, fonts_measure, (Point){100, 20 + 18 * (float)line}), line);
  }
}

static void comments_and_annotations_are_told_from_code(void **state) {
  (void)state;
  SourceLines lines = syntax_read(test_arena(),
                                  "// __syncthreads()\r\n/* a\n__syncthreads() */\n"
                                  "\t__syncthreads();\nname_phase(\"x\");");
  assert_int_equal(lines.count, 5);
  assert_int_equal(lines.items[2].kinds[0], TOKEN_COMMENT);
  assert_int_equal(lines.items[3].kinds[2], TOKEN_BUILTIN);
  assert_true(lines.items[4].annotation);
}

static void text_wraps_within_its_width(void **state) {
  (void)state;
  TextLines lines = paragraph_wrap(test_arena(), fonts_measure,
                                   "two words\n\nααααααααααααααααααααααααα", FONT_REGULAR, 14, 80);
  assert_string_equal(lines.items[0], "two words");
  assert_string_equal(lines.items[1], "");
  assert_true(lines.count > 3);
  for (int i = 0; i < lines.count; i++) {
    assert_true(fonts_measure(lines.items[i], FONT_REGULAR, 14) <= 80.1F);
    assert_true((lines.items[i][0] & 0xC0) != 0x80);
  }
}

static const Comparison *scans_compared(const char *settings) {
  return comparison_new(
      test_arena(), (const Analysis *[]){run("hillis-steele", settings), run("blelloch", settings)},
      2);
}

static void only_negative_numbers_get_a_minus_sign(void **state) {
  (void)state;
  assert_string_equal(paragraph_with_minus_signs(test_arena(), "max(-1, -2e-3) in a 32-bit -"),
                      "max(−1, −2e-3) in a 32-bit -");
}

static void a_comparison_goes_in_lock_step(void **state) {
  (void)state;
  const Comparison *comparison = scans_compared("n=8");
  assert_int_equal(comparison->frames.count, 8);
  assert_string_equal(
      comparison_caption(test_arena(), comparison, 3),
      "Hillis-Steele is done after 17 additions. Blelloch has spent 7 and is half way.");
  assert_contains(comparison_subtitle(test_arena(), comparison, 5, 0), "finished at step 3");
  assert_false(comparison->frames.items[4].advanced[0]);
}

static void blelloch_overtakes_as_processors_get_fewer(void **state) {
  (void)state;
  const Comparison *many = scans_compared("n=64 processors=64"),
                   *few = scans_compared("n=64 processors=2");
  assert_contains(comparison_caption(test_arena(), many, many->frames.count - 1),
                  "Hillis-Steele wins");
  assert_contains(comparison_caption(test_arena(), few, few->frames.count - 1), "Blelloch wins");
  assert_string_equal(
      comparison_caption(test_arena(), scans_compared("n=16 processors=2"), 4),
      "On 2 processors, by time 8, Hillis-Steele has finished 1 of its 4 passes and "
      "Blelloch 4 of its 9.");
}

static void a_hall_gets_large_numbers_and_a_slide_tells_its_values(void **state) {
  (void)state;
  const Comparison *pair = scans_compared("n=16");
  SlideOptions options = {
      .width = 1920, .height = 1080, .theme = light_theme(), .parts = PART_CAPTION, .hall = true};
  assert_true(slide_text_size(slide_new(test_arena(), fonts_measure, pair->sides[0], pair->sides[1],
                                        &options)) >= 47.9F);
  const Slide *slide =
      slide_new(test_arena(), fonts_measure, run("blelloch", "input=3,1,7,0"), NULL, &options);
  const Scene *scene = slide_scene(test_arena(), slide, slide_frame_count(slide) - 1, 1);
  assert_contains(scene->description, "out: 0 3 4 11.");
  assert_int_equal(count_texts(scene, "CPU emulation"), 1);
  assert_int_equal(count_texts(scene, "part of"), 0);
  slide = slide_new(test_arena(), fonts_measure, run("scan-serial", "n=64"), NULL, &options);
  assert_int_equal(count_texts(slide_scene(test_arena(), slide, 3, 1), "part of 64"), 1);
}

static const Scene *last_slide(const Analysis *first, const Analysis *second,
                               SlideOptions options) {
  options.width = 1920;
  options.height = 1080;
  options.theme = light_theme();
  const Slide *slide = slide_new(test_arena(), fonts_measure, first, second, &options);
  return slide_scene(test_arena(), slide, slide_frame_count(slide) - 1, 1);
}

static void a_slide_says_what_is_needed_to_work_it_out(void **state) {
  (void)state;
  const Comparison *pair = scans_compared("n=8 op=max");
  const Scene *graph =
      last_slide(pair->sides[0], pair->sides[1], (SlideOptions){.figure.blank_computed = true});
  assert_int_equal(count_texts(graph, "scan · max"), 2);
  assert_int_equal(count_texts(graph, "step "), 0);
  SlideOptions options = {.parts = PART_ALL, .figure.critical_path = true};
  assert_int_equal(count_texts(last_slide(run("pack", "keep=even"), NULL, options), "keep even"),
                   1);
  assert_int_equal(count_texts(last_slide(run("blelloch", "n=8"), NULL, options),
                               "5 operations; barriers make the span 6"),
                   1);
}

static void stacked_sides_share_their_columns(void **state) {
  (void)state;
  const Comparison *pair = scans_compared("input=91,1,1,1,1");
  const Slide *slide = slide_new(
      test_arena(), fonts_measure, pair->sides[0], pair->sides[1],
      &(SlideOptions){.width = 1920, .height = 1080, .theme = light_theme(), .hall = true});
  const Scene *scene = slide_scene(test_arena(), slide, 0, 1);
  Point found[2] = {0};
  int count = 0;
  for (const Shape *shape = scene->shapes.items; shape < scene->shapes.items + scene->shapes.count;
       shape++)
    if (shape->kind == SHAPE_TEXT && strcmp(shape->text, "4") == 0 && count < 2)
      found[count++] = shape->anchor;
  assert_int_equal(count, 2);
  assert_float_equal(found[0].x, found[1].x, 0.1);
}

static void the_text_scale_reaches_the_numbers(void **state) {
  (void)state;
  const Analysis *analysis = run("blelloch", "n=8");
  SlideOptions options = {
      .width = 1920, .height = 1080, .theme = light_theme(), .parts = PART_CAPTION, .hall = true};
  float last = 0;
  for (int i = -1; i <= 1; i++) {
    options.text_scale = 1 + 0.2F * (float)i;
    float size = slide_text_size(slide_new(test_arena(), fonts_measure, analysis, NULL, &options));
    assert_true(size > 1.1F * last);
    last = size;
  }
}

static void parts_are_read_by_name(void **state) {
  (void)state;
  ExportOptions chosen = {0};
  Error error = {0};
  assert_true(options_set(test_arena(), OPTIONS(&chosen), "parts", "key, title", &error));
  assert_string_equal(options_flags(test_arena(), OPTIONS(&chosen)), "--parts title,key");
  assert_false(options_set(test_arena(), OPTIONS(&chosen), "parts", "title,legend", &error));
  assert_contains(error.message, "\"legend\"");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(meters_run_and_share_a_scale),
      cmocka_unit_test(the_code_of_every_step_is_in_sight),
      cmocka_unit_test(code_breaks_where_its_author_would),
      cmocka_unit_test(the_window_sets_all_code_in_one_size),
      cmocka_unit_test(comments_and_annotations_are_told_from_code),
      cmocka_unit_test(text_wraps_within_its_width),
      cmocka_unit_test(only_negative_numbers_get_a_minus_sign),
      cmocka_unit_test(a_comparison_goes_in_lock_step),
      cmocka_unit_test(blelloch_overtakes_as_processors_get_fewer),
      cmocka_unit_test(a_hall_gets_large_numbers_and_a_slide_tells_its_values),
      cmocka_unit_test(the_text_scale_reaches_the_numbers),
      cmocka_unit_test(parts_are_read_by_name),
      cmocka_unit_test(a_formula_is_shown_only_as_far_as_it_is_true),
      cmocka_unit_test(a_tie_shows_where_the_two_differ),
      cmocka_unit_test(a_line_does_not_end_inside_a_formula),
      cmocka_unit_test(a_slide_says_what_is_needed_to_work_it_out),
      cmocka_unit_test(stacked_sides_share_their_columns),
  };
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  fonts_release();
  return failures;
}
