// Draws a slide's frames in the page's units, and scales the finished scene to its size.
#include "figure/slide/slide.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/integers.h"
#include "base/text.h"
#include "figure/overlay.h"
#include "figure/panel/code_panel.h"
#include "figure/panel/key.h"
#include "figure/panel/note.h"
#include "figure/paragraph.h"
#include "figure/run_words.h"
#include "figure/slide/slide_layout.h"
#include "options/steps.h"

enum { MOST_DESCRIBED_VALUES = 64 };

int slide_frame_count(const Slide *slide) {
  if (slide->comparison) return slide->comparison->frames.count;
  return int_max(slide->sides[0].analysis->steps.count, 1);
}

const char *slide_caption(Arena *arena, const Slide *slide, int frame) {
  const char *own = steps_caption(slide->options.figure.captions, frame);
  if (own) return own;
  if (slide->comparison) return comparison_caption(arena, slide->comparison, frame);
  const Analysis *analysis = slide->sides[0].analysis;
  if (!analysis->steps.count) return "This run was only counted, so it has no steps to show.";
  return figure_caption(arena, analysis, &slide->options.figure,
                        int_clamp(frame, 0, analysis->steps.count - 1));
}

const bool *slide_passing_frames(Arena *arena, const Slide *slide) {
  if (slide->comparison) return NULL;
  return figure_passing_steps(arena, slide->sides[0].analysis, &slide->options.figure);
}

void slide_draw_heading(Scene *scene, const Theme *theme, Rect area, const char *title,
                        const char *subtitle, float size) {
  size =
      fminf(size, fmaxf(0.7F * size, area.width / fmaxf(scene->measure(title, FONT_BOLD, 1), 1)));
  Point at = {area.x, text_baseline(rect_center(area).y, size)};
  title = paragraph_shorten(scene->arena, scene->measure, title, FONT_BOLD, size, area.width);
  at.x += 0.55F * size +
          scene_text(scene, at, title, text_style(FONT_BOLD, size, theme->text, ALIGN_LEFT));
  size *= 0.66F;
  subtitle = paragraph_shorten(scene->arena, scene->measure, subtitle, FONT_MEDIUM, size,
                               rect_right(area) - at.x);
  scene_text(scene, at, subtitle, text_style(FONT_MEDIUM, size, theme->text_muted, ALIGN_LEFT));
}

static FigureOptions figure_at(const Slide *slide, int side, int frame, bool moving) {
  assert(side < slide->side_count && frame >= 0 && frame < slide_frame_count(slide));
  FigureOptions figure = slide->options.figure;
  const ComparisonFrame *both = slide->comparison ? &slide->comparison->frames.items[frame] : NULL;
  figure.step = both ? both->steps[side] : frame;
  figure.moving = moving && (both ? both->advanced[side] : frame > 0);
  figure.no_scroll_bars = true;
  figure.pan = slide->sides[side].pans[figure.step];
  if (side > 0) {
    figure.mark_count = 0;
    figure.hovered = figure.selected = figure.focused = (Spot){0};
  }
  return figure;
}

// The window's parts have one size, so a slide draws them in a smaller area and enlarges them.
static Rect before_enlarging(const Slide *slide, Rect area) {
  return (Rect){0, 0, area.width / slide->part_scale, area.height / slide->part_scale};
}

static void enlarge(Scene *scene, const Slide *slide, int first_shape, Rect area) {
  scene_transform(scene, first_shape, slide->part_scale, (Point){area.x, area.y});
}

// A slide has no controls to show the operator, and a worksheet no steps.
static const char *side_subtitle(Arena *arena, const Slide *slide, int side, int frame) {
  const char *task = run_words_task(arena, slide->sides[side].analysis->trace);
  if (slide->options.figure.blank_computed) return task;
  return run_words_join(arena, task, comparison_progress(arena, slide->comparison, frame, side));
}

static void draw_side(Scene *scene, const Slide *slide, int index, int frame, bool moving) {
  const SlideSide *side = &slide->sides[index];
  const Theme *theme = slide->options.theme;
  FigureOptions figure = figure_at(slide, index, frame, moving);
  figure_draw_still(scene, theme, side->figure, &figure);
  if (slide->comparison)
    slide_draw_heading(scene, theme, side->heading, side->analysis->trace->run.title,
                       side_subtitle(scene->arena, slide, index, frame),
                       SLIDE_HEADING_SIZE * slide->part_scale);
  if (side->note.width > 0)
    note_draw(scene, theme,
              &(Note){side->analysis, &figure, side->note, slide->note_size * slide->part_scale});
  int first_shape = scene->shapes.count;
  if (side->key.width > 0)
    key_draw(scene, theme, before_enlarging(slide, side->key), side->figure, &figure);
  enlarge(scene, slide, first_shape, side->key);
  if (side->meters.width == 0) return;
  Meters meters =
      meters_among(scene->arena, slide->comparison ? slide->comparison->sides : &side->analysis,
                   slide->side_count, index, figure.step);
  overlay_add_meters(scene->arena, figure.overlay, side->analysis, figure.step, &meters);
  meters.count = side->meter_count;
  first_shape = scene->shapes.count;
  meters_draw(scene, theme, before_enlarging(slide, side->meters), &meters, side->meter_columns);
  enlarge(scene, slide, first_shape, side->meters);
}

const char *slide_title(Arena *arena, const Slide *slide) {
  if (slide->options.title) return slide->options.title;
  return slide->comparison ? comparison_title(arena, slide->comparison)
                           : slide->sides[0].analysis->trace->run.title;
}

static const char *subtitle_of(Arena *arena, const Slide *slide) {
  const Trace *trace = slide->sides[0].analysis->trace;
  if (slide->options.title) return "";
  return run_words_join(arena, run_words_task(arena, trace), run_words_size(arena, trace));
}

static const char *position_of(Arena *arena, const Slide *slide, int frame) {
  if (slide->comparison) return comparison_position(arena, slide->comparison, frame);
  return arena_printf(arena, "step %s of %s", text_grouped(arena, frame),
                      text_grouped(arena, slide_frame_count(slide) - 1));
}

static void draw_footer(Scene *scene, const Slide *slide, int frame) {
  Arena *arena = scene->arena;
  TextStyle style = text_style(FONT_MEDIUM, SLIDE_FOOTER_SIZE * slide->part_scale,
                               slide->options.theme->text_muted, ALIGN_RIGHT);
  Point at = {rect_right(slide->footer), text_baseline(rect_center(slide->footer).y, style.size)};
  const char *position =
      slide->options.figure.blank_computed ? "" : position_of(arena, slide, frame);
  float room = slide->footer.width - style.size - scene_text(scene, at, position, style);
  const char *device = trace_device_label(arena, slide->sides[0].analysis->trace);
  const char *other =
      trace_device_label(arena, slide->sides[slide->side_count - 1].analysis->trace);
  if (!text_equal(device, other)) device = arena_printf(arena, "%s; %s", device, other);
  const Trace *trace = slide->sides[0].analysis->trace;
  if (trace->run.schedule && !slide->comparison)
    device = arena_printf(arena, "%s, on %s", device, trace_schedule_label(arena, trace));
  style.align = ALIGN_LEFT;
  scene_text(scene, (Point){slide->footer.x, at.y},
             paragraph_shorten(arena, scene->measure, device, style.font, style.size, room), style);
}

static void describe_step(Text *text, const Analysis *analysis, int index) {
  const Step *step = &analysis->steps.items[index];
  for (int r = step->first_row; r < step->first_row + step->row_count; r++) {
    int buffer_index = analysis->rows.items[r].buffer;
    const Buffer *buffer = &analysis->trace->buffers.items[buffer_index];
    int end = buffer->length;
    while (end > 1 && analysis_write_at(analysis, (Cell){buffer_index, end - 1}, index) < 0) end--;
    text_printf(text, " %s:", buffer->name);
    for (int i = 0; i < end && i < MOST_DESCRIBED_VALUES; i++) {
      Value value = analysis_value_at(analysis, (Cell){buffer_index, i}, index);
      text_printf(text, " %s", value.type == VALUE_NONE ? "empty" : value_text(value).text);
    }
    if (end > MOST_DESCRIBED_VALUES) text_printf(text, " and %d more", end - MOST_DESCRIBED_VALUES);
    text_append(text, ".");
  }
}

static const char *description_of(Arena *arena, const Slide *slide, int frame) {
  if (slide->options.figure.blank_computed) return "The computed cells are blank, to be filled in.";
  Text text = {.arena = arena};
  text_append(&text, slide_caption(arena, slide, frame));
  for (int i = 0; i < slide->side_count; i++) {
    const Analysis *analysis = slide->sides[i].analysis;
    if (slide->comparison) text_printf(&text, " %s:", analysis->trace->run.title);
    if (analysis->steps.count)
      describe_step(&text, analysis, figure_at(slide, i, frame, false).step);
  }
  return text_string(&text);
}

static void draw_still(Scene *scene, const Slide *slide, int frame, bool moving) {
  const Theme *theme = slide->options.theme;
  Arena *arena = scene->arena;
  const char *title = slide_title(arena, slide);
  scene->title = arena_printf(arena, "%s, %s", title, position_of(arena, slide, frame));
  scene->description = description_of(arena, slide, frame);
  if (slide->title.width > 0)
    slide_draw_heading(scene, theme, slide->title, title, subtitle_of(arena, slide),
                       SLIDE_TITLE_SIZE * slide->part_scale);
  Rect divider = slide->divider;
  if (divider.width + divider.height > 0)
    scene_line(scene, (Point){divider.x, divider.y},
               (Point){rect_right(divider), rect_bottom(divider)}, stroke_solid(theme->border, 1));
  for (int side = 0; side < slide->side_count; side++) draw_side(scene, slide, side, frame, moving);
  if (slide->code.width > 0)
    code_panel_draw(scene, theme,
                    &(CodePanel){.analysis = slide->sides[0].analysis,
                                 .area = slide->code,
                                 .step = frame,
                                 .finding = slide->options.figure.finding,
                                 .hides_annotations = slide->options.figure.hides_annotations,
                                 .text_size = SLIDE_CODE_SIZE * slide->part_scale});
  if (slide->caption.width > 0)
    paragraph_draw_caption(scene, theme, slide->caption, slide_caption(arena, slide, frame),
                           SLIDE_CAPTION_SIZE * slide->part_scale);
  draw_footer(scene, slide, frame);
}

static void draw_moving(Scene *scene, const Slide *slide, int frame, float fraction) {
  for (int side = 0; side < slide->side_count; side++) {
    FigureOptions figure = figure_at(slide, side, frame, true);
    figure.fraction = fraction;
    figure_draw_moving(scene, slide->options.theme, slide->sides[side].figure, &figure);
  }
}

Scene *slide_scene(Arena *arena, const Slide *slide, int frame, float fraction) {
  Scene *scene = scene_new(arena, slide->measure, slide->options.width, slide->options.height,
                           slide->options.theme->background);
  frame = int_clamp(frame, 0, slide_frame_count(slide) - 1);
  draw_still(scene, slide, frame, fraction < 1);
  if (fraction < 1) draw_moving(scene, slide, frame, fraction);
  scene_transform(scene, 0, slide->scale, (Point){0, 0});
  return scene;
}
