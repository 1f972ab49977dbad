// Draws a slide's frames in the page's units, and scales the finished scene to its size.
#include "figure/slide/slide.h"

#include <assert.h>

#include "base/integers.h"
#include "base/text.h"
#include "figure/panel/key.h"
#include "figure/panel/note.h"
#include "figure/paragraph.h"
#include "figure/slide/slide_layout.h"

const bool *slide_passing_frames(Arena *arena, const Slide *slide) {
  if (slide->comparison) return NULL;
  return figure_passing_steps(arena, slide->runs[0], &slide->options.figure);
}

static FigureOptions figure_at(const Slide *slide, int side, int frame, bool moving) {
  assert(side < slide->side_count && frame >= 0 && frame < slide_frame_count(slide));
  FigureOptions figure = slide->options.figure;
  const ComparisonFrame *both = slide->comparison ? &slide->comparison->frames.items[frame] : NULL;
  figure.step = both ? both->steps[side] : frame;
  figure.moving = moving && (both ? both->advanced[side] : frame > 0);
  figure.no_scroll_bars = true;
  figure.pan = slide->sides[side].pans[figure.step];
  if (slide->columns)
    figure.pan.x = figure_pan_to_column(slide->sides[side].figure, slide->first_column);
  if (side > 0) {
    figure.mark_count = 0;
    figure.hovered = figure.selected = figure.focused = (Spot){0};
  }
  return figure;
}

static void draw_side(Scene *scene, const Slide *slide, int index, int frame,
                      const FigureOptions *figure) {
  const SlideSide *side = &slide->sides[index];
  const Theme *theme = slide->options.theme;
  Stroke rule = stroke_solid(theme->border, 1);
  Rect around = rect_inset(side->area, -SLIDE_GUTTER / 2, 0);
  if (index % slide->plan.columns > 0)
    scene_line(scene, (Point){around.x, around.y}, (Point){around.x, rect_bottom(around)}, rule);
  if (index >= slide->plan.columns)
    scene_line(scene, (Point){side->area.x, around.y - 4},
               (Point){rect_right(side->area), around.y - 4}, rule);
  figure_draw_still(scene, theme, side->figure, figure);
  if (slide->comparison)
    slide_draw_heading(scene, theme, side->heading, slide->runs[index]->trace->run.title,
                       slide_side_subtitle(scene->arena, slide, index, frame),
                       SLIDE_HEADING_SIZE * slide->title_scale);
  if (side->note.width > 0)
    note_draw(
        scene, theme,
        &(Note){slide->runs[index], figure, side->note, SLIDE_NOTE_SHARE * slide->label_size});
  if (side->meters.width > 0)
    slide_meters_draw(scene, theme, &slide->meters, side->meters, index, figure->step);
}

// The window's key has one size, so it is drawn in a smaller area and enlarged.
static void draw_key(Scene *scene, const Slide *slide, const FigureOptions *options) {
  const Figure *figures[MAX_SIDES];
  for (int side = 0; side < slide->side_count; side++) figures[side] = slide->sides[side].figure;
  float scale = slide->label_size / KEY_TEXT_SIZE;
  int first_shape = scene->shapes.count;
  key_draw_shared(scene, slide->options.theme,
                  (Rect){0, 0, slide->key.width / scale, slide->key.height / scale}, figures,
                  options, slide->side_count);
  scene_transform(scene, first_shape, scale, (Point){slide->key.x, slide->key.y});
}

static void draw_footer(Scene *scene, const Slide *slide, int frame) {
  Arena *arena = scene->arena;
  TextStyle style =
      text_style(FONT_MEDIUM, slide->label_size, slide->options.theme->text_muted, ALIGN_RIGHT);
  Point at = {rect_right(slide->footer), text_baseline(rect_center(slide->footer).y, style.size)};
  const char *position =
      slide->options.figure.blank_computed ? "" : slide_position(arena, slide, frame);
  float room = slide->footer.width - style.size - scene_text(scene, at, position, style);
  style.align = ALIGN_LEFT;
  scene_text(scene, (Point){slide->footer.x, at.y},
             paragraph_shorten(arena, scene->measure, slide_devices(arena, slide), style.font,
                               style.size, room),
             style);
}

static void draw_code(Scene *scene, const Slide *slide, int frame) {
  CodePanel panel = slide_code_panel(slide, frame);
  Rect figure = slide->sides[0].area;
  Stroke rule = stroke_solid(slide->options.theme->border, 1);
  if (slide->plan.code == CODE_UNDER)
    scene_line(scene, (Point){figure.x, panel.area.y - 8},
               (Point){rect_right(figure), panel.area.y - 8}, rule);
  else
    scene_line(scene, (Point){panel.area.x - 1, figure.y},
               (Point){panel.area.x - 1, rect_bottom(figure)}, rule);
  code_panel_draw(scene, slide->options.theme, &panel);
}

static void draw_still(Scene *scene, const Slide *slide, int frame, bool moving) {
  const Theme *theme = slide->options.theme;
  Arena *arena = scene->arena;
  const char *title = slide_title(arena, slide);
  scene->title = arena_printf(arena, "%s, %s", title, slide_position(arena, slide, frame));
  scene->description = slide_description(arena, slide, frame);
  if (slide->title.width > 0)
    slide_draw_heading(scene, theme, slide->title, title, slide_subtitle(arena, slide),
                       SLIDE_TITLE_SIZE * slide->title_scale);
  FigureOptions figures[MAX_SIDES];
  for (int side = 0; side < slide->side_count; side++) {
    figures[side] = figure_at(slide, side, frame, moving);
    draw_side(scene, slide, side, frame, &figures[side]);
  }
  if (slide->key.width > 0) draw_key(scene, slide, figures);
  if (slide->code.width > 0) draw_code(scene, slide, frame);
  if (slide->caption.width > 0)
    paragraph_draw_down_to(
        scene, slide->caption,
        paragraph_with_minus_signs(arena, slide_caption(arena, slide, frame)),
        text_style(FONT_MEDIUM, SLIDE_CAPTION_SIZE * slide->title_scale, theme->text, ALIGN_CENTER),
        slide->options.figure.least_label);
  draw_footer(scene, slide, frame);
}

static void draw_moving(Scene *scene, const Slide *slide, int frame, float fraction) {
  for (int side = 0; side < slide->side_count; side++) {
    FigureOptions figure = figure_at(slide, side, frame, true);
    figure.fraction = fraction;
    figure_draw_moving(scene, slide->options.theme, slide->sides[side].figure, &figure);
  }
}

Scene *slide_piece_scene(Arena *arena, const Slide *slide, int frame, int piece, float fraction) {
  Scene *scene = scene_new(arena, slide->measure, slide->options.width, slide->options.height,
                           slide->options.theme->background);
  frame = int_clamp(frame, 0, slide_frame_count(slide) - 1);
  Slide shown = *slide;
  if (slide->columns) shown.first_column = slide_first_column(slide, frame, piece);
  draw_still(scene, &shown, frame, fraction < 1);
  if (fraction < 1) draw_moving(scene, &shown, frame, fraction);
  scene_transform(scene, 0, slide->scale, (Point){0, 0});
  return scene;
}

Scene *slide_scene(Arena *arena, const Slide *slide, int frame, float fraction) {
  return slide_piece_scene(arena, slide, frame, 0, fraction);
}
