// Draws a frame from back to front, and what is laid over the cells: marks and cursors.
#include "figure/diagram/diagram.h"

#include <math.h>

#include "base/integers.h"
#include "figure/diagram/costs.h"
#include "figure/diagram/faults.h"
#include "figure/diagram/fitting.h"
#include "figure/diagram/fold_strips.h"
#include "figure/diagram/navigation.h"

// At a line scale of 1.
static const float VERDICT_RADIUS = 6.5F, MARK_RING = 2.4F, HOVER_RING = 1.5F, FOCUS_RING = 2.2F;
static const float VERDICT_RISE = 0.2F;  // Of its radius.
// In sizes of a label.
static const float EMPTY_TEXT = 1.2F;

static void draw_verdict(const Drawing *drawing, Position position, bool right) {
  if (!drawing_shows(drawing, position)) return;
  const Shades *shades = &drawing->theme->roles[right ? COLOR_RIGHT : COLOR_FAULT];
  drawing_ring(drawing, position, stroke_solid(shades->strong, 2));
  Rect cell = viewport_cell(&drawing->view, position);
  float radius = VERDICT_RADIUS * drawing->diagram->line_scale;
  sign_draw_verdict(drawing->scene, drawing->theme,
                    (Point){rect_right(cell), cell.y - VERDICT_RISE * radius}, radius, right);
}

static void draw_mark(const Drawing *drawing, Position position, MarkKind kind) {
  if (kind == MARK_RIGHT || kind == MARK_WRONG) draw_verdict(drawing, position, kind == MARK_RIGHT);
  if (kind == MARK_LIT || (kind == MARK_ASKED && drawing->diagram->text_size == 0))
    drawing_ring(drawing, position,
                 stroke_solid(drawing->theme->roles[COLOR_HIGHLIGHT].strong, MARK_RING));
}

static void draw_marks(const Drawing *drawing) {
  for (int i = 0; i < drawing->marks.count; i++) {
    const PlacedMark *mark = &drawing->marks.items[i];
    const Strip *strip = drawing_strip(drawing, mark->position.strip);
    if (!mark->whole_step) draw_mark(drawing, mark->position, mark->kind);
    for (int w = 0; mark->whole_step && w < strip->write_count; w++)
      draw_mark(drawing, drawing->graph->homes[strip->first_write + w], mark->kind);
  }
}

static void draw_cursors(const Drawing *drawing) {
  const Theme *theme = drawing->theme;
  const FigureOptions *options = drawing->options;
  drawing_ring(drawing, viewport_locate(&drawing->view, options->hovered),
               stroke_solid(theme->text_muted, HOVER_RING));
  drawing_ring(drawing, viewport_locate(&drawing->view, options->selected),
               stroke_solid(theme->text, 2));
  drawing_ring(drawing, viewport_locate(&drawing->view, options->focused),
               stroke_solid(theme->roles[COLOR_ACCENT].strong, FOCUS_RING));
}

static bool begin_clip(const Drawing *drawing) {
  const Diagram *diagram = drawing->diagram;
  if (layout_pan_limit(diagram).x == 0) return false;
  scene_clip(drawing->scene, (Rect){diagram->grid.x - 3, diagram->area.y, diagram->grid.width + 6,
                                    diagram->area.height});
  return true;
}

static void draw_still(Scene *scene, const Theme *theme, const void *layout,
                       const FigureOptions *options) {
  const Diagram *diagram = layout;
  if (!diagram->graph->strips.count) {
    if (diagram->analysis->trace->program)
      scene_text(scene, rect_center(diagram->area),
                 diagram->analysis->counters.launches
                     ? "No kernel reached an array, so there are no cells to draw."
                     : "No kernel ran, so there are no cells to draw.",
                 text_style(FONT_MEDIUM, EMPTY_TEXT * diagram->label_size, theme->text_muted,
                            ALIGN_CENTER));
    return;
  }
  Drawing drawing = drawing_begin(scene, theme, diagram, options);
  const Viewport *view = &drawing.view;
  margins_draw_band(&drawing);
  margins_draw_labels(&drawing);
  header_draw_names(&drawing);
  (diagram->options.overlay ? costs_draw : threads_draw)(&drawing);
  bool clipped = begin_clip(&drawing);
  header_draw(&drawing);
  frames_draw(&drawing);
  margins_draw_boundaries(&drawing);
  for (int s = viewport_next(view, -1); s < view->end; s = viewport_next(view, s))
    if (diagram->text_size > 0)
      cells_draw(&drawing, s);
    else
      heat_draw(&drawing, s, false);
  for (int s = viewport_next(view, -1); s < view->end; s = viewport_next(view, s))
    wires_draw(&drawing, s);
  for (int s = viewport_next(view, -1); s < view->end; s = viewport_next(view, s))
    margins_draw_skips(&drawing, s);
  Rect tags[2];
  faults_draw(&drawing, tags);
  frames_draw_labels(&drawing, tags);
  draw_cursors(&drawing);
  draw_marks(&drawing);
  if (diagram->text_size == 0 && !options->moving) heat_draw_callouts(&drawing);
  if (clipped) scene_unclip(scene);
}

// The strips of a step take their turns, so that a value arrives before it is used.
static void draw_moving(Scene *scene, const Theme *theme, const void *layout,
                        const FigureOptions *options) {
  const Diagram *diagram = layout;
  if (!diagram->graph->strips.count) return;
  Drawing drawing = drawing_begin(scene, theme, diagram, options);
  const int *first_strip = &diagram->graph->first_strip[drawing.view.step];
  int turns = 0;
  for (int s = first_strip[0]; s < first_strip[1]; s++)
    turns += drawing_strip(&drawing, s)->wire_count > 0;
  float progress = options->fraction * (float)(turns ? turns : 1);
  bool clipped = begin_clip(&drawing);
  for (int s = first_strip[0]; s < first_strip[1] && progress > 0; s++) {
    bool has_wires = drawing_strip(&drawing, s)->wire_count > 0;
    if (viewport_shows(&drawing.view, s) && drawing_is_arriving(&drawing, s)) {
      if (progress < (has_wires ? 1 : 0.5F))
        wires_draw_travelling(&drawing, s, progress);
      else if (diagram->text_size > 0)
        cells_draw_arrived(&drawing, s);
      else
        heat_draw(&drawing, s, true);
    }
    if (has_wires) progress--;
  }
  if (clipped) scene_unclip(scene);
}

static Signs signs_used(const void *layout, const FigureOptions *options) {
  const Diagram *diagram = layout;
  const Graph *graph = diagram->graph;
  unsigned signs =
      signs_of_analysis(diagram->analysis) & ~((1U << SIGN_PADDING) - 1) & ~(1U << SIGN_FOLD);
  if (binary_widest_text(diagram) > 0) signs |= 1U << SIGN_BIT;
  for (int i = 0; i < graph->wires.count; i++)
    signs |= 1U << (SIGN_OPERAND + graph->wires.items[i].kind);
  for (int s = graph->first_strip[0]; s < graph->strips.count; s++) {
    signs |= 1U << (SIGN_GLOBAL + graph_space(graph, &graph->strips.items[s]));
    if (graph->strips.items[s].fold) signs |= 1U << SIGN_FOLD;
    if (graph->strips.items[s].is_dense) signs |= 1U << SIGN_BUS;
    if (cells_index_size(diagram, s) > 0) signs |= 1U << SIGN_INDEX;
  }
  signs = (signs & ~(1U << SIGN_SKIP)) | (graph->skips.count ? 1U << SIGN_SKIP : 0);
  if (!graph->strips.count) return (Signs){diagram->analysis, 0, wires_are_bundled(diagram)};
  unsigned shapes = 1U << SIGN_GLOBAL | 1U << SIGN_SHARED | 1U << SIGN_REGISTER | 1U << SIGN_HOST;
  if (graph->view == VIEW_TREE) signs &= ~(shapes | 1U << SIGN_BARRIER | 1U << SIGN_LAUNCH);
  if (diagram->threads_height == 0 || options->blank_computed) signs &= ~(1U << SIGN_IDLE);
  if (diagram->options.overlay && diagram->options.overlay != OVERLAY_DIVERGENCE)
    signs &= ~(1U << SIGN_IDLE);
  if (diagram->options.is_spare) signs &= ~(1U << SIGN_BARRIER);
  if (diagram->options.labels != LABELS_VALUES) signs &= ~(1U << SIGN_INFINITY);
  if (diagram->text_size == 0)
    signs = (signs & ~(shapes | 1U << SIGN_PADDING | 1U << SIGN_INFINITY | 1U << SIGN_GARBAGE)) |
            1U << SIGN_HEAT;
  if (diagram->options.overlay) signs &= ~(1U << SIGN_HEAT);
  if (wires_are_bundled(diagram)) signs &= ~(1U << SIGN_COPY | 1U << SIGN_ADDRESS);
  if (options->critical_path || options->selected.found) signs |= 1U << SIGN_LIT;
  return (Signs){diagram->analysis, signs, wires_are_bundled(diagram)};
}

static float text_size(const void *layout) {
  return ((const Diagram *)layout)->text_size;
}

static const void *at_step(Arena *arena, const void *layout, int step) {
  return fold_strips_at_step(arena, layout, step);
}

static Point pan_limit(const void *layout) {
  return layout_pan_limit(layout);
}

// Trees and overlays are about the pattern of a whole run, and an excerpt has been cut already.
static int columns(const void *layout) {
  const Diagram *diagram = layout;
  const Graph *graph = diagram->graph;
  bool stays_whole = graph->view == VIEW_TREE || diagram->options.overlay || diagram->excerpt;
  return stays_whole || graph->skips.count ? 0 : graph->columns;
}

static float pan_to_column(const void *layout, int column) {
  const Diagram *diagram = layout;
  return fminf(diagram->pitch * diagram->column_starts[int_min(column, diagram->graph->columns)],
               layout_pan_limit(diagram).x);
}

const FigureKind DIAGRAM = {.lay_out = fitting_lay_out,
                            .draw_still = draw_still,
                            .draw_moving = draw_moving,
                            .text_size = text_size,
                            .least_width = sizing_least_width,
                            .columns = columns,
                            .pan_to_column = pan_to_column,
                            .signs = signs_used,
                            .align = fitting_align,
                            .at_step = at_step,
                            .fold_at = fold_marks_at,
                            .spot_at = navigation_spot_at,
                            .spot_rect = navigation_spot_rect,
                            .neighbor = navigation_neighbor,
                            .pan_limit = pan_limit,
                            .pan_to_step = navigation_pan_to_step,
                            .pan_to_spot = navigation_pan_to_spot,
                            .zoom = navigation_zoom};
