#include "paint/paint.h"

#include <math.h>

#include "paint/lettering.h"
#include "paint/pictures.h"
#include "paint/raster.h"

// In pixels. Twice Cairo's default is still invisible, and makes curves quicker.
static const double CURVE_TOLERANCE = 0.2;
static const float UNDERLINE_DROP = 0.14F, UNDERLINE_WIDTH = 0.06F;  // Of the text's size.

static void set_color(cairo_t *cairo, Color color) {
  cairo_set_source_rgb(cairo, color.red / 255.0, color.green / 255.0, color.blue / 255.0);
}

static void trace_rect(cairo_t *cairo, Rect rect, double radius) {
  if (radius <= 0) {
    cairo_rectangle(cairo, rect.x, rect.y, rect.width, rect.height);
    return;
  }
  double left = rect.x + radius, right = rect_right(rect) - radius;
  double top = rect.y + radius, bottom = rect_bottom(rect) - radius;
  cairo_new_sub_path(cairo);
  cairo_arc(cairo, right, top, radius, -M_PI_2, 0);
  cairo_arc(cairo, right, bottom, radius, 0, M_PI_2);
  cairo_arc(cairo, left, bottom, radius, M_PI_2, M_PI);
  cairo_arc(cairo, left, top, radius, M_PI, 3 * M_PI_2);
  cairo_close_path(cairo);
}

static void trace_ellipse(cairo_t *cairo, Rect bounds) {
  Point center = rect_center(bounds);
  cairo_save(cairo);
  cairo_translate(cairo, center.x, center.y);
  cairo_scale(cairo, bounds.width / 2, bounds.height / 2);
  cairo_new_sub_path(cairo);
  cairo_arc(cairo, 0, 0, 1, 0, 2 * M_PI);
  cairo_close_path(cairo);
  cairo_restore(cairo);
}

static void trace_points(cairo_t *cairo, const Shape *shape) {
  const Point *points = shape->points;
  cairo_move_to(cairo, points[0].x, points[0].y);
  if (shape->kind == SHAPE_CURVE)
    for (int i = 1; i + 2 < shape->point_count; i += 3)
      cairo_curve_to(cairo, points[i].x, points[i].y, points[i + 1].x, points[i + 1].y,
                     points[i + 2].x, points[i + 2].y);
  else
    for (int i = 1; i < shape->point_count; i++) cairo_line_to(cairo, points[i].x, points[i].y);
  if (shape->kind == SHAPE_POLYGON) cairo_close_path(cairo);
}

static void stroke_path(cairo_t *cairo, const Raster *raster, const Shape *shape) {
  Stroke stroke = shape->stroke;
  // A plot's line may turn sharply.
  bool is_gentle = shape->kind == SHAPE_CURVE || shape->point_count <= 2;
  if (raster->pixels && is_gentle) {
    cairo_path_t *path = cairo_copy_path_flat(cairo);
    raster_line(raster, path, stroke);
    cairo_path_destroy(path);
    return;
  }
  float lengths[2];
  stroke_dashes(stroke, lengths);
  cairo_set_dash(cairo, (double[]){lengths[0], lengths[1]}, stroke.style == LINE_SOLID ? 0 : 2, 0);
  cairo_set_line_width(cairo, stroke.width);
  set_color(cairo, stroke.color);
  cairo_stroke(cairo);
}

static bool has_stroke(const Shape *shape) {
  return shape->stroke.color.visible && shape->stroke.width > 0;
}

static void paint_outline(cairo_t *cairo, const Raster *raster, const Shape *shape) {
  if (shape->kind == SHAPE_RECT)
    trace_rect(cairo, shape->bounds, shape->radius);
  else if (shape->kind == SHAPE_ELLIPSE)
    trace_ellipse(cairo, shape->bounds);
  else
    trace_points(cairo, shape);
  if (shape->fill.visible) {
    set_color(cairo, shape->fill);
    cairo_fill_preserve(cairo);
  }
  if (has_stroke(shape)) stroke_path(cairo, raster, shape);
  cairo_new_path(cairo);
}

// Cairo is quick with a plain rectangle, and exact with one that is thinner than a pixel.
static bool is_rounded_box(const Shape *shape) {
  if (shape->stroke.style != LINE_SOLID) return false;
  if (shape->kind == SHAPE_ELLIPSE) return shape->bounds.width == shape->bounds.height;
  return shape->kind == SHAPE_RECT && (shape->radius > 0 || has_stroke(shape));
}

// Cairo 1.18 would blur a baseline between two rows of pixels, and lose the fainter at a clip's
// edge.
static float crisp_baseline(const Raster *raster, float y) {
  if (!raster->pixels) return y;
  return (roundf(raster->origin.y + y * raster->scale) - raster->origin.y) / raster->scale;
}

static void paint_text(cairo_t *cairo, Arena *scratch, const Raster *raster, const Shape *shape) {
  TextStyle style = shape->text_style;
  set_color(cairo, style.color);
  if (!style.upward) {
    Point start = {shape->bounds.x, crisp_baseline(raster, shape_baseline(shape))};
    lettering_draw(cairo, scratch, start, shape);
    if (!style.link) return;
    cairo_rectangle(cairo, start.x, crisp_baseline(raster, start.y + UNDERLINE_DROP * style.size),
                    shape->bounds.width, UNDERLINE_WIDTH * style.size);
    cairo_fill(cairo);
    return;
  }
  cairo_save(cairo);
  cairo_translate(cairo, shape->anchor.x, rect_bottom(shape->bounds));
  cairo_rotate(cairo, -M_PI_2);
  lettering_draw(cairo, scratch, (Point){0, 0}, shape);
  cairo_restore(cairo);
}

static Rect clip_bounds(cairo_t *cairo) {
  double left, top, right, bottom;
  cairo_clip_extents(cairo, &left, &top, &right, &bottom);
  return (Rect){left, top, right - left, bottom - top};
}

// On whole pixels, because Cairo draws many times slower through a clip with soft edges.
static void clip_to(cairo_t *cairo, Rect bounds) {
  cairo_antialias_t antialias = cairo_get_antialias(cairo);
  cairo_set_antialias(cairo, CAIRO_ANTIALIAS_NONE);
  trace_rect(cairo, bounds, 0);
  cairo_clip(cairo);
  cairo_set_antialias(cairo, antialias);
}

static void paint_shape(cairo_t *cairo, Arena *scratch, const Raster *raster, const Shape *shape) {
  bool is_arrowhead = shape->kind == SHAPE_POLYGON && shape->point_count == 3 &&
                      shape->fill.visible && !has_stroke(shape);
  float radius = shape->kind == SHAPE_ELLIPSE ? shape->bounds.width / 2 : shape->radius;
  if (shape->kind == SHAPE_TEXT)
    paint_text(cairo, scratch, raster, shape);
  else if (shape->kind == SHAPE_PICTURE)
    pictures_draw(cairo, shape->picture, shape->bounds);
  else if (raster->pixels && is_rounded_box(shape))
    raster_box(raster, shape->bounds, radius, shape->fill, shape->stroke);
  else if (raster->pixels && is_arrowhead)
    raster_triangle(raster, shape->points, shape->fill);
  else
    paint_outline(cairo, raster, shape);
}

// Paints from `index` to the end of its clip, or of the scene, and returns where that is.
static int paint_shapes(cairo_t *cairo, const Scene *scene, int index) {
  Rect visible = clip_bounds(cairo);
  Raster raster = raster_open(cairo);
  Arena *scratch = arena_new();
  for (; index < scene->shapes.count && scene->shapes.items[index].kind != SHAPE_UNCLIP; index++) {
    const Shape *shape = &scene->shapes.items[index];
    float margin = 1 + shape->stroke.width + shape->text_style.size / 2;
    if (shape->kind == SHAPE_CLIP) {
      cairo_save(cairo);
      clip_to(cairo, shape->bounds);
      index = paint_shapes(cairo, scene, index + 1);
      cairo_restore(cairo);
    } else if (rect_overlaps(rect_inset(shape->bounds, -margin, -margin), visible)) {
      paint_shape(cairo, scratch, &raster, shape);
    }
  }
  arena_free(scratch);
  raster_close(&raster);
  return index;
}

void paint_scene(cairo_t *cairo, const Scene *scene, double scale) {
  cairo_save(cairo);
  cairo_new_path(cairo);
  if (scene->background.visible) {
    set_color(cairo, scene->background);
    cairo_rectangle(cairo, 0, 0, ceil(scene->width * scale), ceil(scene->height * scale));
    cairo_fill(cairo);
  }
  cairo_scale(cairo, scale, scale);
  cairo_set_tolerance(cairo, CURVE_TOLERANCE);
  cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
  for (int index = 0; index < scene->shapes.count; index++)
    index = paint_shapes(cairo, scene, index);
  cairo_restore(cairo);
}

cairo_surface_t *paint_image(const Scene *scene, double scale) {
  cairo_surface_t *image = cairo_image_surface_create(
      CAIRO_FORMAT_ARGB32, (int)lround(scene->width * scale), (int)lround(scene->height * scale));
  cairo_t *cairo = cairo_create(image);
  paint_scene(cairo, scene, scale);
  cairo_destroy(cairo);
  cairo_surface_flush(image);
  return image;
}
