// What stands around and between the strips: the current step's band, labels, phase brackets,
// barrier and launch lines, and the signs that there is more to scroll to.
#include <math.h>

#include "base/integers.h"
#include "base/text.h"
#include "figure/diagram/drawing.h"
#include "figure/paragraph.h"

static const float NARROWEST_MARKED_GAP = 5;
// In sizes of a label.
static const float BAND_PADDING = 0.4F, MOST_LABEL_GAP = 1.2F, ONE_LINE_OVERHANG = 0.5F,
                   TWO_LINES = 2.5F, UPPER_LINE = 0.54F, LOWER_LINE = 0.6F, BRACKET_X = 1.7F,
                   BRACKET_WIDTH = 0.22F, PHASE_OFFSET = 0.7F, MOST_DOT_PITCH = 0.45F;
// How far text shrinks before it is cut or left out, and how much of its room it takes.
static const float LEAST_LABEL_SHARE = 0.82F, LEAST_BRIEF_SHARE = 0.75F, LEAST_PHASE_SHARE = 0.75F,
                   ROOM_SHARE = 0.95F;
// At a line scale of 1.
static const float BARRIER_WIDTH = 0.8F, LAUNCH_WIDTH = 2.6F, MOST_LAUNCH_SCALE = 1.2F,
                   BARRIER_STRENGTH = 0.55F;
// From the strips to the count of those scrolled away, in halves of its room.
static const float COUNT_ABOVE = 1.7F, COUNT_BELOW = 1.5F;
// The dots for cells that are left out: their pitch in their room, and their size in that pitch.
static const float DOT_PITCH = 0.24F, DOT_SIZE = 0.55F;

static float bottom_of(const Drawing *drawing, int strip) {
  return viewport_top(&drawing->view, strip) + drawing->diagram->cell_height;
}

// The top of the room that a strip's wires bend in, or just above a strip that has none.
static float reach_of(const Drawing *drawing, int strip) {
  const Diagram *diagram = drawing->diagram;
  float margin = layout_strip_margin(diagram);
  bool has_room = drawing_strip(drawing, strip)->wire_count && strip != drawing->view.first;
  return viewport_top(&drawing->view, strip) -
         (has_room ? fmaxf(diagram->strips[strip].gap - margin, margin) : margin);
}

void margins_draw_band(const Drawing *drawing) {
  const Diagram *diagram = drawing->diagram;
  const Viewport *view = &drawing->view;
  int first = int_max(drawing->graph->first_strip[view->step], view->first);
  int last = int_min(drawing->graph->first_strip[view->step + 1], view->end) - 1;
  if (view->step == 0 || last < first || drawing->graph->view == VIEW_STEP ||
      drawing->options->blank_computed)
    return;
  float left = diagram->label_right - diagram->label_width - layout_label_padding(diagram);
  float top = reach_of(drawing, first);
  Rect band = {
      left, top,
      rect_right(diagram->grid) + diagram->right_margin + BAND_PADDING * diagram->label_size - left,
      bottom_of(drawing, last) + layout_strip_margin(diagram) - top};
  scene_rect(drawing->scene, band, 8, drawing_shades(drawing, view->step)->wash, NO_STROKE);
}

static void draw_barrier(const Drawing *drawing, int strip, float y) {
  const Diagram *diagram = drawing->diagram;
  Stroke stroke =
      stroke_solid(color_mix(drawing->theme->background, drawing->theme->roles[COLOR_BLOCK].strong,
                             BARRIER_STRENGTH),
                   fmaxf(1, BARRIER_WIDTH * diagram->line_scale));
  bool drawn = false;
  for (int g = 0; g < drawing->graph->groups.count; g++) {
    const CellGroup *group = &drawing->graph->groups.items[g];
    if (!group->is_block || strip < group->first_strip || strip > group->last_strip ||
        !frames_are_distinct(drawing, group))
      continue;
    Rect frame = frames_box(drawing, group);
    scene_line(drawing->scene, (Point){frame.x, y}, (Point){rect_right(frame), y}, stroke);
    drawn = true;
  }
  if (!drawn)
    scene_line(drawing->scene, (Point){diagram->grid.x, y}, (Point){rect_right(diagram->grid), y},
               stroke);
}

void margins_draw_boundaries(const Drawing *drawing) {
  const Diagram *diagram = drawing->diagram;
  const Viewport *view = &drawing->view;
  if (drawing->graph->view == VIEW_TREE) return;
  for (int s = viewport_next(view, -1); s < view->end; s = viewport_next(view, s)) {
    int step = drawing_strip(drawing, s)->step;
    Boundary boundary = drawing->analysis->steps.items[step].boundary;
    if (s + 1 != drawing->graph->first_strip[step + 1] || s + 1 == drawing->graph->strips.count ||
        viewport_is_future(view, s))
      continue;
    float y = bottom_of(drawing, s) + layout_strip_margin(diagram);
    if (boundary == BOUNDARY_BARRIER && !diagram->options.is_spare) draw_barrier(drawing, s, y);
    if (boundary != BOUNDARY_LAUNCH) continue;
    if (diagram->strips[s].has_footer) y = bottom_of(drawing, s) + diagram->footer_height;
    scene_line(drawing->scene, (Point){diagram->grid.x, y}, (Point){rect_right(diagram->grid), y},
               stroke_solid(drawing->theme->border_strong,
                            LAUNCH_WIDTH * fminf(diagram->line_scale, MOST_LAUNCH_SCALE)));
  }
}

// Returns where it begins.
static Point put_label(const Drawing *drawing, float middle, const char *text, TextStyle style) {
  Scene *scene = drawing->scene;
  float room = drawing->diagram->label_width, width = scene->measure(text, style.font, style.size);
  if (width > room) style.size *= fmaxf(room / width, LEAST_LABEL_SHARE);
  style.size = legible_label(&drawing->diagram->options, style.size);
  text = paragraph_shorten(scene->arena, scene->measure, text, style.font, style.size, room);
  float right = drawing->diagram->label_right;
  width = scene_text(scene, (Point){right, text_baseline(middle, style.size)}, text, style);
  return (Point){right - width, middle};
}

// The distance to the nearer of the strips above and below.
static float label_room(const Drawing *drawing, int strip) {
  const Diagram *diagram = drawing->diagram;
  float gap = INFINITY;
  if (diagram->strips[strip].gap > 0) gap = diagram->strips[strip].gap;
  if (diagram->strips[strip + 1].gap > 0) gap = fminf(gap, diagram->strips[strip + 1].gap);
  return diagram->cell_height + fminf(gap, MOST_LABEL_GAP * diagram->label_size);
}

// A step's label, and its buffer's name after it. False if there is no room for both.
static bool put_on_one_line(const Drawing *drawing, float middle, const StripLayout *layout,
                            TextStyle label, TextStyle names) {
  Scene *scene = drawing->scene;
  const char *first =
      layout->brief ? layout->brief : arena_printf(scene->arena, "%s: ", layout->label);
  float width = scene->measure(first, FONT_BOLD, label.size) +
                scene->measure(layout->names, names.font, names.size);
  // A wider margin could cost the cells their numbers, so a brief label gives way.
  float share = fminf(1, (drawing->diagram->label_width + ONE_LINE_OVERHANG * label.size) / width);
  if (share < (layout->brief ? LEAST_BRIEF_SHARE : 1) ||
      share * names.size < drawing->diagram->options.least_label)
    return false;
  label.size *= share;
  names.size *= share;
  Point at = {drawing->diagram->label_right, text_baseline(middle, label.size)};
  at.x -= scene_text(scene, at, layout->names, names);
  scene_text(scene, at, first, label);
  return true;
}

static void draw_strip_label(const Drawing *drawing, int strip) {
  const Diagram *diagram = drawing->diagram;
  const StripLayout *layout = &diagram->strips[strip];
  const Theme *theme = drawing->theme;
  bool is_current = drawing_strip(drawing, strip)->step == drawing->view.step &&
                    drawing_strip(drawing, strip)->kind == STRIP_WRITTEN;
  float room = label_room(drawing, strip), size = fminf(diagram->label_size, ROOM_SHARE * room);
  if (room < diagram->options.least_label) return;
  float middle = viewport_top(&drawing->view, strip) + diagram->cell_height / 2;
  TextStyle label = text_style(is_current ? FONT_BOLD : FONT_MEDIUM, size,
                               is_current ? theme->text : theme->text_muted, ALIGN_RIGHT);
  float name_size = legible_label(&diagram->options, NAME_TEXT * size);
  TextStyle names = text_style(FONT_MONO, name_size, theme->text_muted, ALIGN_RIGHT);
  const char *first = layout->label, *second = layout->names;
  if (layout->is_output && !*first) first = "output";
  if (layout->is_output && *layout->label && !layout->is_timed) {
    second = "output";
    names = text_style(FONT_BOLD, name_size, theme->text_muted, ALIGN_RIGHT);
  }
  if (drawing->graph->view == VIEW_TREE && *first && !layout->is_output && !layout->is_timed)
    second = "";
  if (*first && *second && room >= TWO_LINES * size) {
    fold_marks_draw(drawing, strip, put_label(drawing, middle - UPPER_LINE * size, first, label));
    put_label(drawing, middle + LOWER_LINE * size, second, names);
  } else if (layout->fold) {
    fold_marks_draw(drawing, strip, put_label(drawing, middle, first, label));
  } else if (*first) {
    if (layout->is_output || !*second || !put_on_one_line(drawing, middle, layout, label, names))
      put_label(drawing, middle, layout->is_output ? "output" : first, label);
  } else {
    put_label(drawing, middle, second, names);
  }
}

static void draw_bracket(const Drawing *drawing, int first, int last) {
  const Diagram *diagram = drawing->diagram;
  Scene *scene = drawing->scene;
  int step = drawing_strip(drawing, first)->step;
  const Shades *shades = drawing_shades(drawing, step);
  float top = reach_of(drawing, first), bottom = bottom_of(drawing, last),
        size = diagram->label_size;
  float x = diagram->left + BRACKET_X / BRACKET_ROOM * layout_bracket_room(diagram),
        middle = (top + bottom) / 2;
  scene_line(scene, (Point){x, top}, (Point){x, bottom},
             stroke_solid(shades->strong, BRACKET_WIDTH * size));
  const char *phase = drawing->analysis->steps.items[step].phase;
  size = fminf(
      size, fmaxf(LEAST_PHASE_SHARE * size, (bottom - top) / scene->measure(phase, FONT_BOLD, 1)));
  size = legible_label(&diagram->options, size);
  phase = paragraph_shorten(scene->arena, scene->measure, phase, FONT_BOLD, size, bottom - top);
  scene_text(scene, (Point){x - PHASE_OFFSET * diagram->label_size, middle}, phase,
             (TextStyle){FONT_BOLD, size, shades->text, ALIGN_CENTER, .upward = true});
}

static bool shares_bracket(const Drawing *drawing, int strip, int other) {
  const Step *steps = drawing->analysis->steps.items;
  return other < drawing->view.end && drawing->diagram->strips[other].bracketed &&
         text_equal(steps[drawing_strip(drawing, strip)->step].phase,
                    steps[drawing_strip(drawing, other)->step].phase);
}

static void draw_break(const Drawing *drawing, float y, int count, const char *where) {
  const Diagram *diagram = drawing->diagram;
  const char *text = arena_printf(drawing->scene->arena, "%s %s",
                                  text_grouped(drawing->scene->arena, count), where);
  put_label(drawing, y, text,
            text_style(FONT_ITALIC, NAME_TEXT * diagram->label_size, drawing->theme->text_muted,
                       ALIGN_RIGHT));
}

// A thumb along `track`, for a view that shows `share` of the whole from `start` on.
static void draw_scroll_bar(const Drawing *drawing, Rect track, float start, float share) {
  if (drawing->options->no_scroll_bars) return;
  bool is_upright = track.height > track.width;
  float whole = is_upright ? track.height : track.width;
  float length = fminf(whole, fmaxf(share * whole, 18));
  float offset = fminf(start / fmaxf(1 - share, 0.0001F), 1) * (whole - length);
  Rect thumb = is_upright ? (Rect){track.x, track.y + offset, track.width, length}
                          : (Rect){track.x + offset, track.y, length, track.height};
  scene_rect(drawing->scene, track, 2, drawing->theme->hover, NO_STROKE);
  scene_rect(drawing->scene, thumb, 2, drawing->theme->border_strong, NO_STROKE);
}

static void draw_scrolling(const Drawing *drawing) {
  const Diagram *diagram = drawing->diagram;
  const Viewport *view = &drawing->view;
  Rect grid = diagram->grid;
  Point limit = layout_pan_limit(diagram);
  float width = layout_content_width(diagram), half_break = layout_break_height(diagram) / 2;
  if (limit.x > 0)
    draw_scroll_bar(
        drawing,
        (Rect){grid.x, rect_bottom(grid) + BOTTOM_MARGIN * diagram->label_size - 3, grid.width, 3},
        view->pan_x / width, grid.width / width);
  if (limit.y == 0) return;
  int above = view->first - view->pinned_end, below = drawing->graph->strips.count - view->end;
  float count = (float)(drawing->graph->strips.count - view->pinned_end);
  draw_scroll_bar(
      drawing,
      (Rect){fminf(rect_right(diagram->area), rect_right(grid) + diagram->right_margin + 16) - 3,
             grid.y, 3, grid.height},
      (float)above / count, (float)(view->end - view->first) / count);
  if (above)
    draw_break(drawing, viewport_top(view, view->first) - COUNT_ABOVE * half_break, above, "above");
  if (below)
    draw_break(drawing, bottom_of(drawing, view->end - 1) + COUNT_BELOW * half_break, below,
               "below");
}

void margins_draw_labels(const Drawing *drawing) {
  const Viewport *view = &drawing->view;
  for (int s = viewport_next(view, -1); s < view->end; s = viewport_next(view, s))
    draw_strip_label(drawing, s);
  for (int first = view->first, last; first < view->end; first = last + 1) {
    last = first;
    if (!drawing->diagram->strips[first].bracketed) continue;
    while (shares_bracket(drawing, first, last + 1)) last++;
    draw_bracket(drawing, first, last);
  }
  draw_scrolling(drawing);
}

void margins_draw_skips(const Drawing *drawing, int strip_index) {
  const Diagram *diagram = drawing->diagram;
  const Strip *strip = drawing_strip(drawing, strip_index);
  for (int i = 0; i < drawing->graph->skips.count; i++) {
    float column = (float)drawing->graph->skips.items[i];
    if (column < drawing->view.low_column || column > drawing->view.high_column + 1) continue;
    float right = viewport_x(&drawing->view, column), left = viewport_x(&drawing->view, column - 1);
    float room = right - left - diagram->cell_width;
    if (room < NARROWEST_MARKED_GAP || !graph_skips_to(drawing->graph, strip, (int)column))
      continue;
    float pitch = fminf(DOT_PITCH * room, MOST_DOT_PITCH * diagram->label_size),
          size = DOT_SIZE * pitch;
    float y = viewport_top(&drawing->view, strip_index) + (diagram->cell_height - size) / 2;
    for (int dot = -1; dot <= 1; dot++)
      scene_ellipse(drawing->scene,
                    (Rect){(left + right - size) / 2 + (float)dot * pitch, y, size, size},
                    viewport_is_future(&drawing->view, strip_index) ? drawing->theme->border
                                                                    : drawing->theme->text_muted,
                    NO_STROKE);
  }
}
