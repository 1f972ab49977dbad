#include "catalog/smaller.h"

#include "base/text.h"

RunOptions smaller_options(const RunOptions *options, SmallerCase smaller) {
  RunOptions small = *options;
  small.input = small.with = (NumbersSource){0};
  small.column = NULL;
  small.rows = small.cols = 0;
  small.n = smaller.n;
  if (smaller.block) *(smaller.is_tile ? &small.tile : &small.block) = smaller.block;
  return small;
}

const char *smaller_flags(Arena *arena, SmallerCase smaller) {
  if (!smaller.block) return arena_printf(arena, "-n %d", smaller.n);
  return arena_printf(arena, "-n %d --%s %d", smaller.n, smaller.is_tile ? "tile" : "block",
                      smaller.block);
}

// A smaller input may be given to another kernel, whose barriers are others.
static bool fails_alike(const RunOptions *options, const Trace *large, Progress *progress) {
  Arena *arena = arena_new();
  RunResult result;
  bool fails = catalog_run(arena, options, progress, &result, &(Error){0}) &&
               trace_first_difference(result.trace) >= 0 &&
               text_equal(result.trace->sources.items[0].path, large->sources.items[0].path);
  arena_free(arena);
  return fails;
}

SmallerCase smaller_find(const RunOptions *options, const Trace *trace, Progress *progress) {
  static const int LENGTHS[] = {2, 3, 4, 5, 6, 8, 9, 16, 17, 33, 64, 65}, BLOCKS[] = {2, 4, 8, 64};
  const Algorithm *algorithm = catalog_find(options->algorithm, &(Error){0});
  if (!algorithm || trace->run.n <= LONGEST_READABLE || trace_first_difference(trace) < 0)
    return (SmallerCase){0};
  RunOptions given = *options;
  given.type = trace->run.type;
  given.backend = BACKEND_CPU;
  given.counts_only = false;
  bool has_blocks = algorithm->takes & (TAKES_BLOCK | TAKES_TILE);
  for (int i = 0; i < COUNT_OF(LENGTHS) && LENGTHS[i] < trace->run.n; i++)
    for (int b = 0; b < (has_blocks ? COUNT_OF(BLOCKS) : 1) && !progress_cancelled(progress); b++) {
      SmallerCase smaller = {LENGTHS[i], has_blocks ? BLOCKS[b] : 0, algorithm->takes & TAKES_TILE};
      RunOptions small = smaller_options(&given, smaller);
      if (fails_alike(&small, trace, progress)) return smaller;
      if (smaller.block >= smaller.n) break;
    }
  return (SmallerCase){0};
}
