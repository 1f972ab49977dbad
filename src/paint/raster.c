// Everything below the public functions is in pixels, whose middles lie at halves.
#include "paint/raster.h"

#include <math.h>
#include <stdint.h>

// A path is cut into stretches, each of which owns the pixels between the lines that halve its two
// joints. So no pixel is shaded twice, and joints leave no mark.
typedef struct {
  Point from, direction;
  float length;
  Point start_normal, end_normal;  // Of those lines, pointing onward; (0, 0) at an open end.
  float travelled;                 // Along the path, up to `from`.
  bool is_last;
} Stretch;

typedef struct {
  uint32_t color;
  float width;
  float dash, period;  // 0 for a solid line.
} Pen;

typedef struct {
  Point center, half;
  float radius;
  uint32_t fill;  // 0 for none.
  Pen pen;
} Box;

// The ends are one past the last.
typedef struct {
  int left, top, right, bottom;
} Pixels;

// fminf and fmaxf are calls, for the sake of NaN, and these run for every pixel.
static float lesser(float a, float b) {
  return a < b ? a : b;
}

static float greater(float a, float b) {
  return a > b ? a : b;
}

static bool is_plain_image(cairo_surface_t *surface) {
  if (cairo_surface_get_type(surface) != CAIRO_SURFACE_TYPE_IMAGE) return false;
  cairo_format_t format = cairo_image_surface_get_format(surface);
  double x, y, across, down;
  cairo_surface_get_device_offset(surface, &x, &y);
  cairo_surface_get_device_scale(surface, &across, &down);
  return (format == CAIRO_FORMAT_ARGB32 || format == CAIRO_FORMAT_RGB24) && x == 0 && y == 0 &&
         across == 1 && down == 1;
}

Raster raster_open(cairo_t *cairo) {
  cairo_surface_t *image = cairo_get_group_target(cairo);
  cairo_matrix_t matrix;
  cairo_get_matrix(cairo, &matrix);
  bool is_upright = matrix.xx > 0 && matrix.xx == matrix.yy && matrix.xy == 0 && matrix.yx == 0;
  if (!is_upright || !is_plain_image(image)) return (Raster){0};
  cairo_save(cairo);
  cairo_identity_matrix(cairo);
  cairo_rectangle(cairo, 0, 0, cairo_image_surface_get_width(image),
                  cairo_image_surface_get_height(image));
  cairo_clip(cairo);
  cairo_rectangle_list_t *clip = cairo_copy_clip_rectangle_list(cairo);
  cairo_restore(cairo);
  return (Raster){.image = image,
                  .pixels = clip->status ? NULL : cairo_image_surface_get_data(image),
                  .stride = cairo_image_surface_get_stride(image),
                  .scale = (float)matrix.xx,
                  .origin = {(float)matrix.x0, (float)matrix.y0},
                  .clip = clip};
}

void raster_close(Raster *raster) {
  if (raster->clip) cairo_rectangle_list_destroy(raster->clip);
  *raster = (Raster){0};
}

static Point in_pixels(const Raster *raster, Point point) {
  return (Point){raster->origin.x + point.x * raster->scale,
                 raster->origin.y + point.y * raster->scale};
}

static uint32_t packed(Color color) {
  return color.visible ? 0xFF000000U | color.red << 16 | color.green << 8 | color.blue : 0;
}

static Pen pen_of(const Raster *raster, Stroke stroke) {
  stroke.width *= stroke.color.visible ? raster->scale : 0;
  float lengths[2];
  stroke_dashes(stroke, lengths);
  return (Pen){packed(stroke.color), stroke.width, lengths[0], lengths[0] + lengths[1]};
}

// The pixels of one part of the clip whose middles are within `reach` of the box from `a` to `b`.
static bool pixels_near(const Raster *raster, int part, Point a, Point b, float reach,
                        Pixels *near) {
  const cairo_rectangle_t *clip = &raster->clip->rectangles[part];
  float left = greater(lesser(a.x, b.x) - reach + 0.5F, (float)clip->x);
  float top = greater(lesser(a.y, b.y) - reach + 0.5F, (float)clip->y);
  float right = lesser(greater(a.x, b.x) + reach + 0.5F, (float)(clip->x + clip->width));
  float bottom = lesser(greater(a.y, b.y) + reach + 0.5F, (float)(clip->y + clip->height));
  if (left >= right || top >= bottom) return false;
  *near = (Pixels){(int)left, (int)top, (int)right, (int)bottom};
  return true;
}

static uint32_t *row_of(const Raster *raster, int y) {
  return (uint32_t *)(raster->pixels + (size_t)y * (size_t)raster->stride);
}

// Two channels at a time. Colours are opaque, so this is also right for premultiplied alpha.
static inline void shade(uint32_t *pixel, uint32_t color, float cover) {
  if (!(cover > 0)) return;
  uint32_t share = (uint32_t)(lesser(cover, 1) * 256), rest = 256 - share;
  uint32_t even = (color & 0xFF00FF) * share + (*pixel & 0xFF00FF) * rest + 0x800080;
  uint32_t odd = (color >> 8 & 0xFF00FF) * share + (*pixel >> 8 & 0xFF00FF) * rest + 0x800080;
  *pixel = (even >> 8 & 0xFF00FF) | (odd & 0xFF00FF00);
}

// How much of a pixel a line covers whose middle is `distance` away.
static float line_cover(float width, float distance) {
  return lesser(width, width / 2 + 0.5F - distance);
}

// From the edge of the box: negative inside.
static float box_distance(const Box *box, int x, int y) {
  float across = fabsf((float)x + 0.5F - box->center.x) - box->half.x + box->radius;
  float down = fabsf((float)y + 0.5F - box->center.y) - box->half.y + box->radius;
  bool in_corner = across > 0 && down > 0;
  return (in_corner ? sqrtf(across * across + down * down) : greater(across, down)) - box->radius;
}

// Away from its sides, a row of a box is all alike.
static void shade_box(const Raster *raster, const Box *box, Pixels near) {
  float straight = box->center.x + box->half.x - greater(box->radius, box->pen.width / 2 + 1);
  int straight_end = (int)greater(0, lesser(straight, (float)near.right));
  for (int y = near.top; y < near.bottom; y++) {
    uint32_t *row = row_of(raster, y);
    for (int x = near.left, end; x < near.right; x = end) {
      end = x < straight_end && (float)x >= 2 * box->center.x - straight ? straight_end : x + 1;
      float distance = box_distance(box, x, y);
      float fill = box->fill ? 0.5F - distance : 0;
      float outline = line_cover(box->pen.width, fabsf(distance));
      if (fill >= 1)
        for (int i = x; i < end; i++) row[i] = box->fill;
      else if (fill > 0)
        for (int i = x; i < end; i++) shade(&row[i], box->fill, fill);
      for (int i = x; outline > 0 && i < end; i++) shade(&row[i], box->pen.color, outline);
    }
  }
}

void raster_box(const Raster *raster, Rect bounds, float radius, Color fill, Stroke stroke) {
  Point low = in_pixels(raster, (Point){bounds.x, bounds.y});
  Point high = in_pixels(raster, (Point){rect_right(bounds), rect_bottom(bounds)});
  Box box = {.center = in_pixels(raster, rect_center(bounds)),
             .half = {(high.x - low.x) / 2, (high.y - low.y) / 2},
             .radius = greater(radius, 0) * raster->scale,
             .fill = packed(fill),
             .pen = pen_of(raster, stroke)};
  cairo_surface_flush(raster->image);
  Pixels near;
  for (int part = 0; part < raster->clip->num_rectangles; part++)
    if (pixels_near(raster, part, low, high, box.pen.width / 2 + 0.5F, &near))
      shade_box(raster, &box, near);
  cairo_surface_mark_dirty(raster->image);
}

static Stretch stretch_between(Point from, Point to) {
  Point way = {to.x - from.x, to.y - from.y};
  float length = sqrtf(way.x * way.x + way.y * way.y);
  Point direction = length > 0 ? (Point){way.x / length, way.y / length} : (Point){1, 0};
  return (Stretch){.from = from, .direction = direction, .length = length};
}

static Point offset_of(const Stretch *stretch, int x, int y) {
  return (Point){(float)x + 0.5F - stretch->from.x, (float)y + 0.5F - stretch->from.y};
}

static float dot(Point a, Point b) {
  return a.x * b.x + a.y * b.y;
}

static float cross(Point a, Point b) {
  return a.x * b.y - a.y * b.x;
}

// `turn` is 1 or -1, whichever makes the inside positive.
static void shade_triangle(const Raster *raster, const Stretch sides[3], float turn, uint32_t color,
                           Pixels near) {
  for (int y = near.top; y < near.bottom; y++)
    for (int x = near.left; x < near.right; x++) {
      float cover = 1;
      for (const Stretch *side = sides; side < sides + 3 && cover > 0; side++)
        cover *= lesser(1, 0.5F + turn * cross(side->direction, offset_of(side, x, y)));
      shade(&row_of(raster, y)[x], color, cover);
    }
}

void raster_triangle(const Raster *raster, const Point corners[3], Color fill) {
  Point low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
  Stretch sides[3];
  for (int i = 0; i < 3; i++) {
    Point corner = in_pixels(raster, corners[i]);
    sides[i] = stretch_between(corner, in_pixels(raster, corners[(i + 1) % 3]));
    low = (Point){lesser(low.x, corner.x), lesser(low.y, corner.y)};
    high = (Point){greater(high.x, corner.x), greater(high.y, corner.y)};
  }
  float turn = cross(sides[0].direction, sides[1].direction);
  cairo_surface_flush(raster->image);
  Pixels near;
  for (int part = 0; turn != 0 && part < raster->clip->num_rectangles; part++)
    if (pixels_near(raster, part, low, high, 0.5F, &near))
      shade_triangle(raster, sides, copysignf(1, turn), packed(fill), near);
  cairo_surface_mark_dirty(raster->image);
}

static Point end_of(const Stretch *stretch) {
  return (Point){stretch->from.x + stretch->direction.x * stretch->length,
                 stretch->from.y + stretch->direction.y * stretch->length};
}

// From a place along a stretch to the nearest dash. None starts past the path's end.
static float distance_to_dash(const Stretch *stretch, const Pen *pen, float along) {
  float position = stretch->travelled + along;
  position -= pen->period * (float)(int)(position / pen->period);
  float to_next = pen->period - position;
  if (stretch->is_last && along + to_next > stretch->length) to_next = INFINITY;
  return greater(0, lesser(position - pen->dash, to_next));
}

static float stretch_cover(const Stretch *stretch, const Pen *pen, int x, int y) {
  Point offset = offset_of(stretch, x, y);
  float along = dot(offset, stretch->direction), across = cross(offset, stretch->direction);
  if (along < pen->width + 1 || along > stretch->length - pen->width - 1) {
    Point end = end_of(stretch), past_end = {(float)x + 0.5F - end.x, (float)y + 0.5F - end.y};
    if (dot(offset, stretch->start_normal) < 0 || dot(past_end, stretch->end_normal) > 0) return 0;
  }
  float nearest = lesser(greater(along, 0), stretch->length), beyond = fabsf(along - nearest);
  if (pen->period > 0) beyond += distance_to_dash(stretch, pen, nearest);
  return line_cover(pen->width,
                    beyond > 0 ? sqrtf(across * across + beyond * beyond) : fabsf(across));
}

static void shade_stretch(const Raster *raster, const Stretch *stretch, const Pen *pen,
                          Pixels near) {
  Point direction = stretch->direction;
  // Each row meets the stretch's line in a short span, unless the line is all but level.
  bool is_level = fabsf(direction.y) < 0.001F;
  float slope = is_level ? 0 : direction.x / direction.y;
  float half_span = is_level ? INFINITY : (pen->width / 2 + 0.5F) / fabsf(direction.y);
  for (int y = near.top; y < near.bottom; y++) {
    float middle = stretch->from.x + slope * ((float)y + 0.5F - stretch->from.y) + 0.5F;
    int end = (int)lesser(greater(middle + half_span, 0), (float)near.right);
    int x = (int)lesser(greater(middle - half_span, (float)near.left), (float)near.right);
    for (uint32_t *row = row_of(raster, y); x < end; x++)
      shade(&row[x], pen->color, stretch_cover(stretch, pen, x, y));
  }
}

static void put_stretch(const Raster *raster, const Stretch *stretch, const Pen *pen) {
  Pixels near;
  for (int part = 0; part < raster->clip->num_rectangles; part++)
    if (pixels_near(raster, part, stretch->from, end_of(stretch), pen->width / 2 + 0.5F, &near))
      shade_stretch(raster, stretch, pen, near);
}

static Point path_point(const Raster *raster, const cairo_path_data_t *element) {
  return in_pixels(raster, (Point){(float)element[1].point.x, (float)element[1].point.y});
}

void raster_line(const Raster *raster, const cairo_path_t *path, Stroke stroke) {
  Pen pen = pen_of(raster, stroke);
  if (path->num_data < 2 || !(pen.width > 0)) return;
  cairo_surface_flush(raster->image);
  Point at = path_point(raster, path->data);
  Stretch last = stretch_between(at, at);
  // A closed path ends with a move to its start, which so becomes its last stretch.
  for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
    if (path->data[i].header.type == CAIRO_PATH_CLOSE_PATH) continue;
    Stretch next = stretch_between(at, path_point(raster, &path->data[i]));
    if (next.length == 0) continue;
    at = path_point(raster, &path->data[i]);
    if (last.length > 0) {
      next.travelled = last.travelled + last.length;
      next.start_normal = last.end_normal =
          (Point){last.direction.x + next.direction.x, last.direction.y + next.direction.y};
      put_stretch(raster, &last, &pen);
    }
    last = next;
  }
  last.is_last = true;
  put_stretch(raster, &last, &pen);
  cairo_surface_mark_dirty(raster->image);
}
