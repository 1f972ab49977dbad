#include "lesson/timing.h"

#include "base/integers.h"
#include "base/platform/thread.h"
#include "base/text.h"
#include "figure/plot/bench_words.h"

typedef enum { TIME, BANDWIDTH, SPEEDUP, RESIDENT_BLOCKS, TIMED_ON, TIMING_COUNT } Timing;
static const char *const NAMES[TIMING_COUNT] = {"time", "bandwidth", "speedup", "resident-blocks",
                                                "timed-on"};

static struct {
  Arena *arena;
  BenchResults results;
  Error error;
} recorded;

static void read_recorded(void) {
  recorded.arena = arena_new();
  bench_recorded(recorded.arena, &recorded.results, &recorded.error);
}

const BenchResults *timing_results(Error *error) {
  static Once once = ONCE_INITIALIZER;
  thread_once(&once, read_recorded);
  if (!recorded.error.kind) return &recorded.results;
  *error = recorded.error;
  return NULL;
}

bool timing_is_named(const char *name) {
  return text_find_name(name, NAMES, TIMING_COUNT) >= 0;
}

static const BenchPoint *need_point(const BenchResults *results, const char *name, int n,
                                    Error *error) {
  const BenchSeries *series = bench_need_series(results, name, error);
  const BenchPoint *point = bench_find_point(series, n);
  if (series && !point)
    error_set(error, ERROR_INPUT, "%s was not timed at n = 2^%d; give -n", name, int_log2_up(n));
  return point;
}

static bool is_well_formed(Timing timing, const Words *words) {
  int flags = (words_value(words, "n") != NULL) + (timing == SPEEDUP);
  if (timing == TIMED_ON) return words->operands.count == 1 && !words->settings.count;
  return words->operands.count == 3 && text_equal(words->operands.items[1], "of") &&
         words->settings.count == flags && (timing != SPEEDUP || words_value(words, "over"));
}

// Prose would set words apart as a row of values, and break a line between them.
static const char *as_one_word(Arena *arena, const char *words) {
  Text text = {.arena = arena};
  for (; *words; words++) text_append(&text, *words == ' ' ? "\u00A0" : (char[]){*words, 0});
  return text_string(&text);
}

const char *timing_read(Arena *arena, const Words *words, Error *error) {
  Timing timing = (Timing)text_find_name(words->operands.items[0], NAMES, TIMING_COUNT);
  if (!is_well_formed(timing, words)) {
    error_set(error, ERROR_INPUT, "write this as {%s%s%s}", NAMES[timing],
              timing == TIMED_ON ? "" : " of NAME", timing == SPEEDUP ? " --over NAME" : "");
    return NULL;
  }
  const BenchResults *results = timing_results(error);
  const char *size = words_value(words, "n");
  BenchView view = {0};
  if (!results || (size && !options_set(arena, OPTIONS(&view), "n", size, error))) return NULL;
  if (timing == TIMED_ON) return as_one_word(arena, results->device);

  const char *name = words->operands.items[2];
  const BenchSeries *named = bench_find_series(results, name);
  if (named) view.family = named->family;
  int n = bench_view_n(&view, results);
  const BenchPoint *point = need_point(results, name, n, error);
  if (!point) return NULL;
  if (timing == TIME) return as_one_word(arena, bench_words_time(arena, point));
  if (timing == BANDWIDTH) return as_one_word(arena, bench_words_bandwidth(arena, point));
  if (timing == SPEEDUP) {
    const BenchPoint *baseline = need_point(results, words_value(words, "over"), n, error);
    return baseline ? bench_words_speedup(arena, point, baseline) : NULL;
  }
  int blocks = bench_find_series(results, name)->blocks_per_multiprocessor;
  if (!blocks) error_set(error, ERROR_INPUT, "the resident blocks of %s are not known", name);
  return blocks ? text_grouped(arena, blocks) : NULL;
}
