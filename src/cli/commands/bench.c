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
static IntArray shown_sizes(Arena *arena, const BenchResults *results) {
  int largest = ARRAY_LAST(bench_find_series(results, "copy")->points).n;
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
  const BenchPoint *cub =
      bench_find_point(bench_find_kind(results, series->family, BENCH_CUB), largest);
  printf("%8s%8s%8s",
         point ? arena_printf(arena, "%.1f%%",
                              100 * (point->high_ms - point->low_ms) / point->median_ms)
               : "-",
         point ? arena_printf(arena, "%.0f", bench_gigabytes_per_second(point)) : "-",
         point && cub ? arena_printf(arena, "%.2f", cub->median_ms / point->median_ms) : "-");
  printf("%11s\n", series->blocks_per_multiprocessor
                       ? arena_printf(arena, "%d", series->blocks_per_multiprocessor)
                       : "-");
}

static void print_table(Arena *arena, const BenchResults *results) {
  IntArray sizes = shown_sizes(arena, results);
  terminal_print(STYLE_STRONG, "%s, CUB %s\n", bench_label(arena, results), results->cub_version);
  for (int i = 0; i < results->series.count; i++) {
    const BenchSeries *series = &results->series.items[i];
    if (i == 0 || series->family != series[-1].family) {
      terminal_print(STYLE_STRONG, "\n%-*s", NAME_WIDTH + 2, BENCH_FAMILY_NAMES[series->family]);
      for (int s = 0; s < sizes.count; s++)
        terminal_print(STYLE_FAINT, "%*s", COLUMN_WIDTH,
                       arena_printf(arena, "2^%d, ms ", int_log2_up(sizes.items[s])));
      terminal_print(STYLE_FAINT, "%8s%8s%8s%11s\n", "spread", "GB/s", "CUB/it", "blocks/SM");
    }
    print_series(arena, results, series, sizes);
  }
  printf("\n");
  terminal_print_wrapped(
      "Times are medians, with i32 and add. * fits in the L2 cache. - was too slow, or too large "
      "for one block. Spread (10th to 90th percentile), bandwidth and CUB's time over this one's "
      "are at the largest size.",
      0);
}

static bool measure(Arena *arena, int largest_n, BenchResults *results, Error *error) {
  bool measured = bench_run(arena, largest_n, foreground_begin("Timing"), results, error);
  foreground_end();
  return measured;
}

static bool show(Invocation *invocation, Error *error) {
  AppStart start = {.screen = "benchmarks", .bench_path = arguments_flag(invocation, "from")};
  const char *family =
      invocation->words.operands.count ? invocation->words.operands.items[0] : NULL;
  return arguments_exclude(invocation, "show", "json", error) &&
         arguments_exclude(invocation, "show", "up-to", error) &&
         arguments_exclude(invocation, "from", "recorded", error) &&
         bench_view_read(invocation->arena, &invocation->words, family, &start.bench, error) &&
         window_open(invocation, start, error);
}

static bool refuse_window_choices(const Invocation *invocation, Error *error) {
  const Setting *stray = words_stray(&invocation->words, IN_BENCH_TABLE);
  if (stray)
    return error_of_option(error, stray->name, "%s is for the window; add --show",
                           option_flag(invocation->arena, stray->name));
  return !invocation->words.operands.count ||
         error_set(error, ERROR_INPUT, "bench times every family; to plot \"%s\", add --show",
                   invocation->words.operands.items[0]);
}

static bool bench(Invocation *invocation, Error *error) {
  if (arguments_flag(invocation, "show")) return show(invocation, error);
  if (!refuse_window_choices(invocation, error)) return false;
  int largest_log = int_log2_up(BENCH_LARGEST_N);
  if (!arguments_integer(invocation, "up-to", int_log2_up(BENCH_SMALLEST_N), largest_log,
                         &largest_log, error))
    return false;
  BenchResults results;
  bool found = arguments_flag(invocation, "recorded")
                   ? bench_recorded(invocation->arena, &results, error)
                   : measure(invocation->arena, 1 << largest_log, &results, error);
  if (!found) return false;
  if (arguments_flag(invocation, "json"))
    fputs(bench_to_json(invocation->arena, &results), stdout);
  else
    print_table(invocation->arena, &results);
  return true;
}

const Command COMMAND_BENCH = {
    .name = "bench",
    .summary = "Time the reductions, scans and packs on the GPU, beside CUB",
    .operands = "[FAMILY]",
    .most_operands = 1,
    .places = IN_BENCH,
    .run = bench,
};
