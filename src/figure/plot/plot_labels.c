// What names a series: its marker, its label in the column beside the plot, and the read-out.
#include <stdlib.h>

#include "figure/paragraph.h"
#include "figure/plot/plot_parts.h"

// In text sizes.
static const float MARKER_ROOM = 1.25F, LINE_HEIGHT = 1.25F, LABEL_GAP = 0.45F, NOTE_SCALE = 0.92F;
static const float DASH_ROOM = 1.7F;
static const float MOST_LABELS_SHARE = 0.3F, LEAST_SHRINK = 0.5F;

typedef struct {
  int corners;  // 0 is a circle.
  float turn;   // Of the first corner, clockwise from the top, in half turns.
  float reach;  // Evens out how large they look.
  bool hollow;
} MarkerShape;

static const MarkerShape MARKERS[] = {
    {0, 0, 1, false},     {4, 0.25F, 1.25F, false}, {3, 0, 1.35F, false},   {4, 0, 1.3F, false},
    {3, 1, 1.35F, false}, {0, 0, 0.9F, true},       {4, 0.25F, 1.1F, true}, {3, 0, 1.15F, true}};

void plot_marker(Scene *scene, const Theme *theme, int style, Point center, float size) {
  // Where the colours come round again, they get other markers.
  MarkerShape shape = MARKERS[(style + style / COUNT_OF(MARKERS)) % COUNT_OF(MARKERS)];
  Color color = theme_series(theme, style)->strong;
  Color fill = shape.hollow ? theme->background : color;
  Stroke stroke = shape.hollow ? stroke_solid(color, 0.2F * size) : NO_STROKE;
  float radius = shape.reach * size / 2;
  Point corners[4];
  for (int i = 0; i < shape.corners; i++) {
    float angle = (float)M_PI * (shape.turn + 2.0F * (float)i / (float)shape.corners);
    corners[i] = (Point){center.x + radius * sinf(angle), center.y - radius * cosf(angle)};
  }
  if (shape.corners)
    scene_polygon(scene, corners, shape.corners, fill, stroke);
  else
    scene_ellipse(scene, (Rect){center.x - radius, center.y - radius, 2 * radius, 2 * radius}, fill,
                  stroke);
}

float plot_labels_width(MeasureText measure, PlotFrame frame, const PlotSeries *series, int count) {
  float em = frame.text_size, note = NOTE_SCALE * em, widest = 0;
  for (const PlotSeries *one = series; one < series + count; one++) {
    widest = fmaxf(widest, measure(one->label, FONT_BOLD, em));
    if (one->note) widest = fmaxf(widest, measure(one->note, FONT_MEDIUM, note));
    if (one->reference_label)
      widest = fmaxf(widest, DASH_ROOM * em + measure(one->reference_label, FONT_MEDIUM, note));
  }
  return fminf(widest + MARKER_ROOM * em + 1, MOST_LABELS_SHARE * frame.area.width);
}

// How much of each label there is room for.
typedef struct {
  float em, width;
  bool wraps, has_notes, has_references;
} Fit;

typedef struct {
  TextLines name, note, reference;
} LabelLines;

static TextLines lines_of(PlotPen pen, Fit fit, const char *text, Font font, float size,
                          float width) {
  Arena *arena = pen.scene->arena;
  TextLines lines = {0};
  if (text && fit.wraps) return paragraph_wrap(arena, pen.scene->measure, text, font, size, width);
  if (text)
    ARRAY_PUSH(arena, lines, paragraph_shorten(arena, pen.scene->measure, text, font, size, width));
  return lines;
}

static LabelLines label_lines(PlotPen pen, Fit fit, const PlotSeries *series) {
  float width = fit.width - MARKER_ROOM * fit.em, small = NOTE_SCALE * fit.em;
  return (LabelLines){
      lines_of(pen, fit, series->label, FONT_BOLD, fit.em, width),
      lines_of(pen, fit, fit.has_notes ? series->note : NULL, FONT_MEDIUM, small, width),
      lines_of(pen, fit, fit.has_references ? series->reference_label : NULL, FONT_MEDIUM, small,
               width - DASH_ROOM * fit.em)};
}

static float label_height(PlotPen pen, Fit fit, const PlotSeries *series) {
  LabelLines lines = label_lines(pen, fit, series);
  int count = lines.name.count + lines.note.count + lines.reference.count;
  return ((float)count * LINE_HEIGHT + LABEL_GAP) * fit.em;
}

static bool all_fit(PlotPen pen, Fit fit, Rect column, const PlotLabel *labels, int count) {
  float height = -LABEL_GAP * fit.em;
  for (int i = 0; i < count; i++) height += label_height(pen, fit, labels[i].series);
  return height <= column.height;
}

static Fit choose_fit(PlotPen pen, Rect column, const PlotLabel *labels, int count) {
  static const struct {
    float shrink;
    bool has_notes, has_references;
  } TRIES[] = {{1, true, true},
               {0.88F, true, true},
               {0.88F, true, false},
               {0.88F, false, false},
               {0.78F, false, false}};
  for (int i = 0; i < COUNT_OF(TRIES); i++) {
    Fit fit = {TRIES[i].shrink * pen.em, column.width, true, TRIES[i].has_notes,
               TRIES[i].has_references};
    if (all_fit(pen, fit, column, labels, count)) return fit;
  }
  float em = column.height / ((float)count * (LINE_HEIGHT + LABEL_GAP));
  return (Fit){.em = fmaxf(LEAST_SHRINK * pen.em, fminf(0.78F * pen.em, em)),
               .width = column.width};
}

static int compare_labels(const void *left, const void *right) {
  const PlotLabel *a = left, *b = right;
  if (a->wanted_y != b->wanted_y) return a->wanted_y < b->wanted_y ? -1 : 1;
  return (a->series > b->series) - (a->series < b->series);
}

// Labels that touch are pooled into a stack, which stands at the mean of where its members want it.
static void spread(Arena *arena, PlotLabel *labels, const float *heights, int count, float top,
                   float bottom) {
  float *above = ARENA_ARRAY(arena, float, count + 1);
  for (int i = 0; i < count; i++) above[i + 1] = above[i] + heights[i];
  float *shifts = ARENA_ARRAY(arena, float, count);
  for (int last = 0; last < count; last++) {
    int first = last;
    float sum = labels[last].wanted_y - above[last];
    while (first > 0 && shifts[first - 1] > sum / (float)(last - first + 1)) sum += shifts[--first];
    for (int i = first; i <= last; i++) shifts[i] = sum / (float)(last - first + 1);
  }
  for (int i = 0; i < count; i++)
    labels[i].y = above[i] + fmaxf(top, fminf(shifts[i], bottom - above[count]));
}

static void draw_lines(Scene *scene, Point *at, TextLines lines, TextStyle style, float em) {
  for (int i = 0; i < lines.count; i++) {
    scene_text(scene, (Point){at->x, text_baseline(at->y, style.size)}, lines.items[i], style);
    at->y += LINE_HEIGHT * em;
  }
}

static void draw_label(PlotPen pen, Fit fit, float x, const PlotLabel *label) {
  const Shades *shades = theme_series(pen.theme, label->series->style);
  LabelLines lines = label_lines(pen, fit, label->series);
  TextStyle quiet = text_style(FONT_MEDIUM, NOTE_SCALE * fit.em, pen.theme->text_muted, ALIGN_LEFT);
  if (label->series->is_limit)
    scene_line(pen.scene, (Point){x, label->y}, (Point){x + 0.9F * fit.em, label->y},
               (Stroke){shades->strong, 0.16F * fit.em, LINE_DOTTED});
  else
    plot_marker(pen.scene, pen.theme, label->series->style, (Point){x + 0.42F * fit.em, label->y},
                0.66F * fit.em);
  Point at = {x + MARKER_ROOM * fit.em, label->y};
  draw_lines(pen.scene, &at, lines.name, text_style(FONT_BOLD, fit.em, shades->text, ALIGN_LEFT),
             fit.em);
  draw_lines(pen.scene, &at, lines.note, quiet, fit.em);
  if (lines.reference.count)
    scene_line(pen.scene, at, (Point){at.x + (DASH_ROOM - 0.4F) * fit.em, at.y},
               (Stroke){shades->strong, 0.1F * fit.em, LINE_DASHED});
  at.x += DASH_ROOM * fit.em;
  draw_lines(pen.scene, &at, lines.reference, quiet, fit.em);
}

void plot_draw_labels(PlotPen pen, Rect column, PlotLabel *labels, int count) {
  qsort(labels, (size_t)count, sizeof *labels, compare_labels);
  Fit fit = choose_fit(pen, column, labels, count);
  float *heights = ARENA_ARRAY(pen.scene->arena, float, count);
  for (int i = 0; i < count; i++) heights[i] = label_height(pen, fit, labels[i].series);
  float half_line = LINE_HEIGHT * fit.em / 2;
  spread(pen.scene->arena, labels, heights, count, column.y + half_line,
         rect_bottom(column) + half_line + LABEL_GAP * fit.em);
  for (int i = 0; i < count; i++) draw_label(pen, fit, column.x, &labels[i]);
}

static Rect place_card(Rect area, Rect anchor, float width, float height, float gap) {
  float x = rect_right(anchor) + gap;
  if (x + width > rect_right(area) || anchor.x > rect_center(area).x) x = anchor.x - gap - width;
  float y = fminf(rect_center(anchor).y - height / 2, rect_bottom(area) - height);
  return (Rect){fmaxf(area.x, x), fmaxf(area.y, y), width, height};
}

void plot_draw_readout(PlotPen pen, Rect area, Rect anchor, const char *title,
                       const PlotReading *readings, int count) {
  Scene *scene = pen.scene;
  float em = fminf(pen.em, area.height / (1.55F * (float)(count + 1) + 1));
  float padding = 0.8F * em, row = 1.55F * em, width = scene->measure(title, FONT_BOLD, em);
  for (int i = 0; i < count; i++)
    width = fmaxf(width, (MARKER_ROOM + 1.5F) * em +
                             scene->measure(readings[i].label, FONT_MEDIUM, em) +
                             scene->measure(readings[i].value, FONT_BOLD, em));
  Rect card = place_card(area, anchor, width + 2 * padding, row * (float)(count + 1) + em, em);
  scene_rect(scene, card, 0.5F * em, pen.theme->surface, stroke_solid(pen.theme->border_strong, 1));
  float x = card.x + padding, y = card.y + (em + row) / 2;
  scene_text(scene, (Point){x, text_baseline(y, em)}, title,
             text_style(FONT_BOLD, em, pen.theme->text, ALIGN_LEFT));
  for (const PlotReading *reading = readings; reading < readings + count; reading++) {
    y += row;
    Color color = reading->style < 0 ? pen.theme->text_muted : pen.theme->text;
    if (reading->style >= 0)
      plot_marker(scene, pen.theme, reading->style, (Point){x + 0.42F * em, y}, 0.66F * em);
    scene_text(scene, (Point){x + MARKER_ROOM * em, text_baseline(y, em)}, reading->label,
               text_style(FONT_MEDIUM, em, color, ALIGN_LEFT));
    scene_text(scene, (Point){x + width, text_baseline(y, em)}, reading->value,
               text_style(reading->strong ? FONT_BOLD : FONT_MEDIUM, em, color, ALIGN_RIGHT));
  }
}
