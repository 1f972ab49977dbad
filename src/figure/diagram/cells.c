// Cells that are large enough for numbers. The current step's new values are saturated, earlier
// ones tinted, values that a step left alone plain, and the future an outline.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "figure/cell_text.h"
#include "figure/diagram/costs.h"

static const float SMALLEST_SHARE = 0.72F, SMALLEST_SHRUNK_TEXT = 8.5F,
                   NARROWEST_OUTLINED_PITCH = 29;
static const float SMALLEST_ROUNDED_TEXT = 7, SMALLEST_INDEX = 8.5F;
static const double ROUNDING = 1e-5;  // As a share of a float.
// In sizes of the numbers.
static const float INDEX_INSET = 0.1F, INDEX_SHARE = 0.5F, MOST_INDEX_SHARE = 0.62F,
                   WORD_TEXT = 0.8F, CHIP_TEXT = 0.82F;
// In sizes of an index's or a chip's own text.
static const float INDEX_GAP = 0.25F, INDEX_ASCENT = 0.8F, CHIP_HEIGHT = 1.45F, CHIP_PADDING = 0.7F,
                   INDEX_TOP_INSET = 0.7F, INDEX_LINE_BASELINE = 1.05F;
// Outlines, at a line scale of 1.
static const float LIT_OUTLINE = 1.8F, BLANK_OUTLINE = 1.3F, EXPECTED_OUTLINE = 1.6F,
                   WAITING_OUTLINE = 1.5F, CHIP_OUTLINE = 1.2F, LEAST_OUTLINE_SCALE = 0.9F,
                   HATCH_STRENGTH = 0.3F;

// The fullest form of a write's text, or of `value` when the write is -1, that fits `width`.
static const char *fitted_text(const Drawing *drawing, int write, Value value, float width,
                               TextStyle *style) {
  Arena *arena = drawing->scene->arena;
  float smallest = fminf(style->size, fmaxf(style->size * SMALLEST_SHARE, SMALLEST_SHRUNK_TEXT));
  float least = fminf(style->size, legible_number(&drawing->diagram->options));
  for (int form = 0;; form++) {
    const char *text = write < 0 ? cell_text_of_value(arena, value, form)
                                 : cell_text(arena, drawing->analysis, write,
                                             drawing->diagram->options.labels, form);
    float size = width / drawing->scene->measure(text, style->font, 1);
    if (form == CELL_TEXT_FORMS - 1) smallest = fminf(smallest, SMALLEST_ROUNDED_TEXT);
    if (size < fmaxf(smallest, least) - 0.01F && form < CELL_TEXT_FORMS) continue;
    style->size = fmaxf(least, fminf(style->size, size));
    return text;
  }
}

static void put_text(const Drawing *drawing, Rect cell, const char *text, TextStyle style) {
  Point center = rect_center(cell);
  // A cell that is cut by the edge would look empty without its number.
  if (!drawing_spans(drawing, cell)) {
    float width = drawing->scene->measure(text, style.font, style.size);
    if (!drawing_spans(drawing, rect_inset(cell, (cell.width - width) / 2, 0))) return;
  }
  scene_text(drawing->scene, (Point){center.x, text_baseline(center.y, style.size)}, text, style);
}

static void put_value(const Drawing *drawing, Rect cell, int write, Value value, CellLook look) {
  TextStyle style = text_style(look.font, drawing->diagram->text_size, look.ink, ALIGN_CENTER);
  const char *text =
      fitted_text(drawing, write, value, layout_text_room(drawing->diagram, cell.width), &style);
  put_text(drawing, cell, text, style);
}

static void put_box(const Drawing *drawing, const Strip *strip, Rect cell, CellLook look) {
  const Theme *theme = drawing->theme;
  look.outline.width *= fmaxf(drawing->diagram->line_scale, LEAST_OUTLINE_SCALE);
  // Among many small cells, outlines are noise and take most of the painting's time.
  if (drawing->diagram->pitch < NARROWEST_OUTLINED_PITCH && look.outline.width <= 1) {
    if (!look.fill.visible || color_equal(look.fill, theme->surface))
      look.fill = color_equal(look.outline.color, theme->border) ? theme->panel : theme->hover;
    look.outline = NO_STROKE;
  }
  sign_draw_cell(drawing->scene, graph_space(drawing->graph, strip), cell, look.fill, look.outline);
}

typedef struct {
  char text[48];
} IndexText;

// "7", or "2,3" in an array of rows.
static IndexText index_text(const Buffer *buffer, int index) {
  IndexText shown;
  int64_t own = buffer_true_index(buffer, index), row = buffer->shape[0];
  if (row && !buffer->shape[1])
    snprintf(shown.text, sizeof shown.text, "%" PRId64 ",%" PRId64, own / row, own % row);
  else
    snprintf(shown.text, sizeof shown.text, "%" PRId64, own);
  return shown;
}

static float index_inset(const Diagram *diagram, const Buffer *buffer) {
  Rect cell = {0, 0, diagram->cell_width, diagram->cell_height};
  return INDEX_INSET * diagram->text_size + 1 + CORNER_CUT * sign_cell_radius(buffer->space, cell);
}

// An index that is not well under the size of the value would be read as part of it.
float cells_index_size(const Diagram *diagram, int strip_index) {
  const Strip *strip = &diagram->graph->strips.items[strip_index];
  const Buffer *buffer = &diagram->analysis->trace->buffers.items[strip->layers[0].buffer];
  const Placement *placement = strip->layers[0].placement;
  if (diagram->graph->view == VIEW_TREE || !layout_header_misleads(diagram, strip_index)) return 0;
  if (diagram->index_line > 0) return diagram->text_size > 0 ? diagram->index_line : 0;
  float smallest = legible_label(&diagram->options, SMALLEST_INDEX);
  IndexText longest = index_text(buffer, placement->indices[placement->count - 1]);
  float room = (diagram->cell_width - diagram->widest_text * diagram->text_size) / 2 -
               index_inset(diagram, buffer);
  float size = fminf(fmaxf(INDEX_SHARE * diagram->text_size,
                           fminf(smallest, MOST_INDEX_SHARE * diagram->text_size)),
                     room / (diagram->measure(longest.text, FONT_MEDIUM, 1) + INDEX_GAP));
  return size >= smallest ? size : 0;
}

// A cell says its own index, in its block, where the column's number would mislead.
static void put_index(const Drawing *drawing, int strip_index, StripCell slot, Rect cell,
                      Color ink) {
  const Buffer *buffer = &drawing->analysis->trace->buffers.items[slot.cell.buffer];
  float size = cells_index_size(drawing->diagram, strip_index),
        inset = index_inset(drawing->diagram, buffer);
  if (size == 0 || slot.cell.buffer != drawing_strip(drawing, strip_index)->layers[0].buffer ||
      !drawing_spans(drawing, cell))
    return;
  IndexText index = index_text(buffer, slot.cell.index);
  Point at = {cell.x + inset, cell.y + INDEX_TOP_INSET * inset + INDEX_ASCENT * size};
  TextStyle style = text_style(FONT_MEDIUM, size, ink, ALIGN_LEFT);
  if (drawing->diagram->index_line > 0) {
    at = (Point){rect_center(cell).x, cell.y + INDEX_LINE_BASELINE * size};
    style.align = ALIGN_CENTER;
    style.size = fminf(size, layout_text_room(drawing->diagram, cell.width) /
                                 drawing->scene->measure(index.text, style.font, 1));
  }
  if (style.size >= drawing->diagram->options.least_label)
    scene_text(drawing->scene, at, index.text, style);
}

// Padding, and the cells of a last strip that the output leaves out.
static bool is_padding(const Drawing *drawing, int strip_index, StripCell slot) {
  const Strip *strip = drawing_strip(drawing, strip_index);
  const Placement *output = strip->layers[strip->layer_count - 1].placement;
  return drawing->analysis->writes.items[slot.write].padding ||
         (drawing->diagram->strips[strip_index].is_output &&
          slot.column > output->columns[output->count - 1]);
}

static bool is_marked(const Drawing *drawing, Position position) {
  for (int i = 0; i < drawing->marks.count; i++) {
    const PlacedMark *mark = &drawing->marks.items[i];
    if (mark->kind == MARK_LIT && mark->position.strip == position.strip &&
        mark->position.column == position.column)
      return true;
  }
  return false;
}

static CellLook plain_look(const Theme *theme) {
  return (CellLook){theme->surface, theme->text_muted, stroke_solid(theme->border, 1),
                    FONT_REGULAR};
}

static CellLook filled_look(const Theme *theme, const Shades *shades, bool current) {
  if (current)
    return (CellLook){shades->strong, shades->on_strong, stroke_solid(shades->strong, 1),
                      FONT_BOLD};
  return (CellLook){shades->tint, theme->text, stroke_solid(shades->line, 1), FONT_BOLD};
}

// The colour of an output that is not the serial answer, or NULL. Rounding is no fault.
static const Shades *error_shades(const Drawing *drawing, int index) {
  const Trace *trace = drawing->analysis->trace;
  if (drawing->analysis->correct || index >= trace->expected.count || index >= trace->output.count)
    return NULL;
  Value got = trace->output.values[index], wanted = trace->expected.values[index];
  if (value_equal(got, wanted)) return NULL;
  bool is_close = value_type_is_float(got.type) && fabs(value_number(got) - value_number(wanted)) <
                                                       ROUNDING * fabs(value_number(wanted));
  return &drawing->theme->roles[is_close ? COLOR_HIGHLIGHT : COLOR_FAULT];
}

// On the strip over the serial answer.
static const Shades *output_error(const Drawing *drawing, int strip_index, StripCell slot) {
  const Strip *last = &ARRAY_LAST(drawing->graph->strips);
  if (last->kind != STRIP_EXPECTED || !drawing->diagram->strips[strip_index].is_output) return NULL;
  const Placement *output = last->layers[0].placement;
  int at = placement_at(output, slot.column);
  return at < 0 ? NULL : error_shades(drawing, output->indices[at]);
}

static CellLook look_of(const Drawing *drawing, int strip_index, StripCell slot) {
  const Theme *theme = drawing->theme;
  const Strip *strip = drawing_strip(drawing, strip_index);
  const Write *write = &drawing->analysis->writes.items[slot.write];
  CellLook outlined = {theme->surface, theme->text, stroke_solid(theme->border_strong, 1),
                       FONT_MEDIUM};
  if (drawing->lit) {
    if (!drawing->lit[slot.write] || !slot.fresh) return plain_look(theme);
    CellLook look = filled_look(theme, &theme->roles[COLOR_HIGHLIGHT], false);
    look.outline = stroke_solid(theme->roles[COLOR_HIGHLIGHT].strong, LIT_OUTLINE);
    return look;
  }
  if (is_marked(drawing, (Position){strip_index, slot.column}))
    return filled_look(theme, &theme->roles[COLOR_HIGHLIGHT],
                       slot.fresh && strip->step > 0 && strip->step == drawing->view.step);
  if (is_padding(drawing, strip_index, slot))
    return (CellLook){theme->surface, theme->text_muted, outlined.outline, FONT_MEDIUM};
  Grade grade = costs_grade_at(drawing, (Position){strip_index, slot.column});
  if (grade)
    return filled_look(theme, overlay_shades(theme, grade), strip->step == drawing->view.step);
  const Shades *error = output_error(drawing, strip_index, slot);
  if (error) return filled_look(theme, error, true);
  if (strip->step == 0 || strip->kind == STRIP_REPEATED) return outlined;
  if (!slot.fresh || graph_is_carried(drawing->graph, strip, slot.column))
    return drawing->diagram->strips[strip_index].is_output ? outlined : plain_look(theme);
  const Shades *shades = write->collided && !write->atomic ? &theme->roles[COLOR_FAULT]
                                                           : drawing_shades(drawing, strip->step);
  return filled_look(theme, shades, strip->step == drawing->view.step);
}

static void draw_value(const Drawing *drawing, int strip_index, StripCell slot, Rect cell,
                       CellLook look) {
  const Theme *theme = drawing->theme;
  const Strip *strip = drawing_strip(drawing, strip_index);
  put_box(drawing, strip, cell, look);
  if (is_padding(drawing, strip_index, slot)) {
    float inset = 1 + CORNER_CUT * sign_cell_radius(graph_space(drawing->graph, strip), cell);
    sign_draw_hatch(
        drawing->scene, rect_inset(cell, inset, inset),
        stroke_solid(color_mix(theme->surface, theme->roles[COLOR_PADDING].strong, HATCH_STRENGTH),
                     drawing->diagram->line_scale));
  }
  Rect rest = cell;
  if (drawing->diagram->index_line > 0 && cells_index_size(drawing->diagram, strip_index) > 0) {
    rest.y += drawing->diagram->index_line;
    rest.height -= drawing->diagram->index_line;
  }
  if (!binary_draw(drawing, rest, slot.write, look))
    put_value(drawing, rest, slot.write, (Value){.type = VALUE_NONE}, look);
  put_index(drawing, strip_index, slot, cell,
            look.font == FONT_BOLD ? look.ink : theme->text_muted);
}

static void draw_outline(const Drawing *drawing, const Strip *strip, Rect cell, Color color) {
  put_box(drawing, strip, cell, (CellLook){.outline = {color, 1, LINE_DASHED}});
}

static void draw_word(const Drawing *drawing, Rect cell, const char *word, Font font, Color color) {
  float fitting =
      layout_text_room(drawing->diagram, cell.width) / drawing->scene->measure(word, font, 1);
  float size = fminf(
      fitting, legible_label(&drawing->diagram->options,
                             drawing->diagram->text_size * (font == FONT_ITALIC ? WORD_TEXT : 1)));
  if (size >= legible_label(&drawing->diagram->options, SMALLEST_ROUNDED_TEXT))
    put_text(drawing, cell, word, text_style(font, size, color, ALIGN_CENTER));
}

static void draw_concealed(const Drawing *drawing, const Strip *strip, Rect cell, StripCell slot,
                           bool asked) {
  const Theme *theme = drawing->theme;
  const Shades *shades = &theme->roles[COLOR_HIGHLIGHT];
  CellLook look = plain_look(theme);
  if (slot.fresh) look.outline = stroke_solid(theme->text_muted, BLANK_OUTLINE);
  if (asked) look = (CellLook){.fill = shades->tint, .outline = stroke_solid(shades->strong, 2)};
  put_box(drawing, strip, cell, look);
  if (asked) draw_word(drawing, cell, "?", FONT_BOLD, theme->text);
}

static void draw_expected(const Drawing *drawing, const Strip *strip, StripCell slot, Rect cell) {
  const Theme *theme = drawing->theme;
  const Trace *trace = drawing->analysis->trace;
  int index = slot.cell.index;
  if (index >= trace->expected.count) return;
  Value expected = trace->expected.values[index];
  bool differs =
      index >= trace->output.count || !value_equal(expected, trace->output.values[index]);
  CellLook look = plain_look(theme);
  if (differs)
    look = (CellLook){theme->surface, theme->text, stroke_solid(theme->text, EXPECTED_OUTLINE),
                      FONT_BOLD};
  put_box(drawing, strip, cell, look);
  // An exclusive scan begins with the identity, which the rows above show as an infinity.
  if ((trace->run.op == OP_MAX || trace->run.op == OP_MIN) && expected.type == VALUE_I32 &&
      fabs(value_number(expected)) >= INT32_MAX && !numbers_have(&trace->input, expected))
    expected = value_f32(expected.i < 0 ? -INFINITY : INFINITY);
  if (expected.type != VALUE_NONE && !drawing->options->blank_computed)
    put_value(drawing, cell, -1, expected, look);
}

static void draw_empty(const Drawing *drawing, int strip_index, StripCell slot, Rect cell) {
  const Strip *strip = drawing_strip(drawing, strip_index);
  if (graph_space(drawing->graph, strip) == SPACE_REGISTER) return;
  bool is_gap = drawing->diagram->strips[strip_index].is_output &&
                slot.cell.index < drawing->analysis->trace->output.count &&
                !drawing_is_arriving(drawing, strip_index) && !drawing->options->blank_computed;
  draw_outline(drawing, strip, cell, is_gap ? drawing->theme->text_muted : drawing->theme->border);
  if (is_gap) draw_word(drawing, cell, "gap", FONT_ITALIC, drawing->theme->text_muted);
}

// While its value is on the way, a cell still shows what it held before.
static void draw_waiting(const Drawing *drawing, int strip_index, StripCell slot, Rect cell) {
  const Strip *strip = drawing_strip(drawing, strip_index);
  CellLook look = plain_look(drawing->theme);
  look.outline = stroke_solid(drawing_shades(drawing, strip->step)->strong, WAITING_OUTLINE);
  slot.write = analysis_write_at(drawing->analysis, slot.cell, strip->step - 1);
  if (slot.write < 0 || drawing->graph->view == VIEW_TREE ||
      drawing_conceals(drawing, (Position){strip_index, slot.column}, slot.write))
    put_box(drawing, strip, cell, look);
  else
    draw_value(drawing, strip_index, slot, cell, look);
}

static void draw_slot(const Drawing *drawing, int strip_index, StripCell slot, bool arriving) {
  const Strip *strip = drawing_strip(drawing, strip_index);
  Position position = {strip_index, slot.column};
  Rect cell = viewport_cell(&drawing->view, position);
  const PlacedMark *mark = drawing_concealing_mark(drawing, position, slot.write);
  bool asked = mark && mark->kind == MARK_ASKED && mark->position.strip == strip_index;
  bool is_new =
      slot.write >= 0 && graph_is_new(strip, &drawing->analysis->writes.items[slot.write]);
  if (viewport_is_future(&drawing->view, strip_index) && !asked) {
    if (slot.write >= 0 || graph_space(drawing->graph, strip) != SPACE_REGISTER)
      draw_outline(drawing, strip, cell, drawing->theme->border);
  } else if (strip->kind == STRIP_EXPECTED) {
    if (!arriving) draw_expected(drawing, strip, slot, cell);
  } else if (drawing_conceals(drawing, position, slot.write)) {
    draw_concealed(drawing, strip, cell, slot, asked);
  } else if (slot.write < 0) {
    draw_empty(drawing, strip_index, slot, cell);
  } else if (arriving && is_new) {
    draw_waiting(drawing, strip_index, slot, cell);
  } else {
    draw_value(drawing, strip_index, slot, cell, look_of(drawing, strip_index, slot));
  }
}

static StripCells slots_in_sight(const Drawing *drawing, int strip) {
  StripCells slots = {0};
  graph_slots(drawing->scene->arena, drawing->graph, strip, drawing->view.low_column,
              drawing->view.high_column, 0, &slots);
  return slots;
}

void cells_draw(const Drawing *drawing, int strip) {
  StripCells slots = slots_in_sight(drawing, strip);
  const Strip *row = drawing_strip(drawing, strip);
  if (row->table_row >= 0 && row->layers[0].placement->count == 0)
    draw_word(drawing, viewport_cell(&drawing->view, (Position){strip, 0}), "empty", FONT_ITALIC,
              drawing->theme->text_muted);
  for (int i = 0; i < slots.count; i++)
    draw_slot(drawing, strip, slots.items[i], drawing_is_arriving(drawing, strip));
}

void cells_draw_arrived(const Drawing *drawing, int strip) {
  StripCells slots = slots_in_sight(drawing, strip);
  for (int i = 0; i < slots.count; i++) {
    int write = slots.items[i].write;
    if (write >= 0 &&
        graph_is_new(drawing_strip(drawing, strip), &drawing->analysis->writes.items[write]))
      draw_slot(drawing, strip, slots.items[i], false);
  }
}

void cells_draw_chip(const Drawing *drawing, Point center, int write, const Shades *shades) {
  const Diagram *diagram = drawing->diagram;
  bool is_callout = diagram->text_size == 0;
  float size = is_callout ? layout_callout_text(diagram) : fmaxf(CHIP_TEXT * diagram->text_size, 8);
  TextStyle style = text_style(FONT_BOLD, size, shades->on_strong, ALIGN_CENTER);
  float room = is_callout ? 8 * size : layout_text_room(diagram, diagram->cell_width);
  const char *text = fitted_text(drawing, write, (Value){.type = VALUE_NONE}, room, &style);
  float height = CHIP_HEIGHT * size;
  float width =
      fmaxf(height, drawing->scene->measure(text, style.font, style.size) + CHIP_PADDING * size);
  if (is_callout)
    center.x =
        fmaxf(diagram->grid.x + width / 2, fminf(center.x, rect_right(diagram->grid) - width / 2));
  Rect plate = {center.x - width / 2, center.y - height / 2, width, height};
  scene_rect(drawing->scene, plate, height / 2, shades->strong,
             stroke_solid(drawing->theme->background, CHIP_OUTLINE * diagram->line_scale));
  scene_text(drawing->scene, (Point){center.x, text_baseline(center.y, style.size)}, text, style);
}
