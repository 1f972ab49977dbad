#include "figure/diagram/drawing.h"

#include "analysis/lineage.h"
#include "figure/overlay.h"

static const float RING_MARGIN = 2.4F;

const Shades *drawing_shades(const Drawing *drawing, int step) {
  if (drawing->diagram->options.overlay) return overlay_shades(drawing->theme, GRADE_NONE);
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

static const bool *lit_writes(const Drawing *drawing) {
  const FigureOptions *options = drawing->options;
  const Analysis *analysis = drawing->analysis;
  int selected = options->selected.found ? options->selected.write : -1;
  bool has_selection = selected >= 0 && selected < analysis->writes.count &&
                       analysis->writes.items[selected].step <= drawing->view.step;
  if (!has_selection) return options->critical_path ? drawing->diagram->critical_path : NULL;
  Arena *arena = drawing->scene->arena;
  return graph_light(arena, drawing->graph, lineage_of(arena, analysis, selected));
}

Drawing drawing_begin(Scene *scene, const Theme *theme, const Diagram *diagram,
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

bool drawing_shows(const Drawing *drawing, Position position) {
  return position.strip >= 0 && viewport_shows(&drawing->view, position.strip) &&
         !graph_hides(drawing->graph, position.column);
}

Rect drawing_ring_box(const Drawing *drawing, Position position) {
  float margin = RING_MARGIN * drawing->diagram->line_scale;
  return rect_inset(viewport_cell(&drawing->view, position), -margin, -margin);
}

void drawing_ring(const Drawing *drawing, Position position, Stroke stroke) {
  if (!drawing_shows(drawing, position)) return;
  MemorySpace space = graph_space(drawing->graph, drawing_strip(drawing, position.strip));
  float scale = drawing->diagram->line_scale;
  float radius =
      sign_cell_radius(space, viewport_cell(&drawing->view, position)) + RING_MARGIN * scale;
  stroke.width *= scale;
  scene_rect(drawing->scene, drawing_ring_box(drawing, position), radius, NO_COLOR, stroke);
}
