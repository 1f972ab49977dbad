#include "bench/view.h"

#include <string.h>

#include "base/integers.h"
#include "base/text.h"
#include "catalog/catalog.h"

bool bench_family_read(Arena *arena, const char *name, BenchFamily *family, Error *error) {
  int found = text_find_name(name, BENCH_FAMILY_NAMES, BENCH_PLOTTED_FAMILIES);
  *family = found < 0 ? BENCH_REDUCE : (BenchFamily)found;
  return found >= 0 ||
         error_set(error, ERROR_INPUT, "there are timings of %s, but not of \"%s\"",
                   text_series(arena, BENCH_FAMILY_NAMES, BENCH_PLOTTED_FAMILIES), name);
}

bool bench_view_read(Arena *arena, const Words *words, const char *family, BenchView *view,
                     Error *error) {
  *view = (BenchView){0};
  if (family && !bench_family_read(arena, family, &view->family, error)) return false;
  return words_apply(arena, words, OPTIONS(view), error);
}

const char *bench_view_arguments(Arena *arena, const BenchView *view) {
  Text text = {.arena = arena};
  text_append(&text, BENCH_FAMILY_NAMES[view->family]);
  options_append_flags(&text, OPTIONS(view));
  return text_string(&text);
}

// The next of the names in `*list`, or NULL.
static const char *next_name(Arena *arena, const char **list) {
  const char *start = *list + strspn(*list, ",");
  size_t length = strcspn(start, ",");
  *list = start + length;
  return length ? arena_strndup(arena, start, length) : NULL;
}

const BenchSeries *bench_need_series(const BenchResults *results, const char *name, Error *error) {
  const BenchSeries *series = bench_find_series(results, name);
  if (series) return series;
  Arena *arena = arena_new();
  const char **names = ARENA_ARRAY(arena, const char *, results->series.count);
  for (int i = 0; i < results->series.count; i++) names[i] = results->series.items[i].name;
  const char *meant = text_suggest(name, names, results->series.count);
  error_set(error, ERROR_INPUT, "nothing called \"%s\" was timed; %s", name,
            meant ? arena_printf(arena, "did you mean %s?", meant)
                  : "\"upsweep bench --recorded\" prints the names");
  arena_free(arena);
  return NULL;
}

static bool check_names(Arena *arena, const BenchView *view, const BenchResults *results,
                        Error *error) {
  for (const char *list = view->series.text, *name; (name = next_name(arena, &list));) {
    const BenchSeries *series = bench_need_series(results, name, error);
    if (!series) return false;
    if (series->family == BENCH_COPY)
      return error_set(error, ERROR_INPUT, "the copy is in every plot; leave it out of --series");
    if (series->family != view->family)
      return error_set(error, ERROR_INPUT, "%s belongs to %s, and this plot is of %s", name,
                       BENCH_FAMILY_NAMES[series->family], BENCH_FAMILY_NAMES[view->family]);
  }
  return true;
}

bool bench_view_check(const BenchView *view, const BenchResults *results, Error *error) {
  const BenchSeries *longest = bench_view_longest(view, results);
  if (!longest)
    return error_set(error, ERROR_INPUT, "these results have no timings of %s",
                     BENCH_FAMILY_NAMES[view->family]);
  if (view->n && !bench_find_point(longest, view->n))
    return error_set(error, ERROR_INPUT, "n = 2^%d was not timed; the sizes are 2^%d to 2^%d",
                     int_log2_up(view->n), int_log2_up(longest->points.items[0].n),
                     int_log2_up(ARRAY_LAST(longest->points).n));
  Arena *arena = arena_new();
  bool sound = check_names(arena, view, results, error);
  arena_free(arena);
  return sound;
}

// The last of equals, which is on the GPU and so knows what fits in its cache.
const BenchSeries *bench_view_longest(const BenchView *view, const BenchResults *results) {
  const BenchSeries *longest = NULL;
  for (int i = 0; i < results->series.count; i++) {
    const BenchSeries *series = &results->series.items[i];
    if (series->family == view->family &&
        series->points.count >= (longest ? longest->points.count : 1))
      longest = series;
  }
  return longest;
}

int bench_view_n(const BenchView *view, const BenchResults *results) {
  return view->n ? view->n : ARRAY_LAST(bench_view_longest(view, results)->points).n;
}

BenchSeriesList bench_view_offered(Arena *arena, const BenchView *view,
                                   const BenchResults *results) {
  BenchSeriesList list = {0};
  for (int i = 0; i < results->series.count; i++)
    if (results->series.items[i].family == view->family)
      ARRAY_PUSH(arena, list, &results->series.items[i]);
  return list;
}

bool bench_list_has(BenchSeriesList list, const BenchSeries *series) {
  for (int i = 0; i < list.count; i++)
    if (list.items[i] == series) return true;
  return false;
}

// Of the catalog's kernels that reach the largest size, only the plainest and the fastest.
static BenchSeriesList usual_curves(Arena *arena, BenchSeriesList offered, int largest_n) {
  const BenchSeries *plainest = NULL, *fastest = NULL;
  double least_ms = 0;
  for (int i = 0; i < offered.count; i++) {
    const BenchPoint *point = bench_find_point(offered.items[i], largest_n);
    if (!point || offered.items[i]->kind != BENCH_CATALOG) continue;
    if (!plainest) plainest = offered.items[i];
    if (fastest && point->median_ms >= least_ms) continue;
    fastest = offered.items[i];
    least_ms = point->median_ms;
  }
  BenchSeriesList list = {0};
  for (int i = 0; i < offered.count; i++) {
    const BenchSeries *series = offered.items[i];
    if (series->kind != BENCH_CATALOG || series == plainest || series == fastest)
      ARRAY_PUSH(arena, list, series);
  }
  return list;
}

BenchSeriesList bench_view_shown(Arena *arena, const BenchView *view, const BenchResults *results) {
  BenchSeriesList named = {0};
  for (const char *list = view->series.text, *name; (name = next_name(arena, &list));) {
    const BenchSeries *series = bench_find_series(results, name);
    if (series && !bench_list_has(named, series)) ARRAY_PUSH(arena, named, series);
  }
  if (named.count) return named;
  BenchSeriesList offered = bench_view_offered(arena, view, results);
  if (view->plot == BENCH_LADDER) return offered;
  return usual_curves(arena, offered, ARRAY_LAST(bench_view_longest(view, results)->points).n);
}

void bench_view_toggle(BenchView *view, const BenchResults *results, const BenchSeries *series) {
  Arena *arena = arena_new();
  BenchSeriesList offered = bench_view_offered(arena, view, results);
  BenchSeriesList shown = bench_view_shown(arena, view, results);
  Text names = {.arena = arena};
  for (int i = 0; i < offered.count; i++)
    if (bench_list_has(shown, offered.items[i]) != (offered.items[i] == series))
      text_printf(&names, "%s%s", names.length ? "," : "", offered.items[i]->name);
  options_set(arena, OPTIONS(view), "series", text_string(&names), &(Error){0});
  arena_free(arena);
}

typedef struct {
  const char *name, *title, *summary;
} RungWords;

static RungWords words_of(const BenchSeries *series) {
  static const RungWords RUNGS[] = {
      {"histogram-coarse", "Many bytes a thread",
       "Private bins, cleared and merged once for thousands of bytes"},
      {"sort-by-bit", "Radix, 1 bit a pass", "Flag, scan and split, 32 times"},
      {"sort-by-digit", "Radix, 4 bits a pass", "Count, scan and deal, 8 times"},
      {"product-patches", "4 × 4 a thread",
       "Tiles, with a patch of results in each thread's registers"}};
  static const RungWords KINDS[BENCH_KIND_COUNT] = {
      [BENCH_CUB] = {NULL, "CUB", "NVIDIA's own library"},
      [BENCH_CUBLAS] = {NULL, "cuBLAS", "NVIDIA's own library"},
      [BENCH_CPU_LOOP] = {NULL, "CPU loop", "A plain loop on one core of the host"},
      [BENCH_MEMCPY] = {NULL, "Copy", ""},
      [BENCH_OWN] = {NULL, "Yours", "Your own file, compiled by nvcc -O3"}};
  if (series->kind == BENCH_TUNED)
    return (RungWords){NULL, BENCH_FAMILIES[series->family].tuned,
                       "The top of the ladder, from kernels/tuned"};
  if (KINDS[series->kind].title) return KINDS[series->kind];
  for (int i = 0; i < COUNT_OF(RUNGS); i++)
    if (text_equal(RUNGS[i].name, series->name)) return RUNGS[i];
  const Algorithm *algorithm = catalog_find(series->name, &(Error){0});
  return algorithm ? (RungWords){NULL, algorithm->title, algorithm->summary}
                   : (RungWords){NULL, series->name, ""};
}

const char *bench_series_title(const BenchSeries *series) {
  return words_of(series).title;
}

const char *bench_series_summary(const BenchSeries *series) {
  return words_of(series).summary;
}
