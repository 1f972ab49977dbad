#include "figure/diagram/costs.h"

#include <math.h>

#include "base/integers.h"
#include "figure/diagram/room.h"
#include "figure/paragraph.h"

// In sizes of a label, or of the text beside them.
static const float READING_PADDING = 0.6F, TEXT_GAP = 0.4F, BAR_HEIGHT = 0.54F, KEY_TEXT = 0.92F,
                   SWATCH_WIDTH = 1.5F, SWATCH_HEIGHT = 0.9F, KEY_PITCH = 3.3F, KEY_GAP = 1.3F,
                   WORDS_GAP = 0.2F;
// In heights of a cell.
static const float LARGEST_READING = 1.35F, BAR_RADIUS = 1.5F;

static Grade grade_of_write(const Drawing *drawing, int write) {
  const Write *writes = drawing->analysis->writes.items;
  Overlay overlay = drawing->diagram->options.overlay;
  if (writes[write].kind == WRITE_INPUT) return GRADE_NONE;
  return (Grade)int_max(overlay_grade(overlay, drawing->analysis->trace, writes[write].memory),
                        overlay_grade(overlay, drawing->analysis->trace,
                                      writes[drawing->graph->makers[write]].memory));
}

// A copy into shared memory or back out is drawn on the strip that it repeats, and counts there.
Grade costs_grade_at(const Drawing *drawing, Position position) {
  const Strip *strip = drawing_strip(drawing, position.strip);
  Grade worst = GRADE_NONE;
  if (!drawing->diagram->options.overlay || strip->kind != STRIP_WRITTEN) return worst;
  for (const StripBuffer *layer = strip->layers; layer < strip->layers + strip->layer_count;
       layer++) {
    int at = placement_at(layer->placement, position.column);
    if (at < 0) continue;
    Cell cell = {layer->buffer, layer->placement->indices[at]};
    int write = analysis_write_at(drawing->analysis, cell, strip->state_step);
    if (write >= 0 && drawing->analysis->writes.items[write].step == strip->step)
      worst = (Grade)int_max(worst, grade_of_write(drawing, write));
  }
  return worst;
}

static void draw_reading(const Drawing *drawing, int strip, float size) {
  const Diagram *diagram = drawing->diagram;
  const Theme *theme = drawing->theme;
  int step = drawing_strip(drawing, strip)->step;
  OverlayReading reading =
      overlay_reading(drawing->scene->arena, diagram->options.overlay, drawing->analysis, step);
  if (!reading.grade) return;
  const Shades *shades = overlay_shades(theme, reading.grade);
  float x = rect_right(diagram->grid) + diagram->right_margin - room_for_bar(diagram);
  float middle = viewport_top(&drawing->view, strip) + diagram->cell_height / 2;
  float room = (READING_WIDTH - READING_PADDING) * diagram->label_size;
  size = legible_label(&diagram->options,
                       fminf(size, room / drawing->scene->measure(reading.text, FONT_BOLD, 1)));
  scene_text(drawing->scene, (Point){x - TEXT_GAP * size, text_baseline(middle, size)},
             reading.text,
             text_style(step == drawing->view.step ? FONT_BOLD : FONT_MEDIUM, size, shades->text,
                        ALIGN_RIGHT));
  Rect bar = {x, middle - BAR_HEIGHT / 2 * size, room_for_bar(diagram), BAR_HEIGHT * size};
  scene_rect(drawing->scene, bar, BAR_RADIUS, theme->hover, NO_STROKE);
  bar.width = fmaxf(2, bar.width * fminf(reading.share, 1));
  if (reading.share > 0) scene_rect(drawing->scene, bar, BAR_RADIUS, shades->strong, NO_STROKE);
}

// Each step's stands beside the last of its strips that is in sight.
static void draw_readings(const Drawing *drawing) {
  const Diagram *diagram = drawing->diagram;
  const Viewport *view = &drawing->view;
  float size = fminf(diagram->label_size, LARGEST_READING * diagram->cell_height);
  for (int s = viewport_next(view, -1); s < view->end; s = viewport_next(view, s)) {
    const Strip *strip = drawing_strip(drawing, s);
    bool is_last =
        s + 1 == view->end || strip[1].step != strip->step || strip[1].kind != STRIP_WRITTEN;
    if (is_last && strip->kind == STRIP_WRITTEN && !viewport_is_future(view, s))
      draw_reading(drawing, s, size);
  }
  const char *heading =
      overlay_words(drawing->scene->arena, diagram->options.overlay, drawing->analysis->trace)
          .column;
  float room = diagram->right_margin - TEXT_GAP * diagram->label_size;
  size = legible_label(&diagram->options,
                       fminf(INDEX_TEXT * diagram->label_size,
                             room / drawing->scene->measure(heading, FONT_MEDIUM, 1)));
  if (drawing->scene->measure(heading, FONT_MEDIUM, size) > room + SLACK) return;
  scene_text(drawing->scene,
             (Point){rect_right(diagram->grid) + diagram->right_margin,
                     text_baseline(layout_header_line(diagram, 0), size)},
             heading, text_style(FONT_MEDIUM, size, drawing->theme->text_muted, ALIGN_RIGHT));
}

// Centres what has been drawn from (0, 0) on `line`, and shrinks it to fit.
static void place_key(Scene *scene, int first_shape, float width, Rect line) {
  float scale = fminf(1, line.width / width);
  scene_transform(scene, first_shape, scale,
                  (Point){rect_center(line).x - scale * width / 2, rect_center(line).y});
}

static void draw_key(const Drawing *drawing, Rect line) {
  Scene *scene = drawing->scene;
  const Diagram *diagram = drawing->diagram;
  float size = legible_label(&diagram->options, KEY_TEXT * room_panel_text_size(diagram)), x = 0;
  int first_shape = scene->shapes.count;
  bool may_break = room_key_lines(diagram) > 1;
  const Trace *trace = drawing->analysis->trace;
  OverlayWords words = overlay_words(scene->arena, diagram->options.overlay, trace);
  for (Grade grade = 0; grade < GRADE_COUNT; grade++) {
    const char *name = words.grades[grade];
    if (!name) continue;
    if (may_break && x + 2 * size + scene->measure(name, FONT_MEDIUM, size) > line.width && x > 0) {
      place_key(scene, first_shape, x - KEY_GAP * size, line);
      first_shape = scene->shapes.count;
      line.y += line.height;
      x = 0;
      may_break = false;
    }
    scene_rect(scene,
               (Rect){x, -SWATCH_HEIGHT / 2 * size, SWATCH_WIDTH * size, SWATCH_HEIGHT * size}, 2,
               overlay_shades(drawing->theme, grade)->strong, NO_STROKE);
    x += KEY_PITCH * size +
         scene_text(scene, (Point){x + 2 * size, text_baseline(0, size)}, name,
                    text_style(FONT_MEDIUM, size, drawing->theme->text_muted, ALIGN_LEFT));
  }
  // A slide's footer has it.
  const char *toy = diagram->options.least_label > 0 ? NULL : trace_toy_label(scene->arena, trace);
  if (toy)
    x += KEY_GAP * size +
         scene_text(scene, (Point){x, text_baseline(0, size)}, toy,
                    text_style(FONT_ITALIC, size, drawing->theme->text_muted, ALIGN_LEFT));
  place_key(scene, first_shape, x - KEY_GAP * size, line);
}

static void draw_picture(const Drawing *drawing, Rect area) {
  const Diagram *diagram = drawing->diagram;
  if (diagram->options.overlay == OVERLAY_DIVERGENCE) {
    threads_draw(drawing);
    return;
  }
  const WarpRequest *request = overlay_request(diagram->options.overlay,
                                               &drawing->analysis->steps.items[drawing->view.step]);
  (diagram->options.overlay == OVERLAY_BANKS ? requests_draw_banks : requests_draw_sectors)(
      drawing, area, request);
}

void costs_draw(const Drawing *drawing) {
  const Diagram *diagram = drawing->diagram;
  if (drawing->options->blank_computed) return;
  draw_readings(drawing);
  float size = room_panel_text_size(diagram);
  Rect picture = {diagram->area.x,
                  rect_bottom(diagram->grid) + diagram->tag_room + PICTURE_GAP * size,
                  diagram->area.width, room_for_picture(diagram)};
  if (picture.height > 0) draw_picture(drawing, picture);
  Rect line = {picture.x, rect_bottom(picture) + WORDS_GAP * size, picture.width,
               room_sentence_lines(diagram) * WORDS_LINE * size};
  paragraph_draw_down_to(drawing->scene, line,
                         overlay_sentence(drawing->scene->arena, diagram->options.overlay,
                                          drawing->analysis, drawing->view.step),
                         text_style(FONT_MEDIUM, size, drawing->theme->text, ALIGN_CENTER),
                         diagram->options.least_label);
  line.y += line.height;
  line.height = WORDS_LINE * size;
  draw_key(drawing, line);
}
