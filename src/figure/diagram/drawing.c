// Draws a frame from back to front, and what is laid over the cells: marks, findings and cursors.
#include "figure/diagram/drawing.h"

#include "analysis/lineage.h"
#include "figure/diagram/costs.h"
#include "figure/diagram/faults.h"

static const float RING_MARGIN = 2.4F;

const Shades *drawing_shades(const Drawing *drawing, int step) {
  if (drawing->diagram->overlay) return overlay_shades(drawing->theme, GRADE_NONE);
  if (step == 0) return &drawing->theme->roles[COLOR_INPUT];
  return theme_phase(drawing->theme, drawing->analysis->steps.items[step].phase);
}

const PlacedMark *drawing_concealing_mark(const Drawing *drawing, Position position, int write) {
  for (int i = 0; i < drawing->marks.count; i++) {
    const PlacedMark *mark = &drawing->marks.items[i];
    if (mark->kind != MARK_ASKED && mark->kind != MARK_HIDDEN) continue;
    if (mark->position.strip == position.strip && mark->position.column == position.column)
      return mark;
    Position home = write < 0 ? NOWHERE : drawing->graph->homes[write];
    if (mark->position.strip == home.strip &&
        (mark->whole_step || mark->position.column == home.column))
      return mark;
  }
  return NULL;
}

bool drawing_conceals(const Drawing *drawing, Position position, int write) {
  bool is_computed = write >= 0 && drawing->analysis->writes.items[write].step > 0;
  return (drawing->options->blank_computed && is_computed) ||
         drawing_concealing_mark(drawing, position, write);
}

bool drawing_is_arriving(const Drawing *drawing, int strip_index) {
  const Strip *strip = drawing_strip(drawing, strip_index);
  return drawing->options->moving && strip->state_step == drawing->view.step && strip->step > 0 &&
         strip->step == strip->state_step;
}

bool drawing_spans(const Drawing *drawing, Rect rect) {
  Rect grid = drawing->diagram->grid;
  return rect.x >= grid.x - 1 && rect_right(rect) <= rect_right(grid) + 1;
}

static void place_mark(Drawing *drawing, Mark mark) {
  const Graph *graph = drawing->graph;
  Arena *arena = drawing->scene->arena;
  if (mark.cell.index >= 0) {
    Position position = viewport_find(&drawing->view, mark.cell, mark.step);
    if (position.strip >= 0)
      ARRAY_PUSH(arena, drawing->marks, (PlacedMark){position, mark.kind, false});
    return;
  }
  if (mark.step < 0 || mark.step >= drawing->analysis->steps.count) return;
  for (int s = graph->first_strip[mark.step]; s < graph->first_strip[mark.step + 1]; s++) {
    const Strip *strip = drawing_strip(drawing, s);
    bool shows_it = strip->register_buffer == mark.cell.buffer;
    for (int i = 0; i < strip->layer_count; i++)
      shows_it |= strip->layers[i].buffer == mark.cell.buffer;
    if (shows_it && strip->kind == STRIP_WRITTEN)
      ARRAY_PUSH(arena, drawing->marks, (PlacedMark){{s, -1}, mark.kind, true});
  }
}

// A cell that is shown again further down is marked in both places.
static void place_conclusion(Drawing *drawing, Cell cell) {
  place_mark(drawing, (Mark){MARK_LIT, cell, drawing->view.step});
  int write = analysis_write_at(drawing->analysis, cell, drawing->view.step);
  if (write < 0) return;
  Position home = drawing->graph->homes[write];
  if (home.strip >= 0 &&
      home.strip != viewport_find(&drawing->view, cell, drawing->view.step).strip)
    ARRAY_PUSH(drawing->scene->arena, drawing->marks, (PlacedMark){home, MARK_LIT, false});
}

// A register that is drawn as the cell it was stored in lights that cell.
static const bool *lit_writes(const Drawing *drawing) {
  const FigureOptions *options = drawing->options;
  const Analysis *analysis = drawing->analysis;
  int selected = options->selected.found ? options->selected.write : -1;
  bool has_selection = selected >= 0 && selected < analysis->writes.count &&
                       analysis->writes.items[selected].step <= drawing->view.step;
  if (!has_selection && !options->critical_path) return NULL;
  bool *lit = has_selection ? lineage_of(drawing->scene->arena, analysis, selected)
                            : lineage_critical_path(drawing->scene->arena, analysis);
  for (int w = 0; w < analysis->writes.count; w++) lit[w] |= lit[drawing->graph->makers[w]];
  return lit;
}

static Drawing drawing_begin(Scene *scene, const Theme *theme, const Diagram *diagram,
                             const FigureOptions *options) {
  Drawing drawing = {.scene = scene,
                     .theme = theme,
                     .diagram = diagram,
                     .graph = diagram->graph,
                     .analysis = diagram->analysis,
                     .options = options,
                     .view = viewport_of(diagram, options)};
  drawing.lit = lit_writes(&drawing);
  for (int i = 0; i < options->mark_count; i++) place_mark(&drawing, options->marks[i]);
  const Trace *trace = diagram->analysis->trace;
  bool concludes = drawing.view.step == diagram->analysis->steps.count - 1 && !options->moving &&
                   !options->blank_computed;
  for (int i = 0; concludes && i < trace->marked.count; i++)
    place_conclusion(&drawing, trace->marked.items[i]);
  return drawing;
}

static bool begin_clip(const Drawing *drawing) {
  const Diagram *diagram = drawing->diagram;
  if (diagram_pan_limit(diagram).x == 0) return false;
  scene_clip(drawing->scene, (Rect){diagram->grid.x - 3, diagram->area.y, diagram->grid.width + 6,
                                    diagram->area.height});
  return true;
}

bool drawing_shows(const Drawing *drawing, Position position) {
  return position.strip >= 0 && viewport_shows(&drawing->view, position.strip);
}

Rect drawing_ring_box(const Drawing *drawing, Position position) {
  float margin = RING_MARGIN * drawing->diagram->line_scale;
  return rect_inset(viewport_cell(&drawing->view, position), -margin, -margin);
}

void drawing_ring(const Drawing *drawing, Position position, Stroke stroke) {
  if (!drawing_shows(drawing, position)) return;
  MemorySpace space = graph_space(drawing->graph, drawing_strip(drawing, position.strip));
  float scale = drawing->diagram->line_scale;
  float radius = cells_radius(space, viewport_cell(&drawing->view, position)) + RING_MARGIN * scale;
  stroke.width *= scale;
  scene_rect(drawing->scene, drawing_ring_box(drawing, position), radius, NO_COLOR, stroke);
}

// A tick or a cross on a cell's corner, so that the verdict does not rest on colour.
static void draw_verdict(const Drawing *drawing, Position position, bool right) {
  if (!drawing_shows(drawing, position)) return;
  const Shades *shades = &drawing->theme->roles[right ? COLOR_RIGHT : COLOR_FAULT];
  drawing_ring(drawing, position, stroke_solid(shades->strong, 2));
  Rect cell = viewport_cell(&drawing->view, position);
  float radius = 6.5F * drawing->diagram->line_scale, arm = 0.4F * radius;
  float x = rect_right(cell), y = cell.y - 0.2F * radius;
  scene_ellipse(drawing->scene, (Rect){x - radius, y - radius, 2 * radius, 2 * radius},
                shades->strong, stroke_solid(drawing->theme->background, 1));
  Stroke pen = stroke_solid(shades->on_strong, 0.26F * radius);
  if (right) {
    Point tick[] = {{x - arm, y}, {x - 0.25F * arm, y + 0.8F * arm}, {x + arm, y - 0.8F * arm}};
    scene_polyline(drawing->scene, tick, 3, pen);
  } else {
    scene_line(drawing->scene, (Point){x - arm, y - arm}, (Point){x + arm, y + arm}, pen);
    scene_line(drawing->scene, (Point){x - arm, y + arm}, (Point){x + arm, y - arm}, pen);
  }
}

static void draw_mark(const Drawing *drawing, Position position, MarkKind kind) {
  if (kind == MARK_RIGHT || kind == MARK_WRONG) draw_verdict(drawing, position, kind == MARK_RIGHT);
  if (kind == MARK_LIT || (kind == MARK_ASKED && drawing->diagram->text_size == 0))
    drawing_ring(drawing, position,
                 stroke_solid(drawing->theme->roles[COLOR_HIGHLIGHT].strong, 2.4F));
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
               stroke_solid(theme->text_muted, 1.5F));
  drawing_ring(drawing, viewport_locate(&drawing->view, options->selected),
               stroke_solid(theme->text, 2));
  drawing_ring(drawing, viewport_locate(&drawing->view, options->focused),
               stroke_solid(theme->roles[COLOR_ACCENT].strong, 2.2F));
}

void diagram_draw_still(Scene *scene, const Theme *theme, const Diagram *diagram,
                        const FigureOptions *options) {
  if (!diagram->graph->strips.count) {
    if (diagram->analysis->trace->program)
      scene_text(
          scene, rect_center(diagram->area), "No kernel wrote to an array.",
          text_style(FONT_MEDIUM, 1.2F * diagram->label_size, theme->text_muted, ALIGN_CENTER));
    return;
  }
  Drawing drawing = drawing_begin(scene, theme, diagram, options);
  const Viewport *view = &drawing.view;
  margins_draw_band(&drawing);
  margins_draw_labels(&drawing);
  header_draw_names(&drawing);
  (diagram->overlay ? costs_draw : threads_draw)(&drawing);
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
    skips_draw(&drawing, s);
  frames_draw_labels(&drawing);
  faults_draw(&drawing);
  draw_cursors(&drawing);
  draw_marks(&drawing);
  if (diagram->text_size == 0 && !options->moving) heat_draw_callouts(&drawing);
  if (clipped) scene_unclip(scene);
}

// The strips of a step take their turns, so that a value arrives before it is used.
void diagram_draw_moving(Scene *scene, const Theme *theme, const Diagram *diagram,
                         const FigureOptions *options) {
  if (!options->moving || !diagram->graph->strips.count) return;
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

void diagram_draw(Scene *scene, const Theme *theme, const Diagram *diagram,
                  const FigureOptions *options) {
  diagram_draw_still(scene, theme, diagram, options);
  diagram_draw_moving(scene, theme, diagram, options);
}
