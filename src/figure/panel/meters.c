#include "figure/panel/meters.h"

#include <math.h>
#include <string.h>

#include "base/integers.h"
#include "base/text.h"
#include "cost/textbook.h"

static const float METER_HEIGHT = 64, ROW_GAP = 24, COLUMN_GAP = 24, BAR_HEIGHT = 6;
static const float LABEL_SIZE = 13, VALUE_SIZE = 28, TOTAL_SIZE = 14, NOTE_GAP = 10;

typedef enum {
  METER_READS,
  METER_WORK,
  METER_SPAN,
  METER_STEPS_ON_P,
  METER_MEMORY,
  METER_BARRIERS,
  METER_LAUNCHES,
  METER_THREADS,
  METER_TRAFFIC,
  METER_KIND_COUNT
} MeterKind;

static const struct {
  const char *label, *explanation;
} WORDS[METER_KIND_COUNT] = {
    {"global reads",
     "Reads of global memory, which is far slower than shared. Caches are not modelled."},
    {"work",
     "How many times an operator was applied to data: the time on one processor. Copies and index "
     "arithmetic are free."},
    {"span",
     "The longest chain of operations that must follow one another: the time on unlimited "
     "processors."},
    {"steps on P",
     "A model of the time on P processors, not a measurement: each level of operations takes its "
     "work divided by P, rounded up."},
    {"peak bytes", "The most global memory in use at one time, at four bytes a cell."},
    {"barriers",
     "How many __syncthreads() a block passed. At each, its threads wait for one another."},
    {"launches", "How many kernels were started. Each is a barrier for the whole grid."},
    {"threads at work",
     "The threads that operated on data in this step, or wrote if none did. The rest were idle."},
    {"global accesses", "Reads and writes of global memory, which is far slower than shared."},
};

static int64_t reading(const Counters *counters, MeterKind kind) {
  const int64_t readings[METER_KIND_COUNT] = {
      [METER_READS] = counters->global_reads,
      [METER_WORK] = counters->work,
      [METER_SPAN] = counters->span,
      [METER_STEPS_ON_P] = counters->steps_on_p,
      [METER_BARRIERS] = counters->barriers,
      [METER_LAUNCHES] = counters->launches,
      [METER_TRAFFIC] = counters->global_reads + counters->global_writes,
      [METER_MEMORY] = counters->peak_bytes};
  return readings[kind];
}

static bool is_telling(const Analysis *analysis, MeterKind kind) {
  const Trace *trace = analysis->trace;
  switch (kind) {
    case METER_READS: return analysis_makes_matrix(analysis);
    case METER_STEPS_ON_P: return trace->run.processors > 0;
    case METER_BARRIERS: return analysis->counters.barriers > 0 || analysis->counters.launches == 1;
    case METER_LAUNCHES: return analysis->counters.launches > 1;
    case METER_THREADS: return analysis->steps.count > 0;
    case METER_TRAFFIC:
      return analysis->counters.launches > 1 && !trace->counts_only &&
             !analysis_makes_matrix(analysis);
    case METER_MEMORY: return trace->input.rows > 0 && analysis->counters.launches > 1;
    default: return true;
  }
}

static Meter meter_of(Arena *arena, const Analysis *analysis, const Step *step, MeterKind kind) {
  const Trace *trace = analysis->trace;
  Meter meter = {.label = WORDS[kind].label, .note = "", .explanation = WORDS[kind].explanation};
  meter.total = reading(&analysis->counters, kind);
  meter.value = step && kind != METER_MEMORY ? reading(&step->so_far, kind) : meter.total;
  const char *formula = kind == METER_WORK   ? trace->run.work_formula
                        : kind == METER_SPAN ? trace->run.span_formula
                                             : NULL;
  if (formula) {
    meter.has_formula = true;
    meter.note = textbook_label(arena, trace, formula, meter.total);
    meter.explanation = arena_printf(
        arena, "%s The number is counted from the run; the textbook's formula is %s%s.",
        meter.explanation, formula, meter.note == formula ? "" : ", which is not exact for it");
  }
  if (kind == METER_STEPS_ON_P) {
    meter.label = arena_printf(arena, "steps on %s", text_grouped(arena, trace->run.processors));
    meter.note = "a model";
  }
  if (kind == METER_THREADS && step && step->launch >= 0) {
    const Launch *launch = &trace->launches.items[step->launch];
    meter.value = step->active_threads.count;
    meter.total = (int64_t)launch->blocks * launch->threads;
    if (launch->kind != LAUNCH_KERNEL) meter.total = 0, meter.reading = "–";
    if (launch->blocks < dim3_count(launch->grid)) meter.note = "drawn";
  } else if (trace->program && !trace->program->is_drawn_whole) {
    // The steps hold only a part of the count.
    meter.value = meter.total;
    meter.reading = text_grouped(arena, meter.total);
    if (!*meter.note) meter.note = "whole run", meter.has_formula = false;
  }
  return meter;
}

Meters meters_among(Arena *arena, const Analysis *const *runs, int run_count, int side,
                    int step_index) {
  const Analysis *analysis = runs[side];
  int count = analysis->steps.count;
  const Step *step = count ? &analysis->steps.items[int_clamp(step_index, 0, count - 1)] : NULL;
  // The bars of step 0 take the colour of what is to come.
  Meters meters = {
      .phase =
          count ? analysis->steps.items[int_min(int_max(step_index, 1), count - 1)].phase : ""};
  // Where room is short, those that tell the runs apart should be the ones that stay.
  for (int later = 0; later < 2; later++)
    for (MeterKind kind = 0; kind < METER_KIND_COUNT; kind++) {
      int64_t other = 0;
      bool has_rival = run_count > 1, is_tie = has_rival && kind > METER_STEPS_ON_P,
           is_wanted = false;
      for (int i = 0; i < run_count; i++) {
        int64_t total = reading(&runs[i]->counters, kind);
        if (i != side && total > other) other = total;
        is_tie &= total == reading(&analysis->counters, kind);
        is_wanted |= is_telling(runs[i], kind);
      }
      if (is_tie != later || !is_wanted || (has_rival && kind == METER_THREADS)) continue;
      Meter meter = meter_of(arena, analysis, step, kind);
      meter.scale = other > meter.total ? other : meter.total;
      meters.items[meters.count++] = meter;
    }
  return meters;
}

float meters_height(const Meters *meters, int columns) {
  return fmaxf(0,
               (float)int_divide_up(meters->count, columns) * (METER_HEIGHT + ROW_GAP) - ROW_GAP);
}

Rect meters_rect(Rect area, int columns, int index) {
  float pitch = (area.width + COLUMN_GAP) / (float)columns;
  int row = index / columns;
  return (Rect){area.x + (float)(index % columns) * pitch,
                area.y + (float)row * (METER_HEIGHT + ROW_GAP), pitch - COLUMN_GAP, METER_HEIGHT};
}

// A formula is whole or absent, and follows its label so that it is not taken for the next one's.
static void draw_heading(Scene *scene, const Theme *theme, Rect area, const Meter *meter) {
  TextStyle label = text_style(FONT_MEDIUM, LABEL_SIZE, theme->text_muted, ALIGN_LEFT);
  TextStyle note = text_style(FONT_ITALIC, LABEL_SIZE, theme->text_muted, ALIGN_LEFT);
  float label_width = scene->measure(meter->label, label.font, label.size);
  float note_width =
      *meter->note ? scene->measure(meter->note, note.font, note.size) + NOTE_GAP : 0;
  float share = fminf(1, area.width / (label_width + note_width));
  bool has_note = share >= 0.74F;
  if (!has_note) share = fminf(1, area.width / label_width);
  label.size *= share;
  note.size *= share;
  scene_text(scene, (Point){area.x, area.y + 11}, meter->label, label);
  if (has_note)
    scene_text(scene, (Point){area.x + share * (label_width + NOTE_GAP), area.y + 11}, meter->note,
               note);
}

static void draw_meter(Scene *scene, const Theme *theme, const Shades *shades, Rect area,
                       const Meter *meter) {
  draw_heading(scene, theme, area, meter);
  const char *total = text_grouped(scene->arena, meter->total);
  const char *of_total = arena_printf(scene->arena, "of %s", total);
  float widest = scene->measure(total, FONT_BOLD, 1.1F * VALUE_SIZE) + 8 +
                 scene->measure(of_total, FONT_MEDIUM, TOTAL_SIZE);
  if (meter->reading) widest = scene->measure(meter->reading, FONT_BOLD, VALUE_SIZE);
  float share = fminf(1, area.width / widest);
  Point at = {area.x, area.y + 45};
  at.x += 8 * share +
          scene_text(scene, at,
                     meter->reading ? meter->reading : text_grouped(scene->arena, meter->value),
                     text_style(FONT_BOLD, VALUE_SIZE * share, theme->text, ALIGN_LEFT));
  if (!meter->reading)
    scene_text(scene, at, of_total,
               text_style(FONT_MEDIUM, TOTAL_SIZE * share, theme->text_muted, ALIGN_LEFT));
  meters_draw_bar(scene, theme, shades,
                  (Rect){area.x, rect_bottom(area) - BAR_HEIGHT, area.width, BAR_HEIGHT}, meter);
}

void meters_draw_bar(Scene *scene, const Theme *theme, const Shades *shades, Rect area,
                     const Meter *meter) {
  Rect bar = area;
  if (meter->scale == 0) scene_rect(scene, bar, bar.height / 2, theme->panel, NO_STROKE);
  const int64_t lengths[] = {meter->total, meter->value};
  const Color colors[] = {color_mix(shades->tint, shades->line, 0.15F), shades->strong};
  for (int i = 0; i < 2 && lengths[i] > 0; i++) {
    bar.width = fmaxf(bar.height, area.width * (float)lengths[i] / (float)meter->scale);
    scene_rect(scene, bar, bar.height / 2, colors[i], NO_STROKE);
  }
}

void meters_draw(Scene *scene, const Theme *theme, Rect area, const Meters *meters, int columns) {
  for (int i = 0; i < meters->count; i++)
    draw_meter(scene, theme, theme_phase(theme, meters->phase), meters_rect(area, columns, i),
               &meters->items[i]);
}
