#include "bench/bench.h"

#include <stdio.h>

#include "base/integers.h"
#include "base/text.h"
#include "cli/arguments.h"
#include "cli/foreground.h"
#include "cli/terminal.h"
#include "cli/window.h"

enum { NAME_WIDTH = 22, COLUMN_WIDTH = 13, MOST_COLUMNS = 4 };

// The table shows a few of the sizes; the JSON has them all.
static IntArray shown_sizes(Arena *arena, const BenchResults *results, BenchFamily family) {
  int largest = bench_view_n(&(BenchView){.family = family}, results);
  const int usual[MOST_COLUMNS - 1] = {1 << 10, 1 << 20, 1 << 24};
  IntArray sizes = {0};
  for (int i = 0; i < COUNT_OF(usual) && usual[i] < largest; i++)
    ARRAY_PUSH(arena, sizes, usual[i]);
  ARRAY_PUSH(arena, sizes, largest);
  return sizes;
}

static void print_series(Arena *arena, const BenchResults *results, const BenchSeries *series,
                         IntArray sizes) {
  printf("  %-*s", NAME_WIDTH, series->name);
  for (int i = 0; i < sizes.count; i++) {
    const BenchPoint *point = bench_find_point(series, sizes.items[i]);
    printf(
        "%*s", COLUMN_WIDTH,
        point ? arena_printf(arena, "%.4f%s", point->median_ms, point->fits_l2 ? "*" : " ") : "- ");
  }
  int largest = ARRAY_LAST(sizes);
  const BenchPoint *point = bench_find_point(series, largest);
  const BenchPoint *vendor = bench_find_point(bench_find_vendor(results, series->family), largest);
  printf("%8s%9s%10s",
         point ? arena_printf(arena, "%.1f%%",
                              100 * (point->high_ms - point->low_ms) / point->median_ms)
               : "-",
         point ? arena_printf(arena, "%.0f", bench_rate(point)) : "-",
         point && vendor ? arena_printf(arena, "%.2f", vendor->median_ms / point->median_ms) : "-");
  printf("%11s\n", series->blocks_per_multiprocessor
                       ? arena_printf(arena, "%d", series->blocks_per_multiprocessor)
                       : "-");
}

static void print_table(Arena *arena, const BenchResults *results) {
  terminal_print(STYLE_STRONG, "%s, CUB %s\n", bench_label(arena, results), results->cub_version);
  for (int i = 0; i < results->series.count; i++) {
    const BenchSeries *series = &results->series.items[i];
    IntArray sizes = shown_sizes(arena, results, series->family);
    if (i == 0 || series->family != series[-1].family) {
      terminal_print(STYLE_STRONG, "\n%-*s", NAME_WIDTH + 2, BENCH_FAMILY_NAMES[series->family]);
      for (int s = 0; s < sizes.count; s++)
        terminal_print(STYLE_FAINT, "%*s", COLUMN_WIDTH,
                       arena_printf(arena, "2^%d, ms ", int_log2_up(sizes.items[s])));
      terminal_print(STYLE_FAINT, "%8s%9s%10s%11s\n", "spread", bench_rate_unit(series->family),
                     series->family == BENCH_PRODUCT ? "cuBLAS/it" : "CUB/it", "blocks/SM");
    }
    print_series(arena, results, series, sizes);
  }
  printf("\n");
  terminal_print_wrapped(
      "Times are medians. * fits in the L2 cache. - was too slow, or too large "
      "for one block. Spread (10th to 90th percentile), rate and the library's time over this "
      "one's "
      "are at the largest size.",
      0);
}

static bool measure(Arena *arena, BenchRequest request, BenchResults *results, Error *error) {
  bool measured = bench_run(arena, request, foreground_begin("Timing"), results, error);
  foreground_end();
  return measured;
}

static bool show(Invocation *invocation, Error *error) {
  AppStart start = {.screen = "benchmarks", .bench_path = arguments_flag(invocation, "from")};
  const char *family =
      invocation->words.operands.count ? invocation->words.operands.items[0] : NULL;
  if (invocation->words.operands.count > 1)
    return error_set(
        error, ERROR_INPUT,
        "to plot your own file, time it with --json into a file, and give that to --show --from");
  return arguments_exclude(invocation, "show", "json", error) &&
         arguments_exclude(invocation, "show", "up-to", error) &&
         arguments_exclude(invocation, "from", "recorded", error) &&
         bench_view_read(invocation->arena, &invocation->words, family, &start.bench, error) &&
         window_open(invocation, start, error);
}

static bool read_request(const Invocation *invocation, BenchRequest *request, Error *error) {
  const Words *words = &invocation->words;
  const Setting *stray = words_stray(words, IN_BENCH_TABLE);
  if (stray)
    return error_of_option(error, stray->name, "%s is for the window; add --show",
                           option_flag(invocation->arena, stray->name));
  int largest_log = int_log2_up(BENCH_LARGEST_N);
  if (!arguments_integer(invocation, "up-to", int_log2_up(BENCH_SMALLEST_N), largest_log,
                         &largest_log, error))
    return false;
  *request = (BenchRequest){.largest_n = 1 << largest_log};
  BenchFamily family;
  if (!words->operands.count) return true;
  if (!bench_family_read(invocation->arena, words->operands.items[0], &family, error)) return false;
  request->families = 1U << family;
  if (words->operands.count == 1) return true;
  request->own_path = words->operands.items[1];
  if (arguments_flag(invocation, "recorded"))
    return error_set(error, ERROR_INPUT,
                     "your own file must be timed on a GPU here; leave out --recorded");
  return BENCH_FAMILIES[family].signature ||
         error_set(error, ERROR_INPUT,
                   "your own reduce, scan, transpose or product can be timed, but not a %s",
                   BENCH_FAMILY_NAMES[family]);
}

static bool read_recorded(Arena *arena, unsigned families, BenchResults *results, Error *error) {
  if (!bench_recorded(arena, results, error)) return false;
  int kept = 0;
  for (int i = 0; i < results->series.count; i++) {
    BenchSeries series = results->series.items[i];
    if (!families || families & 1U << series.family || series.family == BENCH_COPY)
      results->series.items[kept++] = series;
  }
  results->series.count = kept;
  return true;
}

static bool bench(Invocation *invocation, Error *error) {
  if (arguments_flag(invocation, "show")) return show(invocation, error);
  BenchRequest request = {0};
  BenchResults results;
  if (!read_request(invocation, &request, error)) return false;
  bool found = arguments_flag(invocation, "recorded")
                   ? read_recorded(invocation->arena, request.families, &results, error)
                   : measure(invocation->arena, request, &results, error);
  if (!found) return false;
  if (arguments_flag(invocation, "json"))
    fputs(bench_to_json(invocation->arena, &results), stdout);
  else
    print_table(invocation->arena, &results);
  return true;
}

const Command COMMAND_BENCH = {
    .name = "bench",
    .summary = "Time each pattern's kernels on the GPU, and your own, beside CUB and cuBLAS",
    .operands = "[FAMILY [FILE.cu]]",
    .most_operands = 2,
    .places = IN_BENCH,
    .run = bench,
};
