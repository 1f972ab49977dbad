// Keys that are sorted by their bits are shown as bits, with the one that a pass looks at lit.
#include "figure/cell_text.h"
#include "figure/diagram/drawing.h"

enum { MOST_BITS = 8, MOST_BITS_ACROSS = 64 };
// In sizes of the text.
static const float BIT_PITCH = 0.72F, PLATE_HEIGHT = 1.22F, PLATE_CORNER = 0.16F,
                   DECIMAL_TEXT = 0.5F, DECIMAL_GAP = 0.25F, DECIMAL_DROP = 0.16F, KEY_ROOM = 2.4F,
                   MARGIN_ROOM = 6;
static const float SMALLEST_DECIMAL = 8;

static int bits_of(const Diagram *diagram, int buffer) {
  int bits = diagram->analysis->trace->buffers.items[buffer].key_bits;
  bool fits = bits <= MOST_BITS && bits * diagram->whole->columns <= MOST_BITS_ACROSS;
  // On a slide they cannot shrink, and plain numbers are better than none.
  float width = (float)diagram->whole->columns * (BIT_PITCH * (float)bits + KEY_ROOM) + MARGIN_ROOM;
  fits &= width * legible_number(&diagram->options) <= diagram->area.width;
  return fits && diagram->options.labels == LABELS_VALUES ? bits : 0;
}

static float decimal_share(const Diagram *diagram) {
  return diagram->options.least_label > 0 ? SLIDE_LEAST_LABEL / SLIDE_LEAST_NUMBER : DECIMAL_TEXT;
}

float binary_widest_text(const Diagram *diagram) {
  int most = 0;
  for (int i = 0; i < diagram->analysis->trace->buffers.count; i++)
    if (bits_of(diagram, i) > most) most = bits_of(diagram, i);
  return most
             ? BIT_PITCH * (float)most + DECIMAL_GAP + decimal_share(diagram) * diagram->widest_text
             : 0;
}

// From 1: the bit that sorted a key or, for the input, the one that is about to.
static int lit_bit(const Drawing *drawing, int write) {
  const Analysis *analysis = drawing->analysis;
  const Launch *launches = analysis->trace->launches.items;
  int step = analysis->writes.items[write].step;
  int bit = launches[analysis->steps.items[step ? step : drawing->view.step].launch].key_bit;
  return step || bit == 1 ? bit : 0;
}

bool binary_draw(const Drawing *drawing, Rect cell, int write, CellLook look) {
  const Write *key = &drawing->analysis->writes.items[write];
  int bits = bits_of(drawing->diagram, key->cell.buffer);
  if (!bits || key->value.type == VALUE_NONE || !drawing_spans(drawing, cell)) return false;
  Scene *scene = drawing->scene;
  float size = drawing->diagram->text_size, pitch = BIT_PITCH * size;
  const char *decimal = cell_text_of_value(scene->arena, key->value, 0);
  TextStyle small =
      text_style(FONT_MEDIUM, legible_label(&drawing->diagram->options, DECIMAL_TEXT * size),
                 look.ink, ALIGN_LEFT);
  float rest = small.size < SMALLEST_DECIMAL
                   ? 0
                   : DECIMAL_GAP * size + scene->measure(decimal, small.font, small.size);
  Point center = rect_center(cell);
  float left = center.x - (pitch * (float)bits + rest) / 2,
        baseline = text_baseline(center.y, size);
  uint32_t value = (uint32_t)(int32_t)value_number(key->value);
  int lit = lit_bit(drawing, write);
  for (int bit = bits; bit > 0; bit--, left += pitch) {
    bool is_lit = bit == lit;
    if (is_lit)
      scene_rect(scene,
                 (Rect){left, center.y - PLATE_HEIGHT * size / 2, pitch, PLATE_HEIGHT * size},
                 PLATE_CORNER * size, drawing->theme->roles[COLOR_HIGHLIGHT].tint,
                 stroke_solid(drawing->theme->roles[COLOR_HIGHLIGHT].strong, 1));
    scene_text(scene, (Point){left + pitch / 2, baseline}, value >> (bit - 1) & 1 ? "1" : "0",
               text_style(is_lit ? FONT_BOLD : FONT_MEDIUM, size,
                          is_lit ? drawing->theme->text : look.ink, ALIGN_CENTER));
  }
  if (rest > 0)
    scene_text(scene, (Point){left + DECIMAL_GAP * size, baseline + DECIMAL_DROP * size}, decimal,
               small);
  return true;
}
