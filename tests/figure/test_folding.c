#include "base/text.h"
#include "figure/diagram/graph.h"
#include "figure/folding.h"
#include "readable.h"

static const Rect AREA = {0, 0, 1000, 600};

static Scene *drawn(const Analysis *analysis, const FigureOptions *options) {
  Scene *scene = scene_new(test_arena(), fonts_measure, 1000, 600, light_theme()->background);
  figure_draw(scene, light_theme(),
              figure_of_run(test_arena(), analysis, fonts_measure, AREA, options), options);
  return scene;
}

// The first buffer of each row.
static const char *rows_of(const Analysis *analysis, const FigureOptions *options) {
  const Graph *graph = graph_new(test_arena(), analysis, options);
  Text rows = {.arena = test_arena()};
  for (int s = graph->first_strip[0]; s < graph->strips.count; s++)
    text_printf(&rows, "%s ",
                analysis->trace->buffers.items[graph->strips.items[s].layers[0].buffer].name);
  return text_string(&rows);
}

static void pack_and_radix_sort_open_folded(void **state) {
  (void)state;
  assert_string_equal(rows_of(run("pack", ""), &(FigureOptions){0}), "in flags address out ");
  assert_string_equal(rows_of(run("pack", "n=3000"), &(FigureOptions){0}), "in flags address out ");
  const Analysis *sort = run("radix-sort", "input=5,2,7,1");
  assert_string_equal(rows_of(sort, &(FigureOptions){0}), "in ping pong out ");
  assert_contains(rows_of(sort, &(FigureOptions){.unfolded = "1"}), "in back count ping pong ");
}

static void a_folded_pass_has_an_arrow_from_each_key_to_its_place(void **state) {
  (void)state;
  const Analysis *sort = run("radix-sort", "input=5,2,7,1,3,6,0,4");
  const Graph *graph = graph_new(test_arena(), sort, &(FigureOptions){0});
  for (int s = 1; s < graph->strips.count; s++) {
    const Strip *strip = &graph->strips.items[s];
    assert_int_equal(strip->wire_count, 8);
    for (int i = 0; i < strip->wire_count; i++) {
      const Wire *wire = &graph->wires.items[strip->first_wire + i];
      assert_int_equal(wire->from.strip, s - 1);
      assert_true(value_equal(sort->writes.items[wire->write].value,
                              sort->writes.items[wire->source_write].value));
    }
  }
}

static void keys_are_in_binary_with_their_bit_lit(void **state) {
  (void)state;
  const Analysis *sort = run("radix-sort", "input=2,1");
  const Scene *scene = drawn(sort, &(FigureOptions){.step = sort->steps.count - 1});
  Text bits = {.arena = test_arena()};
  for (int i = 1; i < scene->shapes.count; i++) {
    const Shape *shape = &scene->shapes.items[i];
    if (is_text(shape) && shape[-1].kind == SHAPE_RECT &&
        color_equal(shape[-1].fill, light_theme()->roles[COLOR_HIGHLIGHT].tint))
      text_append(&bits, shape->text);
  }
  assert_string_equal(text_string(&bits), "0101");
}

static void a_step_inside_a_fold_is_shown_in_its_row(void **state) {
  (void)state;
  const Analysis *pack = run("pack", "");
  FigureOptions options = {.step = 5};
  const Write *root = &pack->writes.items[pack->steps.items[5].first_write];
  Rect rect;
  assert_true(figure_spot_rect(figure_of_run(test_arena(), pack, fonts_measure, AREA, &options),
                               &options, (Spot){true, root->cell, 5, .write = -1}, &rect));
  assert_string_equal(text_in(drawn(pack, &options), rect), "5");
  const bool *passing = figure_passing_steps(test_arena(), pack, &options);
  for (int step = 0; step < pack->steps.count; step++)
    assert_int_equal(passing[step], step >= 2 && step < 9);
  assert_contains(figure_caption(test_arena(), pack, &options, 9),
                  "steps 2 to 9 in one row: work 14");
}

static void a_click_on_the_name_opens_and_closes(void **state) {
  (void)state;
  const Analysis *pack = run("pack", "");
  FigureOptions options = {.step = 9};
  for (int click = 0; click < 2; click++) {
    const Figure *figure = figure_of_run(test_arena(), pack, fonts_measure, AREA, &options);
    const Scene *scene = drawn(pack, &options);
    const Shape *name = scene->shapes.items;
    while (!is_text(name) || !text_equal(name->text, click ? "load" : "scan")) name++;
    const Fold *fold = figure_fold_at(figure, &options, rect_center(name->bounds));
    assert_non_null(fold);
    folding_toggle(pack, &options, fold);
    assert_string_equal(options.unfolded, click ? "" : "2-9");
    assert_false(figure_is_current(figure, figure_source_of_run(pack, &options), AREA, &options));
  }
}

static void faults_and_questions_are_never_folded_away(void **state) {
  (void)state;
  const Analysis *racy = run("blelloch", "n=8 drop-barrier=2");
  const Fold **folds = folding_by_step(test_arena(), racy, &(FigureOptions){.folded = "all"});
  assert_null(folds[racy->findings.items[0].step]);
  FigureOptions asking = {.marks = &(Mark){MARK_ASKED, .step = 4}, .mark_count = 1};
  assert_null(folding_by_step(test_arena(), run("pack", ""), &asking)[4]);
}

static void steps_outside_any_fold_are_refused(void **state) {
  (void)state;
  Error error;
  assert_false(folding_check((const Analysis *[]){run("pack", "")}, 1,
                             &(FigureOptions){.unfolded = "10"}, &error));
  assert_contains(error.message, "2-9 (scan)");
}

static void every_algorithm_can_be_folded_whole(void **state) {
  (void)state;
  for (int a = 0; a < catalog_count(); a++) {
    const Analysis *analysis = run(catalog_at(a)->name, "");
    FigureOptions options = {.folded = "all", .drawn_as = DRAWN_AS_DIAGRAM};
    for (; options.step < analysis->steps.count; options.step++) {
      label = arena_printf(test_arena(), "%s, step %d", catalog_at(a)->name, options.step);
      assert_texts_readable(drawn(analysis, &options), AREA);
    }
  }
}

static void an_address_ends_on_the_arrow_of_its_value(void **state) {
  (void)state;
  const Scene *scene = drawn(run("scatter", ""), &(FigureOptions){.step = 1});
  int heads = 0;
  for (int i = 0; i < scene->shapes.count; i++)
    heads += scene->shapes.items[i].kind == SHAPE_POLYGON;
  assert_int_equal(heads, 8);
}

static void a_phase_starts_closed_only_if_its_whole_name_is_listed(void **state) {
  (void)state;
  static const struct {
    const char *list;
    bool is_closed;
  } CASES[] = {{"count,up-sweep", true},
               {"up-sweep,count", true},
               {"a big up-sweep", false},
               {"up-sweeps", false}};
  for (int i = 0; i < COUNT_OF(CASES); i++) {
    Trace trace = *run("blelloch", "")->trace;
    trace.run.folded_phases = CASES[i].list;
    assert_int_equal(folding_by_step(test_arena(), analysis_of(test_arena(), &trace),
                                     &(FigureOptions){0})[1] != NULL,
                     CASES[i].is_closed);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_phase_starts_closed_only_if_its_whole_name_is_listed),
      cmocka_unit_test(pack_and_radix_sort_open_folded),
      cmocka_unit_test(a_folded_pass_has_an_arrow_from_each_key_to_its_place),
      cmocka_unit_test(keys_are_in_binary_with_their_bit_lit),
      cmocka_unit_test(a_step_inside_a_fold_is_shown_in_its_row),
      cmocka_unit_test(a_click_on_the_name_opens_and_closes),
      cmocka_unit_test(faults_and_questions_are_never_folded_away),
      cmocka_unit_test(steps_outside_any_fold_are_refused),
      cmocka_unit_test(every_algorithm_can_be_folded_whole),
      cmocka_unit_test(an_address_ends_on_the_arrow_of_its_value),
  };
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  fonts_release();
  return failures;
}
