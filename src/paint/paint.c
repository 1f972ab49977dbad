#include "paint/paint.h"

#include <math.h>

// In pixels. Twice Cairo's default is still invisible, and makes curves quicker.
static const double CURVE_TOLERANCE = 0.2;

static const double THIN_LINE = 1.7;  // In pixels.

enum { CROWDED_SHAPES = 1500 };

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

// The round ends of a thin line's dashes are under a pixel, and would take most of its time.
static bool is_thin_on_screen(cairo_t *cairo, Stroke stroke) {
  double x = stroke.width, y = 0;
  cairo_user_to_device_distance(cairo, &x, &y);
  return x < THIN_LINE &&
         cairo_surface_get_type(cairo_get_target(cairo)) == CAIRO_SURFACE_TYPE_IMAGE;
}

static void stroke_path(cairo_t *cairo, Stroke stroke) {
  float lengths[2];
  stroke_dashes(stroke, lengths);
  bool square = is_thin_on_screen(cairo, stroke);
  float ends = square ? 0.9F * stroke.width : 0;
  cairo_set_line_cap(cairo, square ? CAIRO_LINE_CAP_BUTT : CAIRO_LINE_CAP_ROUND);
  cairo_set_dash(cairo, (double[]){lengths[0] + ends, lengths[1] - ends},
                 stroke.style == LINE_SOLID ? 0 : 2, 0);
  cairo_set_line_width(cairo, stroke.width);
  set_color(cairo, stroke.color);
  cairo_stroke(cairo);
}

static void paint_outline(cairo_t *cairo, const Shape *shape) {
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
  if (shape->stroke.color.visible && shape->stroke.width > 0) stroke_path(cairo, shape->stroke);
  cairo_new_path(cairo);
}

static void paint_text(cairo_t *cairo, const Shape *shape) {
  TextStyle style = shape->text_style;
  set_color(cairo, style.color);
  if (!style.upward) {
    fonts_show(cairo, (Point){shape->bounds.x, shape->anchor.y}, shape->text, style.font,
               style.size);
    return;
  }
  cairo_save(cairo);
  cairo_translate(cairo, shape->anchor.x, rect_bottom(shape->bounds));
  cairo_rotate(cairo, -M_PI_2);
  fonts_show(cairo, (Point){0, 0}, shape->text, style.font, style.size);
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

// In a crowd of small shapes, only long smooth curves show the difference.
static cairo_antialias_t antialias_for(const Scene *scene, const Shape *shape) {
  bool is_smooth = shape->kind == SHAPE_CURVE && shape->stroke.style == LINE_SOLID;
  return scene->shapes.count > CROWDED_SHAPES && !is_smooth ? CAIRO_ANTIALIAS_FAST
                                                            : CAIRO_ANTIALIAS_DEFAULT;
}

static void paint_shapes(cairo_t *cairo, const Scene *scene) {
  Rect visible = clip_bounds(cairo);
  int clips = 0;
  for (int i = 0; i < scene->shapes.count; i++) {
    const Shape *shape = &scene->shapes.items[i];
    float margin = 1 + shape->stroke.width + shape->text_style.size / 2;
    if (shape->kind == SHAPE_CLIP) {
      cairo_save(cairo);
      clip_to(cairo, shape->bounds);
      clips++;
    } else if (shape->kind == SHAPE_UNCLIP) {
      if (clips == 0) continue;
      cairo_restore(cairo);
      clips--;
    } else if (rect_overlaps(rect_inset(shape->bounds, -margin, -margin), visible)) {
      cairo_set_antialias(cairo, antialias_for(scene, shape));
      (shape->kind == SHAPE_TEXT ? paint_text : paint_outline)(cairo, shape);
    }
  }
  while (clips-- > 0) cairo_restore(cairo);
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
  paint_shapes(cairo, scene);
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
