#include "figure/diagram/faults.h"

#include <math.h>

#include "analysis/describe.h"
#include "figure/diagram/room.h"
#include "figure/fault_sites.h"
#include "figure/panel/note.h"

// In sizes of a label.
static const float TAG_HEIGHT = 1.4F;
static const float TAG_TEXT = 0.66F, SMALLEST_TAG = 0.72F, STACKED_TAGS = 2.2F;  // Of its height.
// In sizes of a label, of a finding's number, or of a tag's text.
static const float MOST_LINE_DROP = 0.55F, NUMBER_SIZE = 1.15F, NUMBER_INSET = 0.15F,
                   NUMBER_PITCH = 1.1F, NUMBER_ASIDE = 0.6F, TINY_CELL = 1.6F, LINK_BEND = 1.5F,
                   TAG_LEAN = 0.4F, SLIDE_NUMBER_RISE = 0.2F;
// Shares of a cell, and of a tag's height.
static const float LINE_DROP = 0.22F, LINK_ENTRY = 0.25F, CELL_AIR = 0.15F, NUMBER_CLEARANCE = 0.6F,
                   TAG_RADIUS = 0.3F;
// At a line scale of 1.
static const float LINK_HALO = 5.5F, FLOW_WIDTH = 2.4F, LINK_WIDTH = 1.8F,
                   GHOST_STROKE_SHARE = 0.7F;

// A site that is in sight.
typedef struct {
  const FaultSite *site;
  Position position;
  Rect box;
  Rect tag;
} Placed;

static const Shades *fault_shades(const Drawing *drawing) {
  return &drawing->theme->roles[COLOR_FAULT];
}

// On a strip that shows an array as it was before `step`.
static Position repeated_position(const Drawing *drawing, Cell cell, int step) {
  const Graph *graph = drawing->graph;
  if (step >= drawing->analysis->steps.count) return NOWHERE;
  for (int s = graph->first_strip[step]; s < graph->first_strip[step + 1]; s++) {
    float column = graph_column(drawing_strip(drawing, s), cell);
    if (drawing_strip(drawing, s)->kind == STRIP_REPEATED && column >= 0)
      return (Position){s, column};
  }
  return NOWHERE;
}

// An unwritten cell may have no column, and an array may not show before the step that reads it.
static Position position_of(const Drawing *drawing, const FaultSite *site) {
  Position position = site->write >= 0 ? drawing->graph->homes[site->write] : NOWHERE;
  // A program's array is shown again just above the step that goes wrong in it.
  if (site->write < 0 && site->kind == SITE_CELL && drawing->analysis->trace->program &&
      site->step < drawing->view.step)
    position = repeated_position(drawing, site->cell, site->step + 1);
  if (!drawing_shows(drawing, position))
    position = viewport_find(&drawing->view, site->cell, site->step);
  if (!drawing_shows(drawing, position) && site->write < 0)
    position = viewport_find(&drawing->view, site->cell, site->step + 1);
  // A write that has scrolled away may be shown again further down.
  int now = drawing->view.step;
  if (!drawing_shows(drawing, position) && site->write >= 0 &&
      analysis_write_at(drawing->analysis, site->cell, now) == site->write)
    position = viewport_find(&drawing->view, site->cell, now);
  return position;
}

static bool place_line(const Drawing *drawing, Placed *placed) {
  const Diagram *diagram = drawing->diagram;
  int strip = drawing->graph->first_strip[placed->site->step + 1] - 1;
  while (strip > 0 && drawing_strip(drawing, strip)->kind == STRIP_EXPECTED) strip--;
  if (!viewport_shows(&drawing->view, strip)) return false;
  float y = viewport_top(&drawing->view, strip) + diagram->cell_height +
            fminf(LINE_DROP * diagram->cell_height, MOST_LINE_DROP * diagram->label_size);
  placed->position.strip = strip;
  placed->box = (Rect){diagram->grid.x, y, diagram->grid.width - diagram->label_size, 0};
  return true;
}

static bool place(const Drawing *drawing, const FaultSite *site, Placed *placed) {
  const Diagram *diagram = drawing->diagram;
  *placed = (Placed){.site = site};
  if (site->kind == SITE_LINE) return place_line(drawing, placed);
  Position position = position_of(drawing, site);
  if (!drawing_shows(drawing, position)) return false;
  Rect cell = viewport_cell(&drawing->view, position);
  placed->position = position;
  placed->box = drawing_ring_box(drawing, position);
  if (site->kind == SITE_CELL) return drawing_spans(drawing, cell);
  // Beside the whole strip, since the cells next to a block's are another block's.
  const Placement *placement = drawing_strip(drawing, position.strip)->layers[0].placement;
  bool past_end = site->kind == SITE_PAST_END;
  position.column = placement->columns[past_end ? placement->count - 1 : 0];
  cell = viewport_cell(&drawing->view, position);
  float width = GHOST_WIDTH * diagram->label_size, gap = GHOST_GAP * diagram->label_size;
  placed->box =
      (Rect){past_end ? rect_right(cell) + gap : cell.x - gap - width, cell.y, width, cell.height};
  return layout_pan_limit(diagram).x == 0;
}

static void draw_site(const Drawing *drawing, const Placed *placed) {
  Scene *scene = drawing->scene;
  const Shades *fault = fault_shades(drawing);
  if (placed->site->kind == SITE_CELL) {
    drawing_ring(drawing, placed->position, stroke_solid(fault->strong, 2));
    return;
  }
  Stroke stroke = {fault->strong, 2 * drawing->diagram->line_scale, LINE_DASHED};
  Rect box = placed->box;
  if (placed->site->kind == SITE_LINE) {
    scene_line(scene, (Point){box.x, box.y}, (Point){rect_right(box), box.y}, stroke);
    return;
  }
  sign_draw_hatch(scene, box, stroke_solid(fault->line, 1));
  stroke.width *= GHOST_STROKE_SHARE;
  scene_rect(scene, box, 0, NO_COLOR, stroke);
}

// On the top right corner, unless a tag is there. Those that share a cell stand in a row.
static void draw_number(const Drawing *drawing, Rect box, int number, int earlier,
                        const Rect tags[2]) {
  float size = fmaxf(NUMBER_SIZE * drawing->diagram->label_size,
                     drawing->diagram->options.least_label / NOTE_NUMBER_SHARE);
  Point center = {rect_right(box) - NUMBER_INSET * size - NUMBER_PITCH * size * (float)earlier,
                  box.y};
  // On a slide it is as large as the cell's own number.
  if (drawing->diagram->options.least_label > 0 && box.height > 0)
    center.y -= SLIDE_NUMBER_RISE * size;
  // It would hide a cell that is too small for a number.
  bool is_tiny = box.height > 0 && box.width < TINY_CELL * size &&
                 (drawing->diagram->options.least_label == 0 || drawing->diagram->text_size == 0);
  if (is_tiny)
    center = (Point){rect_right(box) + size * (NUMBER_ASIDE + NUMBER_PITCH * (float)earlier),
                     rect_center(box).y};
  float last_x = rect_right(drawing->diagram->area) - size / 2;
  // With no room beside such a cell, it stands over it.
  if (is_tiny && center.x > last_x) center.y = box.y - size * (NUMBER_ASIDE + (float)earlier);
  center.x = fminf(center.x, last_x);
  Rect disc = {center.x - size / 2, center.y - size / 2, size, size};
  if (!is_tiny && (rect_overlaps(disc, tags[0]) || rect_overlaps(disc, tags[1])))
    center.y = box.height > 0 ? rect_bottom(box) + box.y - center.y : box.y - size / 2;
  note_draw_number(drawing->scene, drawing->theme, center, size, number, true);
}

// Down the gutter beside the upper cell, so as to cross no number, until the last gap. Returns
// where that leaves it.
static Point pass_strips(const Drawing *drawing, const Placed *from, const Placed *to,
                         Stroke stroke) {
  const Diagram *diagram = drawing->diagram;
  float side = copysignf(1, rect_center(to->box).x - rect_center(from->box).x);
  Point middle = rect_center(from->box),
        start = {middle.x + side * LINK_ENTRY * from->box.width, rect_bottom(from->box)};
  float x = middle.x + side * diagram->pitch / 2;
  float turned = viewport_top(&drawing->view, viewport_next(&drawing->view, from->position.strip));
  float bend = (start.y + turned) / 2;
  Point end = {x, viewport_top(&drawing->view, to->position.strip) -
                      diagram->strips[to->position.strip].gap};
  Point curve[] = {start, {start.x, bend}, {x, bend}, {x, turned}, {x, turned}, end, end};
  scene_curve(drawing->scene, curve, COUNT_OF(curve), stroke);
  return end;
}

// From the edge that faces the other; within one strip, over the top.
static void draw_link(const Drawing *drawing, const Placed *from, const Placed *to, bool flows) {
  float scale = drawing->diagram->line_scale, head = flows ? 8 * scale : 0;
  Point start = rect_center(from->box), tip = rect_center(to->box);
  if (from->position.strip == to->position.strip && fabsf(start.x - tip.x) < 1) return;
  float leaving = from->position.strip < to->position.strip ? 1 : -1,
        entering = from->position.strip > to->position.strip ? 1 : -1;
  start.y += leaving * from->box.height / 2;
  tip.y += entering * to->box.height / 2;
  Color color = fault_shades(drawing)->strong;
  Stroke stroke = flows ? stroke_solid(color, FLOW_WIDTH * scale)
                        : (Stroke){color, LINK_WIDTH * scale, LINE_DASHED};
  if (drawing->diagram->text_size > 0 && from->site->kind == SITE_CELL &&
      drawing->analysis->trace->program &&
      viewport_next(&drawing->view, from->position.strip) < to->position.strip)
    start = pass_strips(drawing, from, to, stroke);
  if (start.x != tip.x) tip.x += copysignf(LINK_ENTRY * to->box.width, start.x - tip.x);
  Point end = {tip.x, tip.y + entering * head};
  float bend = from->position.strip == to->position.strip ? LINK_BEND * drawing->diagram->label_size
                                                          : fabsf(end.y - start.y) / 2;
  Point curve[] = {
      start,
      {start.x,
       start.y + leaving * (bend + (from->position.strip == to->position.strip ? head : 0))},
      {end.x, end.y + entering * bend},
      end};
  if (flows)
    scene_curve(drawing->scene, curve, 4,
                stroke_solid(drawing->theme->background, LINK_HALO * scale));
  scene_curve(drawing->scene, curve, 4, stroke);
  if (flows) sign_draw_arrowhead(drawing->scene, tip, (Point){0, -entering}, head, color);
}

// Under a strip's cells, down to the next cells or to the threads.
static float room_under(const Drawing *drawing, int strip) {
  const Viewport *view = &drawing->view;
  const Diagram *diagram = drawing->diagram;
  int next = viewport_next(view, strip);
  float limit =
      rect_bottom(diagram->grid) + diagram->tag_room + BOTTOM_MARGIN * diagram->label_size;
  // The outlines of a step to come may be covered.
  if (next < view->end)
    limit = viewport_top(view, next) + (viewport_is_future(view, next) ? diagram->cell_height : 0);
  return limit - viewport_top(view, strip) - diagram->cell_height;
}

static float room_over(const Drawing *drawing, int strip) {
  return strip == viewport_next(&drawing->view, -1) ? 0 : drawing->diagram->strips[strip].gap;
}

// A tag goes in a gap between strips, and shrinks rather than touch a number. Under its cell it
// covers no arrowheads. It leans away from `other`, which the link between them runs to.
static void place_tag(const Drawing *drawing, Placed *placed, const Placed *other) {
  const Diagram *diagram = drawing->diagram;
  Rect box = placed->box;
  float ring = fmaxf(0, box.height - diagram->cell_height) / 2,
        height = TAG_HEIGHT * diagram->label_size;
  float under = room_under(drawing, placed->position.strip) - ring;
  float over = room_over(drawing, placed->position.strip) - ring;
  bool is_line = placed->site->kind == SITE_LINE,
       goes_over = !is_line && under < height && over > under;
  // A cell has some room around its number.
  float room = fmaxf(under, over) + CELL_AIR * diagram->cell_height;
  if (!is_line) height = fmaxf(SMALLEST_TAG * height, fminf(height, room));
  height = fmaxf(height, diagram->options.least_label / TAG_TEXT);
  float size = TAG_TEXT * height;
  float width = drawing->scene->measure(placed->site->words, FONT_BOLD, size) + size;
  float middle = rect_center(box).x;
  placed->tag =
      (Rect){middle - width / 2, goes_over ? box.y - height : rect_bottom(box), width, height};
  if (is_line && rect_bottom(placed->tag) > rect_bottom(diagram->area)) {
    placed->tag.x = rect_right(box) + 2 * diagram->label_size;
    placed->tag.y = fminf(box.y - height / 2, rect_bottom(diagram->area) - height);
  }
  if (other && !goes_over && other->position.strip > placed->position.strip)
    placed->tag.x =
        other->box.x <= box.x ? middle + TAG_LEAN * size : middle - TAG_LEAN * size - width;
  // Over a cell, it keeps clear of the number on the corner.
  if (goes_over)
    placed->tag.x = fminf(placed->tag.x, rect_right(box) - NUMBER_CLEARANCE * height - width);
}

static void keep_tags_apart(const Drawing *drawing, Placed *placed, int count) {
  const Diagram *diagram = drawing->diagram;
  bool is_clipped = layout_pan_limit(diagram).x > 0;
  float left = diagram->grid.x, right = rect_right(is_clipped ? diagram->grid : diagram->area);
  for (int i = 0; i < count; i++)
    placed[i].tag.x =
        fmaxf(fminf(left, placed[i].box.x), fminf(placed[i].tag.x, right - placed[i].tag.width));
  if (count < 2 || !*placed[1].site->words ||
      !rect_overlaps(rect_inset(placed[0].tag, -3, 0), placed[1].tag))
    return;
  bool swapped = placed[0].box.x > placed[1].box.x;
  Rect *first = &placed[swapped].tag, *second = &placed[!swapped].tag;
  // With room for two lines, each stays by its cell: the left one's goes under the other.
  Rect left_box = placed[swapped].box, right_box = placed[!swapped].box;
  if (first->y == second->y && first->y >= rect_bottom(left_box) &&
      right_box.x > left_box.x + left_box.width / 2 && right_box.x + second->width <= right &&
      room_under(drawing, placed[0].position.strip) > STACKED_TAGS * first->height) {
    second->x = right_box.x;
    first->x = left_box.x;
    first->y += first->height + 2;
    return;
  }
  float between = (rect_center(placed[0].box).x + rect_center(placed[1].box).x) / 2;
  between = fminf(fmaxf(between, left + first->width + 2), right - second->width - 2);
  first->x = between - 2 - first->width;
  second->x = between + 2;
}

// A tag that another has pushed away from its cell is tied back to it.
static void draw_leader(const Drawing *drawing, const Placed *placed) {
  Rect box = placed->box, tag = placed->tag;
  float inset = tag.height / 2;
  if (placed->site->kind == SITE_CELL && tag.y > rect_bottom(box) + inset) {
    float x = box.x + LINK_ENTRY * box.width;
    scene_line(drawing->scene, (Point){x, rect_bottom(box)}, (Point){x, tag.y},
               stroke_solid(fault_shades(drawing)->strong, 2 * drawing->diagram->line_scale));
    return;
  }
  bool is_right = tag.x + inset > rect_right(box);
  if (!*placed->site->words || placed->site->kind == SITE_LINE ||
      (!is_right && rect_right(tag) - inset >= box.x))
    return;
  scene_line(drawing->scene,
             (Point){is_right ? rect_right(box) : box.x, tag.y > box.y ? rect_bottom(box) : box.y},
             (Point){is_right ? tag.x + inset : rect_right(tag) - inset, rect_center(tag).y},
             stroke_solid(fault_shades(drawing)->strong, 2 * drawing->diagram->line_scale));
}

static void draw_tag(const Drawing *drawing, const Placed *placed) {
  if (!*placed->site->words) return;
  TextStyle style = text_style(FONT_BOLD, TAG_TEXT * placed->tag.height,
                               fault_shades(drawing)->on_strong, ALIGN_CENTER);
  Point center = rect_center(placed->tag);
  scene_rect(drawing->scene, placed->tag, TAG_RADIUS * placed->tag.height,
             fault_shades(drawing)->strong, NO_STROKE);
  scene_text(drawing->scene, (Point){center.x, text_baseline(center.y, style.size)},
             placed->site->words, style);
}

static void draw_in_full(const Drawing *drawing, Placed *placed, int count, bool flows) {
  if (count == 2) {
    int upper = !flows && placed[1].position.strip < placed[0].position.strip;
    draw_link(drawing, &placed[upper], &placed[!upper], flows);
    draw_site(drawing, &placed[1]);
  }
  for (int i = 0; i < count; i++) place_tag(drawing, &placed[i], count == 2 ? &placed[!i] : NULL);
  keep_tags_apart(drawing, placed, count);
  for (int i = 0; i < count; i++) draw_leader(drawing, &placed[i]);
  for (int i = 0; i < count; i++) draw_tag(drawing, &placed[i]);
}

void faults_draw(const Drawing *drawing, Rect tags[2]) {
  const Analysis *analysis = drawing->analysis;
  Arena *arena = drawing->scene->arena;
  int reached = drawing->view.step - drawing->options->moving;
  int focus = fault_sites_focus(analysis, drawing->options->finding, reached);
  tags[0] = tags[1] = (Rect){0};
  Rect *boxes = ARENA_ARRAY(arena, Rect, analysis->findings.count);
  for (int i = 0; i < analysis->findings.count && !drawing->options->blank_computed; i++) {
    const Finding *finding = &analysis->findings.items[i];
    if (fault_sites_step(analysis, finding) > reached) continue;
    FaultSites sites = fault_sites_of(arena, analysis, finding);
    // A cell that is too small for its number is easily missed.
    if (finding->kind == FINDING_WRONG_RESULT && drawing->diagram->text_size == 0 &&
        finding->cell.buffer >= 0 && sites.count == 1 && !*sites.items[0].words)
      sites.items[0].words =
          arena_printf(arena, "%s is wrong", describe_cell(arena, analysis->trace, finding->cell));
    Placed placed[2];
    int count = 0;
    for (int s = 0; s < sites.count; s++) count += place(drawing, &sites.items[s], &placed[count]);
    if (!count) continue;
    boxes[i] = placed[0].box;
    draw_site(drawing, &placed[0]);
    if (i + 1 != focus) continue;
    draw_in_full(drawing, placed, count, sites.flows);
    for (int s = 0; s < count; s++) tags[s] = *placed[s].site->words ? placed[s].tag : (Rect){0};
  }
  for (int i = 0; i < analysis->findings.count; i++) {
    int earlier = 0;
    for (int j = 0; j < i; j++) earlier += boxes[j].x == boxes[i].x && boxes[j].y == boxes[i].y;
    if (boxes[i].width > 0) draw_number(drawing, boxes[i], i + 1, earlier, tags);
  }
}
