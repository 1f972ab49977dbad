// Each half gets a surface of its own over the same pixels, with the caller's clip cut to its side.
#include "paint/halves.h"

#include <math.h>
#include "base/platform/thread.h"

// Fewer are painted sooner than a thread starts.
enum { SHAPES_WORTH_SHARING = 200 };

typedef struct {
  cairo_t *cairo;
  const Scene *scene;
  double scale;
} Half;

// `clip` is in the user space of `whole`, as are `left` and `right`.
static cairo_t *open_half(cairo_t *whole, const cairo_rectangle_list_t *clip, double left,
                          double right) {
  cairo_surface_t *image = cairo_get_target(whole);
  cairo_surface_t *view = cairo_image_surface_create_for_data(
      cairo_image_surface_get_data(image), cairo_image_surface_get_format(image),
      cairo_image_surface_get_width(image), cairo_image_surface_get_height(image),
      cairo_image_surface_get_stride(image));
  cairo_t *cairo = cairo_create(view);
  cairo_surface_destroy(view);
  cairo_matrix_t matrix;
  cairo_get_matrix(whole, &matrix);
  cairo_set_matrix(cairo, &matrix);
  for (int i = 0; i < clip->num_rectangles; i++) {
    const cairo_rectangle_t *part = &clip->rectangles[i];
    double from = fmax(part->x, left), to = fmin(part->x + part->width, right);
    if (from < to) cairo_rectangle(cairo, from, part->y, to - from, part->height);
  }
  cairo_clip(cairo);
  return cairo;
}

static void *paint_half(void *argument) {
  Half *half = argument;
  paint_scene(half->cairo, half->scene, half->scale);
  cairo_destroy(half->cairo);
  return NULL;
}

static void share(cairo_t *cairo, const cairo_rectangle_list_t *clip, const Scene *scene,
                  double scale) {
  double left, top, right, bottom;
  cairo_clip_extents(cairo, &left, &top, &right, &bottom);
  // On a whole pixel, so that no pixel belongs to both.
  double middle = (left + right) / 2;
  cairo_user_to_device(cairo, &middle, &top);
  middle = round(middle);
  cairo_device_to_user(cairo, &middle, &top);

  cairo_surface_flush(cairo_get_target(cairo));
  Half halves[2] = {{open_half(cairo, clip, left, middle), scene, scale},
                    {open_half(cairo, clip, middle, right), scene, scale}};
  Thread thread;
  if (!thread_start(&thread, paint_half, &halves[1])) paint_half(&halves[1]);
  paint_half(&halves[0]);
  thread_join(&thread);
  cairo_surface_mark_dirty(cairo_get_target(cairo));
}

void paint_scene_in_halves(cairo_t *cairo, const Scene *scene, double scale) {
  cairo_rectangle_list_t *clip =
      scene->shapes.count < SHAPES_WORTH_SHARING ? NULL : cairo_copy_clip_rectangle_list(cairo);
  if (clip && clip->status == CAIRO_STATUS_SUCCESS)
    share(cairo, clip, scene, scale);
  else
    paint_scene(cairo, scene, scale);
  if (clip) cairo_rectangle_list_destroy(clip);
}
