// The frames and labels of groups. The first are named above the column indices, and later ones
// under their last strip.
#include <math.h>

#include "analysis/describe.h"
#include "base/integers.h"
#include "figure/diagram/drawing.h"

static const float NARROWEST_FRAME = 14;
// Shares of the gap between cells, and of a cell's height.
static const float FRAME_MARGIN = 0.42F, LABEL_OVERLAP = 0.3F;
// In sizes of its text.
static const float LABEL_DROP = 0.68F, LABEL_HEIGHT = 1.1F;

// Of the part that is in sight; its height is 0 if none is.
Rect frames_box(const Drawing *drawing, const CellGroup *group) {
  const Diagram *diagram = drawing->diagram;
  const Viewport *view = &drawing->view;
  int first = viewport_next(view, group->first_strip - 1);
  int last = int_min(group->last_strip, view->end - 1);
  if (!viewport_shows(view, last)) last = int_min(last, view->pinned_end - 1);
  float margin = fminf(FRAME_MARGIN * (diagram->pitch - diagram->cell_width) + 0.5F, 6);
  float left = viewport_x(view, group->first_column) - diagram->cell_width / 2 - margin;
  Rect frame = {left, 0,
                viewport_x(view, group->last_column) + diagram->cell_width / 2 + margin - left, 0};
  if (first > last) return frame;
  float room = layout_strip_margin(diagram);
  frame.y = layout_is_top_group(drawing->diagram, group) ? layout_header_line(diagram, 2)
                                                         : viewport_top(view, first) - room;
  frame.height = viewport_top(view, last) + diagram->cell_height + room - frame.y;
  return frame;
}

bool frames_are_distinct(const Drawing *drawing, const CellGroup *group) {
  return (group->last_column - group->first_column + 1) * drawing->diagram->pitch >=
         NARROWEST_FRAME;
}

static bool is_drawn(const Drawing *drawing, const CellGroup *group) {
  return frames_are_distinct(drawing, group) && group->last_column >= drawing->view.low_column &&
         group->first_column <= drawing->view.high_column && frames_box(drawing, group).height > 0;
}

static const Shades *shades_of(const Drawing *drawing, const CellGroup *group) {
  return &drawing->theme->roles[group->is_block ? COLOR_BLOCK : COLOR_PLAIN];
}

void frames_draw(const Drawing *drawing) {
  for (int g = 0; g < drawing->graph->groups.count; g++) {
    const CellGroup *group = &drawing->graph->groups.items[g];
    if (!is_drawn(drawing, group)) continue;
    bool is_future = viewport_is_future(&drawing->view, group->first_strip);
    const Shades *shades = shades_of(drawing, group);
    scene_rect(drawing->scene, frames_box(drawing, group), 6 * drawing->diagram->line_scale,
               NO_COLOR, stroke_solid(is_future ? shades->tint : shades->line, 1));
  }
}

static void draw_group_label(const Drawing *drawing, const CellGroup *group, const Rect tags[2]) {
  Scene *scene = drawing->scene;
  const Diagram *diagram = drawing->diagram;
  bool is_top = layout_is_top_group(drawing->diagram, group);
  // Only its label tells an excerpt's blocks apart.
  if (!is_top && !viewport_shows(&drawing->view, group->last_strip) &&
      !(drawing->graph->whole_columns && group->last_strip >= drawing->view.end))
    return;
  Rect frame = frames_box(drawing, group);
  float left = fmaxf(frame.x, diagram->grid.x),
        right = fminf(rect_right(frame), rect_right(diagram->grid));
  TextStyle style = text_style(FONT_MEDIUM, layout_small_text(diagram, NAME_TEXT),
                               shades_of(drawing, group)->text, ALIGN_CENTER);
  const char *number =
      group->is_block ? describe_block_number(
                            scene->arena, &drawing->analysis->trace->launches.items[group->launch],
                            group->number)
                      : arena_printf(scene->arena, "%d", group->number);
  const char *text = arena_printf(scene->arena, "%s %s", group->is_block ? "block" : "row", number);
  if (scene->measure(text, style.font, style.size) + 8 > right - left) text = number;
  float width = scene->measure(text, style.font, style.size) + 8;
  if (width - 4 > right - left) return;
  Point center = {
      (left + right) / 2,
      is_top ? frame.y
             : rect_bottom(frame) +
                   fmaxf(0, LABEL_DROP * style.size - LABEL_OVERLAP * diagram->cell_height) + 1};
  Rect plate = {center.x - width / 2, center.y - LABEL_HEIGHT / 2 * style.size, width,
                LABEL_HEIGHT * style.size};
  if (rect_overlaps(plate, tags[0]) || rect_overlaps(plate, tags[1])) return;
  scene_rect(scene, plate, style.size, drawing->theme->background, NO_STROKE);
  scene_text(scene, (Point){center.x, text_baseline(center.y, style.size)}, text, style);
}

void frames_draw_labels(const Drawing *drawing, const Rect tags[2]) {
  for (int g = 0; g < drawing->graph->groups.count; g++)
    if (is_drawn(drawing, &drawing->graph->groups.items[g]))
      draw_group_label(drawing, &drawing->graph->groups.items[g], tags);
}
