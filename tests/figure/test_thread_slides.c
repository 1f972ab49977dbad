// The table of threads on a slide.
#include "catalog/watched.h"
#include "figure/threads/thread_slide.h"
#include "legible.h"

enum { PLACES_DRAWN = 3 };

static void assert_slides_readable(const RunOptions *options, int variety) {
  Arena *arena = arena_new();
  Error error;
  const Trace *trace =
      catalog_watch(arena, options, (ThreadWatch){.kind = WATCH_BLOCK}, NULL, &error);
  if (!trace) {
    fail_msg("%s", error.message);
    return;
  }
  const BlockHistory *history = block_history_of(arena, trace, trace->threads->logs.items);
  SlideOptions slide = {.width = variety % 2 ? 1440 : 1920,
                        .height = 1080,
                        .theme = theme_find(THEME_NAMES[variety % THEME_COUNT], &error),
                        .parts = PART_ALL};
  for (int i = 1; i <= PLACES_DRAWN; i++) {
    ThreadCursor cursor = {0};
    cursor_go_to_moment(history, &cursor,
                        history->moment_count * i / PLACES_DRAWN - i % PLACES_DRAWN);
    label = arena_printf(test_arena(), "%s, place %d", options->algorithm, i);
    const Scene *scene = thread_slide_of_view(arena, fonts_measure, trace,
                                              block_view_at(arena, history, &cursor), NULL, &slide);
    assert_texts_readable(scene, (Rect){0, 0, slide.width, slide.height});
    assert_int_equal(count_illegible(scene), 0);
  }
  arena_free(arena);
}

static void every_algorithm_s_table_can_be_read_from_the_back(void **state) {
  (void)state;
  for (int i = 0; i < catalog_count(); i++)
    assert_slides_readable(&(RunOptions){.algorithm = catalog_at(i)->name}, i);
}

static void so_can_those_of_large_blocks_and_long_numbers(void **state) {
  (void)state;
  static const char FLOATS[] = "1e30 -0.123456789 3.14159274 -7e-20 5 6 7 8";
  assert_slides_readable(&(RunOptions){.algorithm = "hillis-steele", .n = 1024}, 0);
  assert_slides_readable(&(RunOptions){.algorithm = "blelloch", .n = 64, .op = OP_MUL}, 1);
  assert_slides_readable(
      &(RunOptions){.algorithm = "blelloch", .input = {FLOATS, sizeof FLOATS - 1, NULL}}, 2);
}

static void the_chosen_variables_and_cells_are_its_rows(void **state) {
  (void)state;
  Arena *arena = test_arena();
  RunResult run;
  Error error;
  assert_true(catalog_run(arena, &(RunOptions){.algorithm = "blelloch", .backend = BACKEND_CPU},
                          NULL, &run, &error));
  SlideOptions slide = {.width = 1920,
                        .height = 1080,
                        .theme = theme_find(NULL, &error),
                        .figure = {.threads.line = 20, .variables = "r,d"}};
  ThreadPasses passes;
  assert_true(thread_passes_find(arena, run.trace, &slide.figure, NULL, &passes, &error));
  assert_int_equal(passes.pass_count, 3);
  const Scene *scene = thread_slide_of_pass(arena, fonts_measure, &passes, 2, &slide);
  Text texts = {.arena = arena};
  for (int i = 0; i < scene->shapes.count; i++)
    if (is_text(&scene->shapes.items[i])) text_printf(&texts, "%s ", scene->shapes.items[i].text);
  assert_contains(
      text_string(&texts),
      "1 active 7 2 s[5] s[7] s[7] 2 active 11 2 3 active 15 2 thread r d reads reads writes");
  assert_contains(text_string(&texts), "CPU emulation line 20, pass 2 of 3");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_algorithm_s_table_can_be_read_from_the_back),
      cmocka_unit_test(so_can_those_of_large_blocks_and_long_numbers),
      cmocka_unit_test(the_chosen_variables_and_cells_are_its_rows),
  };
  int failed = cmocka_run_group_tests(tests, NULL, NULL);
  fonts_release();
  return failed;
}
