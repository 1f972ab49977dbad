// Column indices, and the frames and labels of blocks. The first blocks are named above the
// indices, with a line of local indices; later ones are named under their last strip.
#include <math.h>

#include "base/integers.h"
#include "figure/diagram/drawing.h"

static const float NARROWEST_FRAME = 14;

static bool is_top_group(const Drawing *drawing, const Group *group) {
  return drawing->diagram->has_top_groups && group->first_strip == drawing->sheet->first_strip[0];
}

bool groups_cover_from_top(const Drawing *drawing, int strip) {
  const Group *groups = drawing->sheet->groups.items;
  return drawing->diagram->has_top_groups && strip <= groups[0].last_strip;
}

static bool shows_top_groups(const Drawing *drawing) {
  return groups_cover_from_top(drawing, viewport_next(&drawing->view, -1));
}

// The middle of a line of the header, counted upward from the cells.
static float header_line(const Diagram *diagram, int line) {
  return diagram->grid.y - diagram->label_size * (1.05F + 1.2F * (float)line);
}

static TextStyle index_style(const Drawing *drawing, Align align) {
  return text_style(FONT_MEDIUM, 0.88F * drawing->diagram->label_size, drawing->theme->text_muted,
                    align);
}

static void put_index(const Drawing *drawing, int line, float column, int number) {
  const Diagram *diagram = drawing->diagram;
  TextStyle style = index_style(drawing, ALIGN_CENTER);
  const char *text = arena_printf(drawing->scene->arena, "%d", number);
  float x = viewport_x(&drawing->view, column);
  float half = drawing->scene->measure(text, style.font, style.size) / 2;
  if (column == 0 && drawing->view.pan_x == 0) x = fmaxf(x, diagram->grid.x + half);
  if (drawing_spans(drawing, (Rect){x - half + 2, 0, 2 * half - 4, 0}))
    scene_text(drawing->scene, (Point){x, text_baseline(header_line(diagram, line), style.size)},
               text, style);
}

void header_draw(const Drawing *drawing) {
  const Diagram *diagram = drawing->diagram;
  const Sheet *sheet = drawing->sheet;
  const char *longest = arena_printf(drawing->scene->arena, "%d", sheet->columns - 1);
  float width = drawing->scene->measure(longest, FONT_MEDIUM, 0.88F * diagram->label_size) +
                0.6F * diagram->label_size;
  int stride =
      width <= diagram->pitch ? 1 : int_power_of_two_up((int)ceilf(1.5F * width / diagram->pitch));
  int first = int_max(0, (int)drawing->view.low_column) / stride * stride;
  int columns = sheet->view == VIEW_TREE ? sheet->input_columns : sheet->columns;
  bool has_local = shows_top_groups(drawing);
  for (int column = first, g = 0; column < columns && (float)column <= drawing->view.high_column;
       column += stride) {
    put_index(drawing, has_local, (float)column, column);
    if (!has_local) continue;
    const Group *groups = sheet->groups.items;
    while (g + 1 < sheet->groups.count && is_top_group(drawing, &groups[g + 1]) &&
           groups[g + 1].first_column <= (float)column)
      g++;
    if ((float)column <= groups[g].last_column && (float)column >= groups[g].first_column)
      put_index(drawing, 0, (float)column, column - (int)groups[g].first_column);
  }
}

// Without a scroll bar, nothing else would say that there are more columns.
static void draw_share_in_sight(const Drawing *drawing) {
  const Diagram *diagram = drawing->diagram;
  if (!drawing->options->no_scroll_bars || diagram_pan_limit(diagram, drawing->options).x == 0)
    return;
  TextStyle style = index_style(drawing, ALIGN_RIGHT);
  style.font = FONT_ITALIC;
  float middle = header_line(diagram, shows_top_groups(drawing) ? 2 : 0);
  scene_text(drawing->scene, (Point){diagram->label_right, text_baseline(middle, style.size)},
             arena_printf(drawing->scene->arena, "part of %d", drawing->sheet->columns), style);
}

void header_draw_names(const Drawing *drawing) {
  draw_share_in_sight(drawing);
  if (!shows_top_groups(drawing)) return;
  TextStyle style = index_style(drawing, ALIGN_RIGHT);
  bool is_block = drawing->sheet->groups.items[0].is_block;
  const char *names[] = {is_block ? "local" : "column", is_block ? "global" : "index"};
  for (int line = 0; line < 2; line++)
    scene_text(drawing->scene,
               (Point){drawing->diagram->label_right,
                       text_baseline(header_line(drawing->diagram, line), style.size)},
               names[line], style);
}

// Of the part that is in sight; its height is 0 if none is.
Rect groups_frame(const Drawing *drawing, const Group *group) {
  const Diagram *diagram = drawing->diagram;
  const Viewport *view = &drawing->view;
  int first = viewport_next(view, group->first_strip - 1);
  int last = int_min(group->last_strip, view->end - 1);
  if (!viewport_shows(view, last)) last = int_min(last, view->pinned_end - 1);
  float margin = fminf(0.42F * (diagram->pitch - diagram->cell_width) + 0.5F, 6);
  float left = viewport_x(view, group->first_column) - diagram->cell_width / 2 - margin;
  Rect frame = {left, 0,
                viewport_x(view, group->last_column) + diagram->cell_width / 2 + margin - left, 0};
  if (first > last) return frame;
  float room = fminf(0.3F * diagram->cell_height, 0.55F * diagram->label_size);
  frame.y =
      is_top_group(drawing, group) ? header_line(diagram, 2) : viewport_top(view, first) - room;
  frame.height = viewport_top(view, last) + diagram->cell_height + room - frame.y;
  return frame;
}

bool groups_are_distinct(const Drawing *drawing, const Group *group) {
  return (group->last_column - group->first_column + 1) * drawing->diagram->pitch >=
         NARROWEST_FRAME;
}

static bool is_drawn(const Drawing *drawing, const Group *group) {
  return groups_are_distinct(drawing, group) && group->last_column >= drawing->view.low_column &&
         group->first_column <= drawing->view.high_column &&
         groups_frame(drawing, group).height > 0;
}

static const Shades *shades_of(const Drawing *drawing, const Group *group) {
  return &drawing->theme->roles[group->is_block ? COLOR_BLOCK : COLOR_PLAIN];
}

void groups_draw(const Drawing *drawing) {
  for (int g = 0; g < drawing->sheet->groups.count; g++) {
    const Group *group = &drawing->sheet->groups.items[g];
    if (!is_drawn(drawing, group)) continue;
    bool is_future = viewport_is_future(&drawing->view, group->first_strip);
    const Shades *shades = shades_of(drawing, group);
    scene_rect(drawing->scene, groups_frame(drawing, group), 6 * drawing->diagram->line_scale,
               NO_COLOR, stroke_solid(is_future ? shades->tint : shades->line, 1));
  }
}

static void draw_group_label(const Drawing *drawing, const Group *group) {
  Scene *scene = drawing->scene;
  const Diagram *diagram = drawing->diagram;
  bool is_top = is_top_group(drawing, group);
  if (!is_top && !viewport_shows(&drawing->view, group->last_strip)) return;
  Rect frame = groups_frame(drawing, group);
  float left = fmaxf(frame.x, diagram->grid.x),
        right = fminf(rect_right(frame), rect_right(diagram->grid));
  TextStyle style = text_style(FONT_MEDIUM, 0.86F * diagram->label_size,
                               shades_of(drawing, group)->text, ALIGN_CENTER);
  const char *text =
      arena_printf(scene->arena, "%s %d", group->is_block ? "block" : "row", group->number);
  if (scene->measure(text, style.font, style.size) + 8 > right - left)
    text = arena_printf(scene->arena, "%d", group->number);
  float width = scene->measure(text, style.font, style.size) + 8;
  if (width - 4 > right - left) return;
  Point center = {
      (left + right) / 2,
      is_top ? frame.y
             : rect_bottom(frame) + fmaxf(0, 0.68F * style.size - 0.3F * diagram->cell_height) + 1};
  scene_rect(scene,
             (Rect){center.x - width / 2, center.y - 0.55F * style.size, width, 1.1F * style.size},
             style.size, drawing->theme->background, NO_STROKE);
  scene_text(scene, (Point){center.x, text_baseline(center.y, style.size)}, text, style);
}

void groups_draw_labels(const Drawing *drawing) {
  for (int g = 0; g < drawing->sheet->groups.count; g++)
    if (is_drawn(drawing, &drawing->sheet->groups.items[g]))
      draw_group_label(drawing, &drawing->sheet->groups.items[g]);
}
