#include "figure/slide/slide_meters.h"

#include <ctype.h>
#include <string.h>

#include "base/integers.h"
#include "base/text.h"
#include "figure/overlay.h"

// In sizes of a label.
static const float VALUE_TEXT = 1.55F, TOTAL_TEXT = 1.17F, WORD_GAP = 0.45F, BASELINE = 1.4F,
                   BAR_HEIGHT = 0.3F, HEIGHT = 2.2F, ROW_GAP = 0.6F, COLUMN_GAP = 1.4F,
                   MOST_SPARE = 7;
enum { MOST_SHOWN = 4 };

static Meters meters_at(Arena *arena, const SlideMeters *meters, int side, int step) {
  Meters all = meters_among(arena, meters->runs, meters->run_count, side, step);
  overlay_add_meters(arena, meters->overlay, meters->runs[side], step, &all);
  return all;
}

static const char *note_of(const SlideMeters *meters, const Meter *meter) {
  return meter->has_formula && !meters->has_formulas ? "" : meter->note;
}

// "steps on 4" must not run into its value.
static const char *label_of(Arena *arena, const Meter *meter) {
  bool ends_in_digit = isdigit((unsigned char)meter->label[strlen(meter->label) - 1]);
  return ends_in_digit ? arena_printf(arena, "%s:", meter->label) : meter->label;
}

static const char *total_of(Arena *arena, const Meter *meter) {
  return meter->reading ? "" : arena_printf(arena, "of %s", text_grouped(arena, meter->total));
}

static float width_of(Arena *arena, const SlideMeters *meters, MeasureText measure,
                      const Meter *meter) {
  const char *note = note_of(meters, meter);
  const char *value = meter->reading ? meter->reading : text_grouped(arena, meter->total);
  return meters->label_size *
         (measure(label_of(arena, meter), FONT_MEDIUM, 1) +
          1.1F * measure(value, FONT_BOLD, VALUE_TEXT) +
          measure(total_of(arena, meter), FONT_MEDIUM, TOTAL_TEXT) + 2 * WORD_GAP +
          (*note ? measure(note, FONT_ITALIC, 1) + 2 * WORD_GAP : 0));
}

// The width that each needs on any side and at any step. Returns how many there are.
static int measure_all(const SlideMeters *meters, MeasureText measure, float needs[MAX_METERS]) {
  enum { MOST_MEASURED_STEPS = 40 };
  Arena *scratch = arena_new();
  int count = MAX_METERS;
  for (int side = 0; side < meters->run_count; side++) {
    int steps = meters->runs[side]->steps.count;
    for (int step = int_max(steps - 1, 0); step >= 0; step -= steps / MOST_MEASURED_STEPS + 1) {
      Meters all = meters_at(scratch, meters, side, step);
      count = int_min(count, all.count);
      for (int i = 0; i < all.count; i++)
        needs[i] = fmaxf(needs[i], width_of(scratch, meters, measure, &all.items[i]));
    }
  }
  arena_free(scratch);
  return count;
}

static void fit_columns(SlideMeters *meters, MeasureText measure, float width, int rows) {
  float needs[MAX_METERS] = {0}, gap = COLUMN_GAP * meters->label_size, used;
  int count = int_min(measure_all(meters, measure, needs), MOST_SHOWN);
  for (meters->columns = count;; meters->columns--) {
    meters->count = int_min(count, meters->columns * rows);
    used = -gap;
    for (int column = 0; column < meters->columns; column++) {
      meters->widths[column] = 0;
      for (int i = column; i < meters->count; i += meters->columns)
        meters->widths[column] = fmaxf(meters->widths[column], needs[i]);
      used += meters->widths[column] + gap;
    }
    // A last row with one alone looks like a mistake.
    bool is_ragged = meters->count % meters->columns && meters->columns > 2;
    if ((used <= width && !is_ragged) || meters->columns == 1) break;
  }
  float spare =
      float_clamp((width - used) / (float)meters->columns, 0, MOST_SPARE * meters->label_size);
  for (int column = 0; column < meters->columns; column++) meters->widths[column] += spare;
  rows = int_divide_up(meters->count, meters->columns);
  meters->size = (Point){used + spare * (float)meters->columns,
                         meters->label_size * ((float)rows * (HEIGHT + ROW_GAP) - ROW_GAP)};
}

// The formulas are worth a third counter, but not the second. In a model, the third is the time.
void slide_meters_fit(SlideMeters *meters, MeasureText measure, float width, int rows) {
  int wanted = meters->runs[0]->trace->run.processors || meters->overlay ? 3 : 2;
  meters->has_formulas = true;
  fit_columns(meters, measure, width, rows);
  if (meters->count >= wanted && meters->size.x <= width + 1) return;
  meters->has_formulas = false;
  fit_columns(meters, measure, width, rows);
}

static void draw_meter(Scene *scene, const Theme *theme, const SlideMeters *meters,
                       const Shades *shades, Rect area, const Meter *meter) {
  float size = meters->label_size, gap = WORD_GAP * size;
  Point at = {area.x, area.y + BASELINE * size};
  at.x += gap + scene_text(scene, at, label_of(scene->arena, meter),
                           text_style(FONT_MEDIUM, size, theme->text_muted, ALIGN_LEFT));
  at.x +=
      gap + scene_text(scene, at,
                       meter->reading ? meter->reading : text_grouped(scene->arena, meter->value),
                       text_style(FONT_BOLD, VALUE_TEXT * size, theme->text, ALIGN_LEFT));
  at.x += 2 * gap +
          scene_text(scene, at, total_of(scene->arena, meter),
                     text_style(FONT_MEDIUM, TOTAL_TEXT * size, theme->text_muted, ALIGN_LEFT));
  scene_text(scene, at, note_of(meters, meter),
             text_style(FONT_ITALIC, size, theme->text_muted, ALIGN_LEFT));
  meters_draw_bar(
      scene, theme, shades,
      (Rect){area.x, rect_bottom(area) - BAR_HEIGHT * size, area.width, BAR_HEIGHT * size}, meter);
}

void slide_meters_draw(Scene *scene, const Theme *theme, const SlideMeters *meters, Rect area,
                       int side, int step) {
  Meters all = meters_at(scene->arena, meters, side, step);
  float size = meters->label_size;
  Rect own = {area.x, area.y, 0, HEIGHT * size};
  for (int i = 0; i < meters->count; i++) {
    if (i > 0 && i % meters->columns == 0) own.x = area.x, own.y += (HEIGHT + ROW_GAP) * size;
    own.width = meters->widths[i % meters->columns];
    draw_meter(scene, theme, meters, theme_phase(theme, all.phase), own, &all.items[i]);
    own.x += own.width + COLUMN_GAP * size;
  }
}
