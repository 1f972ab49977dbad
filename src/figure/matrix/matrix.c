#include "figure/matrix/matrix.h"

#include "figure/matrix/painting.h"
#include "figure/matrix/pointing.h"

static const float LANDING = 0.86F;  // The share of a step's time that values take to arrive.
static const float HOVER_RING = 1.5F, SELECTED_RING = 2.2F, FOCUS_RING = 2.4F;

static bool suits(const Analysis *analysis, const FigureOptions *options) {
  if (options->drawn_as == DRAWN_AS_DIAGRAM || !analysis->trace->launches.count) return false;
  if (options->drawn_as == DRAWN_AS_MATRIX) return matrix_model_fits(analysis, false);
  // The other views are the diagram's.
  return options->view == VIEW_ROWS &&
         (analysis->is_2d || (*options->widths && analysis->trace->program)) &&
         matrix_model_fits(analysis, true);
}

static void *lay_out(Arena *arena, const void *data, MeasureText measure, Rect area,
                     const FigureOptions *options) {
  return matrix_lay_out(arena, data, measure, area, options);
}

static MatrixPainting begin_painting(Scene *scene, const Theme *theme, const MatrixLayout *layout,
                                     const FigureOptions *options) {
  MatrixView *view = matrix_view_new(scene->arena, layout, options);
  if (layout->pan_limit.x > 0 || layout->pan_limit.y > 0) scene_clip(scene, layout->field);
  return (MatrixPainting){scene, theme, view, matrix_light(scene->arena, view)};
}

static void end_painting(Scene *scene, const MatrixLayout *layout) {
  if (layout->pan_limit.x > 0 || layout->pan_limit.y > 0) scene_unclip(scene);
}

static void draw_cursor(const MatrixPainting *painting, Spot spot, Color color, float width) {
  GridPlace place;
  const PanelView *panel = spot.found ? matrix_view_find(painting->view, spot.cell, &place) : NULL;
  if (panel) matrix_draw_ring(painting, matrix_place_rect(panel, place), color, width);
}

static void draw_panels(const MatrixPainting *painting, bool only_new) {
  const MatrixView *view = painting->view;
  const Theme *theme = painting->theme;
  for (const PanelView *panel = view->panels; panel < view->panels + view->model->panel_count;
       panel++) {
    matrix_draw_cells(painting, panel, only_new);
    matrix_draw_regions(painting, panel);
  }
  matrix_draw_faults(painting);
  draw_cursor(painting, view->options->hovered, theme->text_muted, HOVER_RING);
  draw_cursor(painting, view->options->selected, theme->text, SELECTED_RING);
  draw_cursor(painting, view->options->focused, theme->roles[COLOR_ACCENT].strong, FOCUS_RING);
}

static void draw_still(Scene *scene, const Theme *theme, const void *layout,
                       const FigureOptions *options) {
  MatrixPainting painting = begin_painting(scene, theme, layout, options);
  matrix_draw_words(&painting);
  matrix_draw_arrows(&painting);
  draw_panels(&painting, false);
  end_painting(scene, layout);
  matrix_draw_foot(&painting);
}

static void draw_moving(Scene *scene, const Theme *theme, const void *layout,
                        const FigureOptions *options) {
  if (options->fraction <= 0) return;
  FigureOptions landed = *options;
  landed.moving = false;
  MatrixPainting painting = begin_painting(scene, theme, layout, &landed);
  if (options->fraction < LANDING)
    matrix_draw_flights(&painting, options->fraction / LANDING);
  else
    draw_panels(&painting, true);
  end_painting(scene, layout);
}

// The smallest numbers; 0 if any panel has none.
static float text_size(const void *data) {
  const MatrixLayout *layout = data;
  float size = INFINITY;
  for (int i = 0; i < layout->model->panel_count; i++)
    size = fminf(size, layout->boxes[i].text_size);
  return size;
}

static Signs signs_used(const void *data, const FigureOptions *options) {
  const MatrixLayout *layout = data;
  const MatrixModel *model = layout->model;
  const Trace *trace = model->analysis->trace;
  bool shows_costs = matrix_shows_costs(layout), has_result = false;
  unsigned kept = 1U << SIGN_COLLISION | 1U << SIGN_MARKED | 1U << SIGN_GARBAGE;
  unsigned signs = signs_of_analysis(model->analysis) & kept;
  for (const MatrixPanel *panel = model->panels; panel < model->panels + model->panel_count;
       panel++) {
    signs |= 1U << (SIGN_GLOBAL + panel->buffer->space);
    if (panel->has_heat && !shows_costs && !options->blank_computed) signs |= 1U << SIGN_READS;
    if (panel->is_tile) signs |= 1U << SIGN_BLOCK;
    has_result |= panel->is_result;
  }
  for (int i = 0; i < trace->launches.count; i++) {
    if (model->seeds[i] && !shows_costs && !options->blank_computed) signs |= 1U << SIGN_THREAD;
    if (has_result && launch_has_several_blocks(&trace->launches.items[i]))
      signs |= 1U << SIGN_BLOCK;
  }
  if (model->has_registers) signs |= 1U << SIGN_REGISTER;
  if (shows_costs) signs |= 1U << SIGN_REQUEST;
  return (Signs){model->analysis, signs, false};
}

static float cell_size(const void *layout) {
  return ((const MatrixLayout *)layout)->pitch;
}

static Point pan_limit(const void *layout) {
  return ((const MatrixLayout *)layout)->pan_limit;
}

const FigureKind MATRIX = {.suits = suits,
                           .lay_out = lay_out,
                           .draw_still = draw_still,
                           .draw_moving = draw_moving,
                           .text_size = text_size,
                           .cell_size = cell_size,
                           .signs = signs_used,
                           .spot_at = matrix_spot_at,
                           .spot_rect = matrix_spot_rect,
                           .neighbor = matrix_neighbor,
                           .pan_limit = pan_limit,
                           .pan_to_step = matrix_pan_to_step,
                           .pan_to_spot = matrix_pan_to_spot,
                           .zoom = matrix_zoom};
