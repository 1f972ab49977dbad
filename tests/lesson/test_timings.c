// Timings in lessons, and whether what "Making it fast" says in words still fits the recorded ones.
#include <string.h>

#include "lesson/timing.h"
#include "lesson/view.h"
#include "support/testing.h"

static double milliseconds(const char *name, int n) {
  const BenchPoint *point =
      bench_find_point(bench_find_series(timing_results(&(Error){0}), name), n);
  assert_non_null(point);
  return point->median_ms;
}

static void the_prose_fits_the_recorded_timings(void **state) {
  (void)state;
  static const struct {
    const char *faster, *slower;
    double least, most;
  } GAINS[] = {{"reduce-strided", "reduce-interleaved", 1.5, 3},
               {"reduce-sequential", "reduce-strided", 1.05, 1.5},
               {"reduce-shuffle", "reduce-sequential", 1, 1.1},
               {"reduce-first-add", "reduce-shuffle", 1.3, 3},
               {"reduce-first-add", "reduce-tiled", 1, 2},
               {"tuned-reduce", "cub-reduce", 1, 1.1},
               {"cub-reduce", "copy", 2, 2.4},  // It moves half the bytes.
               {"hillis-steele-global", "scan-lookback", 1, 100},
               {"copy", "tuned-scan", 1, 1.2}};
  for (int i = 0; i < COUNT_OF(GAINS); i++) {
    double gain = milliseconds(GAINS[i].slower, 1 << 28) / milliseconds(GAINS[i].faster, 1 << 28);
    if (gain < GAINS[i].least || gain > GAINS[i].most)
      fail_msg("%s is %.2f times as fast as %s", GAINS[i].faster, gain, GAINS[i].slower);
  }
}

// The page's text, or the error.
static const char *shown(const char *figure, const char *text) {
  Arena *arena = test_arena();
  const char *source =
      arena_printf(arena, "# A\n\nB\n\n## C\n\n```figure\n%s\n```\n\n%s\n", figure, text);
  Error error = {0};
  PageRuns runs;
  PageView view;
  const Lesson *lesson = lesson_parse(arena, "a.md", source, strlen(source), &error);
  if (!lesson || !page_run(arena, lesson->pages.items, BACKEND_CPU, NULL, &runs, &error) ||
      !view_make(arena, lesson->pages.items, &runs, &view, &error))
    return arena_strdup(arena, error.message);
  return prose_plain(arena, &lesson->pages.items[0].text, view.values);
}

static void timings_are_filled_in(void **state) {
  (void)state;
  assert_contains(
      shown("map", "{time of cub-scan -n 2^20}"),
      arena_printf(test_arena(), "%.3g\u00A0µs", 1000 * milliseconds("cub-scan", 1 << 20)));
  assert_contains(shown("bench pack", "{speedup of copy --over copy}"), "1.00");
  assert_contains(shown("bench pack", "{timed-on}"), "NVIDIA\u00A0");
}

static void mistakes_are_named(void **state) {
  (void)state;
  assert_contains(shown("bench", "x"), "a.md:8: bench takes one of");
  assert_contains(shown("bench scan --op max", "x"), "has no option --op");
  assert_contains(shown("map", "{time of cub-scn}"), "a.md:11: nothing called \"cub-scn\"");
  assert_contains(shown("map", "{time of blelloch}"), "was not timed at n = 2^28");
  assert_contains(shown("map", "{speedup of pack}"), "{speedup of NAME --over NAME}");
  assert_contains(shown("map", "{resident-blocks of copy}"), "not known");
  assert_contains(shown("bench scan --plot time", "```question\nbest\n```\n\nWhich?"), "bars");
  assert_contains(shown("map", "```question\npredict time of copy\n```\n\nHow long?"),
                  "cannot be predicted");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_prose_fits_the_recorded_timings),
      cmocka_unit_test(timings_are_filled_in),
      cmocka_unit_test(mistakes_are_named),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
