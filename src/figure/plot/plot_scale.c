#include "figure/plot/plot_scale.h"

#include <stdlib.h>

#include "base/integers.h"
#include "base/text.h"

enum { FIRST_RAISED_EXPONENT = 10 };
static const double SLACK = 1e-9;

// Three significant digits, with no zeros after the point.
static const char *short_number(Arena *arena, double value) {
  if (fabs(value) >= 100) return text_grouped(arena, llround(value));
  return arena_printf(arena, "%.3g", value);
}

// `value` in the largest of `units` that leaves it at least 1; each is `factor` times the last.
static const char *in_units(Arena *arena, double value, double factor, const char *const *units) {
  for (; units[1] && fabs(value) >= factor * (1 - SLACK); units++) value /= factor;
  return arena_printf(arena, "%s%s", short_number(arena, value), *units);
}

static const char *power_text(Arena *arena, int base, int exponent) {
  static const char *const RAISED[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  return arena_printf(arena, "%d%s%s", base, exponent < 10 ? "" : RAISED[exponent / 10 % 10],
                      RAISED[exponent % 10]);
}

static const char *unit_text(Arena *arena, PlotUnit unit, double value) {
  static const char *const BYTES[] = {" B", " KiB", " MiB", " GiB", " TiB", " PiB", " EiB", NULL};
  static const char *const SECONDS[] = {" ns", " µs", " ms", " s", NULL};
  if (value == 0) return "0";
  if (unit == PLOT_BYTES) return in_units(arena, value, 1024, BYTES);
  if (unit == PLOT_SECONDS) return in_units(arena, value * 1e9, 1000, SECONDS);
  int exponent;
  if (unit == PLOT_POWER && frexp(value, &exponent) == 0.5 && exponent > FIRST_RAISED_EXPONENT)
    return power_text(arena, 2, exponent - 1);
  return short_number(arena, value);
}

const char *plot_value_text(Arena *arena, const PlotAxis *axis, double value) {
  return arena_printf(arena, "%s%s", unit_text(arena, axis->unit, value),
                      axis->suffix ? axis->suffix : "");
}

const char *plot_rough_text(Arena *arena, PlotUnit unit, double value) {
  double scale = 1;
  while (unit == PLOT_BYTES && value / scale >= 1000) scale *= 1024;
  double rounded = scale * strtod(arena_printf(arena, "%.1e", value / scale), NULL);
  if (unit == PLOT_BYTES || unit == PLOT_SECONDS || value < 1)
    return unit_text(arena, unit, rounded);
  int exponent = (int)floor(log10(rounded) + SLACK);
  if (exponent < 6) return short_number(arena, rounded);
  return arena_printf(arena, "%.2g × %s", rounded / pow(10, exponent),
                      power_text(arena, 10, exponent));
}

const char *plot_equation_text(Arena *arena, const PlotAxis *axis, double value) {
  const char *text = plot_value_text(arena, axis, value);
  return axis->symbol ? arena_printf(arena, "%s = %s", axis->symbol, text) : text;
}

static void add_tick(Arena *arena, PlotScale *scale, PlotUnit unit, double value) {
  static const char *const THOUSANDS[] = {"", "K", "M", "G", "T", NULL};
  bool abbreviated = unit == PLOT_NUMBER || (unit == PLOT_POWER && !scale->logarithmic);
  const char *text =
      abbreviated ? in_units(arena, value, 1000, THOUSANDS) : unit_text(arena, unit, value);
  ARRAY_PUSH(arena, scale->ticks, (PlotTick){value, text});
}

void plot_range_add(PlotRange *range, double value) {
  range->has_zero |= value == 0;
  if (value == 0 || !isfinite(value)) return;
  range->low = range->any ? fmin(range->low, value) : value;
  range->high = range->any ? fmax(range->high, value) : value;
  range->any = true;
}

static double linear_stride(PlotUnit unit, double least) {
  if (unit == PLOT_BYTES) return exp2(ceil(log2(least)));
  double decade = pow(10, floor(log10(least))), leading = least / decade;
  return decade * (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10);
}

static PlotScale linear_scale(Arena *arena, PlotUnit unit, PlotRange range, int most, bool tight) {
  PlotScale scale = {.low = fmin(range.low, 0), .high = fmax(range.high, 0)};
  double stride = linear_stride(unit, (scale.high - scale.low) / (most - 1));
  if (range.high >= 1 && range.high == floor(range.high)) stride = fmax(stride, 1);
  if (!tight) {
    scale.low = stride * floor(scale.low / stride + SLACK);
    scale.high = stride * ceil(scale.high / stride - SLACK);
  }
  for (int i = (int)ceil(scale.low / stride - SLACK); i <= scale.high / stride + SLACK; i++)
    add_tick(arena, &scale, unit, i * stride);
  return scale;
}

// Round numbers on a logarithmic axis are numbered: powers of a base, or 1, 2, 5, 10, 20, ...
typedef struct {
  double base;
  bool fine;
} Ladder;

static double rung_value(Ladder ladder, int rung) {
  static const double LEADING[] = {1, 2, 5};
  if (!ladder.fine) return pow(ladder.base, rung);
  int decade = (int)floor(rung / 3.0);
  return LEADING[rung - 3 * decade] * pow(10, decade);
}

static int rung_at_or_below(Ladder ladder, double value) {
  int rung = (int)floor(log(value) / log(ladder.base) * (ladder.fine ? 3 : 1)) + 2;
  while (rung_value(ladder, rung) > value * (1 + SLACK)) rung--;
  return rung;
}

static int rung_at_or_above(Ladder ladder, double value) {
  int rung = rung_at_or_below(ladder, value);
  return rung_value(ladder, rung) < value * (1 - SLACK) ? rung + 1 : rung;
}

static int rung_stride(Ladder ladder, int rungs, int most) {
  int stride = int_max(1, int_divide_up(rungs, most - 1));
  // Strides of 2, 4, 5 and 10 land on 2¹⁰ or 2²⁰, which readers know.
  if (ladder.base == 2 && stride == 3) return 4;
  return ladder.base == 2 && stride > 5 && stride < 10 ? 10 : stride;
}

static PlotScale log_scale(Arena *arena, PlotUnit unit, PlotRange range, int most, bool tight) {
  if (range.low <= 0) range.low = range.high > 0 ? fmin(range.high, 1) : 1;
  if (range.high <= range.low) range.high = 2 * range.low;
  Ladder ladder = {unit == PLOT_POWER || unit == PLOT_BYTES ? 2 : 10, false};
  ladder.fine = ladder.base == 10 && 3 * log10(range.high / range.low) + 2 <= most;
  int first = rung_at_or_below(ladder, range.low), last = rung_at_or_above(ladder, range.high);
  PlotScale scale = {.logarithmic = true, .low = range.low, .high = range.high};
  if (!tight) {
    scale.low = rung_value(ladder, first);
    // Stopping at half a decade wastes less of the plot than going on to the next tick.
    Ladder finer = {ladder.base, ladder.base == 10};
    scale.high = rung_value(finer, rung_at_or_above(finer, range.high));
  }
  if (range.has_zero) {
    scale.zero_share = fminf(0.25F, 1.0F / (float)most + 0.03F);
    add_tick(arena, &scale, unit, 0);
  }
  int stride = ladder.fine ? 1 : rung_stride(ladder, last - first, most);
  for (int rung = first; rung <= last; rung++) {
    double value = rung_value(ladder, rung);
    if (rung % stride == 0 && value >= scale.low * (1 - SLACK) && value <= scale.high * (1 + SLACK))
      add_tick(arena, &scale, unit, value);
  }
  return scale;
}

PlotScale plot_scale(Arena *arena, const PlotAxis *axis, PlotRange range, int most_ticks,
                     bool tight) {
  if (axis->low != 0) plot_range_add(&range, axis->low);
  if (axis->high != 0) plot_range_add(&range, axis->high);
  if (!range.any) plot_range_add(&range, 1);
  most_ticks = int_max(most_ticks, 3);
  return axis->logarithmic ? log_scale(arena, axis->unit, range, most_ticks, tight)
                           : linear_scale(arena, axis->unit, range, most_ticks, tight);
}

float plot_scale_at(const PlotScale *scale, double value) {
  double share = 0;
  if (!scale->logarithmic)
    share = (value - scale->low) / (scale->high - scale->low);
  else if (value > 0)
    share = scale->zero_share +
            (1 - scale->zero_share) * log(value / scale->low) / log(scale->high / scale->low);
  return scale->from + (float)share * (scale->to - scale->from);
}

float plot_scale_widest_tick(const PlotScale *scale, MeasureText measure, float size) {
  float widest = 0;
  for (int i = 0; i < scale->ticks.count; i++)
    widest = fmaxf(widest, measure(scale->ticks.items[i].text, FONT_MEDIUM, size));
  return widest;
}
