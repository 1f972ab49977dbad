#include <stdlib.h>

#include "base/random.h"
#include "paint/halves.h"
#include "support/testing.h"

enum { WIDTH = 301, HEIGHT = 120 };

static cairo_surface_t *painted(const Scene *scene,
                                void (*paint)(cairo_t *, const Scene *, double)) {
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
  cairo_t *cairo = cairo_create(image);
  cairo_rectangle(cairo, 10, 0, 200, 50);
  cairo_rectangle(cairo, 90, 60, 211, 60);
  cairo_clip(cairo);
  cairo_translate(cairo, 3.5, 2);
  paint(cairo, scene, 1.5);
  cairo_destroy(cairo);
  cairo_surface_flush(image);
  return image;
}

static void two_halves_make_the_same_picture(void **state) {
  (void)state;
  Scene *scene = scene_new(test_arena(), NULL, 200, 80, (Color){255, 255, 255, true});
  Random random = {1};
  for (int i = 0; i < 300; i++)
    scene_rect(scene, (Rect){random_below(&random, 190), random_below(&random, 70), 12, 7}, 2,
               (Color){random_below(&random, 256), 80, 160, true}, (Stroke){0});
  cairo_surface_t *whole = painted(scene, paint_scene),
                  *halves = painted(scene, paint_scene_in_halves);
  const unsigned char *a = cairo_image_surface_get_data(whole),
                      *b = cairo_image_surface_get_data(halves);
  // Cairo shades the edge of a shape that a clip cuts a little differently.
  for (int i = 0; i < HEIGHT * cairo_image_surface_get_stride(whole); i++)
    assert_in_range(abs(a[i] - b[i]), 0, 32);
  cairo_surface_destroy(whole);
  cairo_surface_destroy(halves);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(two_halves_make_the_same_picture)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
