// Column indices and, under them, the local indices of the first blocks.
#include <inttypes.h>
#include <math.h>

#include "base/integers.h"
#include "figure/diagram/drawing.h"

// In sizes of a label, and in widths of an index once some are left out.
static const float INDEX_GAP = 0.6F, SPARSE_PITCH = 1.5F;

static bool shows_top_groups(const Drawing *drawing) {
  return layout_header_covers(drawing->diagram, viewport_next(&drawing->view, -1));
}

static TextStyle index_style(const Drawing *drawing, Align align) {
  return text_style(FONT_MEDIUM, layout_small_text(drawing->diagram, INDEX_TEXT),
                    drawing->theme->text_muted, align);
}

static void put_index(const Drawing *drawing, int line, float column, int64_t number) {
  if (number < 0) return;
  const Diagram *diagram = drawing->diagram;
  TextStyle style = index_style(drawing, ALIGN_CENTER);
  const char *text = arena_printf(drawing->scene->arena, "%" PRId64, number);
  float x = viewport_x(&drawing->view, column);
  float half = drawing->scene->measure(text, style.font, style.size) / 2;
  if (column == 0 && drawing->view.pan_x == 0) x = fmaxf(x, diagram->grid.x + half);
  if (drawing_spans(drawing, (Rect){x - half + 2, 0, 2 * half - 4, 0}))
    scene_text(drawing->scene,
               (Point){x, text_baseline(layout_header_line(diagram, line), style.size)}, text,
               style);
}

// One step may use only the first of the run's columns.
static int columns_to_number(const Drawing *drawing) {
  const Graph *graph = drawing->graph;
  if (graph->view != VIEW_STEP)
    return graph->view == VIEW_TREE ? graph->input_columns : graph->columns;
  int columns = 0;
  for (int s = drawing->view.first; s < drawing->view.end; s++) {
    const Strip *strip = &graph->strips.items[s];
    for (int i = 0; i < strip->layer_count; i++) {
      const Placement *cells = strip->layers[i].placement;
      if (cells->count)
        columns = int_max(columns, (int)ceilf(cells->columns[cells->count - 1]) + 1);
    }
  }
  return int_min(columns, graph->columns);
}

void header_draw(const Drawing *drawing) {
  const Diagram *diagram = drawing->diagram;
  const Graph *graph = drawing->graph;
  int last = graph->columns - 1;
  while (last > 0 && graph_column_index(graph, last) < 0) last--;
  const char *longest =
      arena_printf(drawing->scene->arena, "%" PRId64, graph_column_index(graph, last));
  float width =
      drawing->scene->measure(longest, FONT_MEDIUM, layout_small_text(diagram, INDEX_TEXT)) +
      INDEX_GAP * diagram->label_size;
  int stride = width <= diagram->pitch
                   ? 1
                   : int_power_of_two_up((int)ceilf(SPARSE_PITCH * width / diagram->pitch));
  int first = int_max(0, (int)drawing->view.low_column) / stride * stride;
  int columns = columns_to_number(drawing);
  bool has_local = shows_top_groups(drawing);
  for (int column = first, g = 0; column < columns && (float)column <= drawing->view.high_column;
       column += stride) {
    put_index(drawing, has_local, (float)column, graph_column_index(graph, column));
    if (!has_local) continue;
    const CellGroup *groups = graph->groups.items;
    while (g + 1 < graph->groups.count && layout_is_top_group(drawing->diagram, &groups[g + 1]) &&
           groups[g + 1].first_column <= (float)column)
      g++;
    if ((float)column <= groups[g].last_column && (float)column >= groups[g].first_column)
      put_index(drawing, 0, (float)column, column - (int)groups[g].first_column);
  }
}

// Without a scroll bar, nothing else would say that there are more columns.
static void draw_share_in_sight(const Drawing *drawing) {
  const Diagram *diagram = drawing->diagram;
  if (!drawing->options->no_scroll_bars || layout_pan_limit(diagram).x == 0) return;
  TextStyle style = index_style(drawing, ALIGN_RIGHT);
  style.font = FONT_ITALIC;
  float middle = layout_header_line(diagram, shows_top_groups(drawing) ? 2 : 0);
  scene_text(drawing->scene, (Point){diagram->label_right, text_baseline(middle, style.size)},
             arena_printf(drawing->scene->arena, "part of %d", drawing->graph->columns), style);
}

void header_draw_names(const Drawing *drawing) {
  draw_share_in_sight(drawing);
  if (!shows_top_groups(drawing)) return;
  TextStyle style = index_style(drawing, ALIGN_RIGHT);
  bool is_block = drawing->graph->groups.items[0].is_block;
  const char *names[] = {is_block ? "local" : "column", is_block ? "global" : "index"};
  for (int line = 0; line < 2; line++)
    scene_text(drawing->scene,
               (Point){drawing->diagram->label_right,
                       text_baseline(layout_header_line(drawing->diagram, line), style.size)},
               names[line], style);
}
