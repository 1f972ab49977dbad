#include "figure/scene.h"

#include <assert.h>
#include <math.h>

#include "figure/direction.h"

// How far a line of text reaches above and below its baseline, as shares of its size.
static const float ASCENT = 0.78F, DESCENT = 0.22F;

Scene *scene_new(Arena *arena, MeasureText measure, float width, float height, Color background) {
  Scene *scene = ARENA_NEW(arena, Scene);
  *scene = (Scene){.arena = arena,
                   .measure = measure,
                   .width = width,
                   .height = height,
                   .background = background,
                   .title = "",
                   .description = ""};
  return scene;
}

static void add(Scene *scene, Shape shape) {
  ARRAY_PUSH(scene->arena, scene->shapes, shape);
}

void scene_rect(Scene *scene, Rect bounds, float radius, Color fill, Stroke stroke) {
  if (bounds.width <= 0 || bounds.height <= 0) return;
  radius = fminf(radius, fminf(bounds.width, bounds.height) / 2);
  add(scene,
      (Shape){
          .kind = SHAPE_RECT, .bounds = bounds, .radius = radius, .fill = fill, .stroke = stroke});
}

void scene_ellipse(Scene *scene, Rect bounds, Color fill, Stroke stroke) {
  if (bounds.width <= 0 || bounds.height <= 0) return;
  add(scene, (Shape){.kind = SHAPE_ELLIPSE, .bounds = bounds, .fill = fill, .stroke = stroke});
}

static void add_path(Scene *scene, ShapeKind kind, const Point *points, int count, Color fill,
                     Stroke stroke) {
  if (count < 2) return;
  Point low = points[0], high = points[0];
  for (int i = 1; i < count; i++) {
    low = (Point){fminf(low.x, points[i].x), fminf(low.y, points[i].y)};
    high = (Point){fmaxf(high.x, points[i].x), fmaxf(high.y, points[i].y)};
  }
  add(scene, (Shape){.kind = kind,
                     .bounds = {low.x, low.y, high.x - low.x, high.y - low.y},
                     .fill = fill,
                     .stroke = stroke,
                     .points = arena_copy(scene->arena, points, sizeof(Point) * (size_t)count),
                     .point_count = count});
}

void scene_line(Scene *scene, Point from, Point to, Stroke stroke) {
  scene_polyline(scene, (Point[]){from, to}, 2, stroke);
}

void scene_polyline(Scene *scene, const Point *points, int count, Stroke stroke) {
  add_path(scene, SHAPE_POLYLINE, points, count, NO_COLOR, stroke);
}

void scene_polygon(Scene *scene, const Point *points, int count, Color fill, Stroke stroke) {
  add_path(scene, SHAPE_POLYGON, points, count, fill, stroke);
}

void scene_curve(Scene *scene, const Point *points, int count, Stroke stroke) {
  add_path(scene, SHAPE_CURVE, points, count, NO_COLOR, stroke);
}

float scene_text(Scene *scene, Point anchor, const char *text, TextStyle style) {
  if (!*text) return 0;
  float width = scene->measure(text, style.font, style.size);
  float before = style.align == ALIGN_LEFT ? 0 : style.align == ALIGN_CENTER ? width / 2 : width;
  float above = (ASCENT + style.rise) * style.size, height = (ASCENT + DESCENT) * style.size;
  Rect bounds = style.upward ? (Rect){anchor.x - above, anchor.y + before - width, height, width}
                             : (Rect){anchor.x - before, anchor.y - above, width, height};
  bool right_to_left = direction_of(text) == RIGHT_TO_LEFT;
  add(scene, (Shape){.kind = SHAPE_TEXT,
                     .bounds = bounds,
                     .text = arena_strdup(scene->arena, text),
                     .anchor = anchor,
                     .text_style = style,
                     .right_to_left = right_to_left,
                     .in_right_to_left_line = right_to_left});
  return width;
}

void scene_picture(Scene *scene, Rect bounds, const PictureFile *picture, const char *description) {
  if (bounds.width <= 0 || bounds.height <= 0) return;
  add(scene, (Shape){.kind = SHAPE_PICTURE,
                     .bounds = bounds,
                     .text = arena_strdup(scene->arena, description),
                     .picture = picture});
}

void scene_clip(Scene *scene, Rect bounds) {
  add(scene, (Shape){.kind = SHAPE_CLIP, .bounds = bounds});
}

void scene_unclip(Scene *scene) {
  add(scene, (Shape){.kind = SHAPE_UNCLIP});
}

static Point transformed(Point point, float scale, Point offset) {
  return (Point){point.x * scale + offset.x, point.y * scale + offset.y};
}

void scene_transform(Scene *scene, int first_shape, float scale, Point offset) {
  assert(first_shape >= 0 && first_shape <= scene->shapes.count);
  for (int i = first_shape; i < scene->shapes.count; i++) {
    Shape *shape = &scene->shapes.items[i];
    Point corner = transformed((Point){shape->bounds.x, shape->bounds.y}, scale, offset);
    shape->bounds =
        (Rect){corner.x, corner.y, shape->bounds.width * scale, shape->bounds.height * scale};
    shape->stroke.width *= scale;
    shape->radius *= scale;
    shape->anchor = transformed(shape->anchor, scale, offset);
    shape->text_style.size *= scale;
    Point *points = (Point *)shape->points;  // The scene's own copy.
    for (int p = 0; p < shape->point_count; p++) points[p] = transformed(points[p], scale, offset);
  }
}

void stroke_dashes(Stroke stroke, float lengths[2]) {
  static const float widths[][2] = {
      [LINE_SOLID] = {0, 0}, [LINE_DASHED] = {2.4F, 2.8F}, [LINE_DOTTED] = {0.05F, 2.2F}};
  for (int i = 0; i < 2; i++) lengths[i] = widths[stroke.style][i] * stroke.width;
}
