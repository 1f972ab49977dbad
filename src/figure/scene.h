// A picture as plain data: shapes and texts, back to front, in the units of its width and height.
// The window and every export format play the same scene.
#pragma once

#include <math.h>
#include <stdbool.h>

#include "base/array.h"
#include "base/point.h"

typedef struct {
  float x, y, width, height;
} Rect;

// Opaque, since some formats have no alpha: tints are mixed beforehand. A zeroed one is "none".
typedef struct {
  unsigned char red, green, blue;
  bool visible;
} Color;

typedef enum { LINE_SOLID, LINE_DASHED, LINE_DOTTED } LineStyle;

typedef struct {
  Color color;
  float width;
  LineStyle style;
} Stroke;

typedef enum { FONT_REGULAR, FONT_MEDIUM, FONT_BOLD, FONT_ITALIC, FONT_MONO, FONT_COUNT } Font;
typedef enum { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Align;

typedef struct {
  Font font;
  float size;
  Color color;
  Align align;
  bool upward;       // Turned to read from bottom to top.
  float rise;        // Of a power above its line, or of an index if negative, as a share of `size`.
  const char *link;  // A web address in ASCII, or NULL. The text is then underlined.
} TextStyle;

typedef enum {
  SHAPE_RECT,      // `bounds`, with corners of `radius`.
  SHAPE_ELLIPSE,   // Inside `bounds`.
  SHAPE_POLYLINE,  // Through `points`.
  SHAPE_POLYGON,   // The same, closed.
  SHAPE_CURVE,     // Cubic Béziers: a start, then two controls and an end for each.
  SHAPE_TEXT,      // One line of UTF-8, with `anchor` on its baseline.
  SHAPE_PICTURE,   // Filling `bounds`. Its `text` says what it shows.
  SHAPE_CLIP,      // Clips what follows to `bounds`. Only a zoomed or scrolled view has one.
  SHAPE_UNCLIP,
} ShapeKind;

// How a text goes on from the one before it, so that a file can keep the two as one, to be edited.
typedef enum {
  JOIN_NONE,
  JOIN_SAME_LINE,
  JOIN_NEXT_LINE,
  JOIN_NEXT_WORD,  // On the next line too, and a space was dropped between them.
} TextJoin;

// So that a file can keep a table as one. Each row is its cells and then a rule. A cell is a
// rectangle followed by its texts, which have its `text_style` and start at its `anchor`.
typedef enum { TABLE_NONE, TABLE_CELL, TABLE_RULE, TABLE_LAST_RULE } TablePart;

typedef struct PictureFile PictureFile;

typedef struct {
  ShapeKind kind;
  Rect bounds;  // Encloses the shape, whatever its kind.
  Color fill;
  Stroke stroke;
  float radius;
  const Point *points;
  int point_count;
  const char *text;
  Point anchor;
  TextStyle text_style;
  TextJoin join;  // Joined texts are in the order in which they are read, wherever they lie.
  bool right_to_left, in_right_to_left_line;
  bool is_label;  // Of one of the window's own controls.
  TablePart table_part;
  const PictureFile *picture;
} Shape;

// The advance width of one line. src/paint provides it.
typedef float (*MeasureText)(const char *text, Font font, float size);

typedef struct {
  Arena *arena;
  MeasureText measure;
  float width, height;
  Color background;
  const char *title, *description;  // For readers who cannot see it; they carry the values.
  ARRAY(Shape) shapes;
} Scene;

Scene *scene_new(Arena *arena, MeasureText measure, float width, float height, Color background);

// These copy their points and text into the scene's arena.
void scene_rect(Scene *scene, Rect bounds, float radius, Color fill, Stroke stroke);
void scene_ellipse(Scene *scene, Rect bounds, Color fill, Stroke stroke);
void scene_line(Scene *scene, Point from, Point to, Stroke stroke);
void scene_polyline(Scene *scene, const Point *points, int count, Stroke stroke);
void scene_polygon(Scene *scene, const Point *points, int count, Color fill, Stroke stroke);
void scene_curve(Scene *scene, const Point *points, int count, Stroke stroke);
// Returns the text's width.
float scene_text(Scene *scene, Point anchor, const char *text, TextStyle style);
// The picture is not copied.
void scene_picture(Scene *scene, Rect bounds, const PictureFile *picture, const char *description);
void scene_clip(Scene *scene, Rect bounds);
void scene_unclip(Scene *scene);
// Scales the shapes from `first_shape` on about the origin, then moves them by `offset`.
void scene_transform(Scene *scene, int first_shape, float scale, Point offset);

// The lengths of a dash and of the gap after it, for round caps; both 0 for a solid line.
void stroke_dashes(Stroke stroke, float lengths[2]);

#define NO_COLOR ((Color){0})
#define NO_STROKE ((Stroke){.width = 0})

static inline Stroke stroke_solid(Color color, float width) {
  return (Stroke){color, width, LINE_SOLID};
}

static inline TextStyle text_style(Font font, float size, Color color, Align align) {
  return (TextStyle){.font = font, .size = size, .color = color, .align = align};
}

// The baseline that centres digits and capitals of `size` on `middle`.
static inline float text_baseline(float middle, float size) {
  return middle + 0.364F * size;
}

// Where an upright text stands: `anchor` is on the baseline of its whole line.
static inline float shape_baseline(const Shape *text) {
  return text->anchor.y - text->text_style.rise * text->text_style.size;
}

static inline float float_clamp(float value, float low, float high) {
  return fmaxf(low, fminf(value, high));
}

static inline float rect_right(Rect rect) {
  return rect.x + rect.width;
}

static inline float rect_bottom(Rect rect) {
  return rect.y + rect.height;
}

static inline Point rect_center(Rect rect) {
  return (Point){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

static inline Rect rect_inset(Rect rect, float x, float y) {
  return (Rect){rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y};
}

static inline bool rect_contains(Rect rect, Point point) {
  return point.x >= rect.x && point.x < rect_right(rect) && point.y >= rect.y &&
         point.y < rect_bottom(rect);
}

static inline bool rect_overlaps(Rect a, Rect b) {
  return a.x < rect_right(b) && b.x < rect_right(a) && a.y < rect_bottom(b) && b.y < rect_bottom(a);
}
