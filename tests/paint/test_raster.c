// What goes straight onto an image's pixels, against what Cairo makes of the same scene.
#include <stdlib.h>

#include "base/random.h"
#include "paint/paint.h"
#include "support/testing.h"

enum { WIDTH = 240, HEIGHT = 150, SHAPES = 600, KINDS = 6 };
static const Color BLACK = {0, 0, 0, true}, GREY = {120, 120, 120, true};

static float up_to(Random *random, float limit) {
  return limit * (float)random_below(random, 1000) / 1000;
}

static void add_shape(Scene *scene, int kind, Random *random) {
  Stroke stroke = {BLACK, 0.8F + up_to(random, 2), (LineStyle)random_below(random, 3)};
  Rect box = {up_to(random, 80) - 10, up_to(random, 50) - 10, 12 + up_to(random, 90),
              12 + up_to(random, 50)};
  Point from = {box.x, box.y}, to = {rect_right(box), rect_bottom(box)};
  if (kind == 0)
    scene_line(scene, from, random_below(random, 2) ? to : (Point){to.x, from.y}, stroke);
  if (kind == 1) scene_curve(scene, (Point[]){from, {from.x, to.y}, {to.x, from.y}, to}, 4, stroke);
  if (kind == 2) scene_rect(scene, box, up_to(random, 12), GREY, stroke);
  if (kind == 3) scene_rect(scene, box, 0, NO_COLOR, stroke);
  if (kind == 4) scene_ellipse(scene, (Rect){box.x, box.y, box.height, box.height}, GREY, stroke);
  if (kind == 5)
    scene_polygon(scene, (Point[]){from, {from.x + 8, from.y}, {from.x + 4, from.y + 8}}, 3, BLACK,
                  NO_STROKE);
}

// Only Cairo can paint on a surface whose pixels are offset.
static cairo_surface_t *painted(const Scene *scene, int offset) {
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
  cairo_surface_set_device_offset(image, offset, 0);
  cairo_t *cairo = cairo_create(image);
  cairo_translate(cairo, -offset, 0);
  cairo_rectangle(cairo, -20, -20, 150, 80);
  cairo_rectangle(cairo, 30, 60, 300, 300);
  cairo_clip(cairo);
  cairo_translate(cairo, 3.25, 2);
  paint_scene(cairo, scene, 1.5);
  cairo_destroy(cairo);
  cairo_surface_flush(image);
  return image;
}

static void every_shape_looks_as_cairo_paints_it(void **state) {
  (void)state;
  Random random = {1};
  int all_differences = 0;
  for (int shape = 0; shape < SHAPES; shape++) {
    Scene *scene = scene_new(test_arena(), NULL, WIDTH, HEIGHT, NO_COLOR);
    add_shape(scene, shape % KINDS, &random);
    cairo_surface_t *ours = painted(scene, 0), *theirs = painted(scene, 1);
    const unsigned char *a = cairo_image_surface_get_data(ours),
                        *b = cairo_image_surface_get_data(theirs);
    int ink = 0, difference = 0, strays = 0;
    for (int i = 0; i < HEIGHT * cairo_image_surface_get_stride(ours); i++) {
      ink += b[i];
      difference += abs(a[i] - b[i]);
      strays += abs(a[i] - b[i]) > 100;
    }
    // A dot of a pixel or so is a little bolder, and dashes may meet differently in a corner.
    int allowed = scene->shapes.items[0].stroke.style == LINE_DOTTED ? ink / 2 : ink / 6;
    if (difference > allowed + 64 || strays > 4)
      fail_msg("shape %d: %d of %d differs, with %d strays", shape, difference, ink, strays);
    all_differences += difference;
    cairo_surface_destroy(ours);
    cairo_surface_destroy(theirs);
  }
  assert_true(all_differences > 0);  // Or Cairo painted both.
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_shape_looks_as_cairo_paints_it)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
