#include <math.h>
#include <pthread.h>

#include "paint/paint.h"
#include "support/testing.h"

static const Color WHITE = {255, 255, 255, true}, RED = {255, 0, 0, true};

static uint32_t pixel_at(cairo_surface_t *image, int x, int y) {
  const unsigned char *row =
      cairo_image_surface_get_data(image) + y * cairo_image_surface_get_stride(image);
  return ((const uint32_t *)row)[x];
}

static void shapes_are_scaled_and_clipped(void **state) {
  (void)state;
  Scene *scene = scene_new(test_arena(), fonts_measure, 40, 20, WHITE);
  scene_clip(scene, (Rect){0, 0, 10, 20});
  scene_rect(scene, (Rect){0, 0, 20, 20}, 0, RED, NO_STROKE);
  scene_unclip(scene);
  scene_ellipse(scene, (Rect){20, 0, 20, 20}, RED, NO_STROKE);
  cairo_surface_t *image = paint_image(scene, 2);
  assert_int_equal(cairo_image_surface_get_width(image), 80);
  assert_int_equal(pixel_at(image, 19, 20), 0xFFFF0000);
  assert_int_equal(pixel_at(image, 21, 20), 0xFFFFFFFF);
  assert_int_equal(pixel_at(image, 60, 20), 0xFFFF0000);
  assert_int_equal(pixel_at(image, 41, 1), 0xFFFFFFFF);
  cairo_surface_destroy(image);
}

static void ink_stays_in_the_bounds_of_its_text(void **state) {
  (void)state;
  for (int variant = 0; variant < 6; variant++) {
    Scene *scene = scene_new(test_arena(), fonts_measure, 300, 300, NO_COLOR);
    TextStyle style = {FONT_BOLD, 20, RED, (Align)(variant % 3), .upward = variant >= 3};
    scene_text(scene, (Point){150, 150}, "up 2(n − 1)", style);
    Rect bounds = rect_inset(scene->shapes.items[0].bounds, -2, -2);
    cairo_surface_t *image = paint_image(scene, 1);
    int inked = 0;
    for (int y = 0; y < 300; y++)
      for (int x = 0; x < 300; x++) {
        if (!pixel_at(image, x, y)) continue;
        assert_true(rect_contains(bounds, (Point){x, y}));
        inked++;
      }
    assert_true(inked > 200);
    cairo_surface_destroy(image);
  }
}

static void bad_bytes_and_other_scripts_do_not_stop_the_painting(void **state) {
  (void)state;
  Scene *scene = scene_new(test_arena(), fonts_measure, 300, 40, WHITE);
  scene_text(scene, (Point){0, 15}, "a\xFF\xED\xA0\x80\xEF\xBF\xBF שלום 前缀 \xE2",
             text_style(FONT_REGULAR, 12, RED, ALIGN_LEFT));
  scene_rect(scene, (Rect){0, 30, 10, 10}, 0, RED, NO_STROKE);
  cairo_surface_t *image = paint_image(scene, 1);
  assert_int_equal(pixel_at(image, 5, 35), 0xFFFF0000);
  cairo_surface_destroy(image);
}

static void *measure_greek(void *width) {
  *(float *)width = fonts_measure("αβγδ ≤ Ж", FONT_ITALIC, 10);
  return NULL;
}

static void widths_scale_and_agree_between_threads(void **state) {
  (void)state;
  pthread_t threads[4];
  float widths[4];
  for (int i = 0; i < 4; i++) pthread_create(&threads[i], NULL, measure_greek, &widths[i]);
  for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);
  assert_true(widths[0] > 0);
  for (int i = 0; i < 4; i++)
    assert_true(fabsf(7 * widths[i] - fonts_measure("αβγδ ≤ Ж", FONT_ITALIC, 70)) < 0.01F);
  assert_true(fonts_measure("iii", FONT_MONO, 10) == fonts_measure("WWW", FONT_MONO, 10));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(shapes_are_scaled_and_clipped),
      cmocka_unit_test(ink_stays_in_the_bounds_of_its_text),
      cmocka_unit_test(bad_bytes_and_other_scripts_do_not_stop_the_painting),
      cmocka_unit_test(widths_scale_and_agree_between_threads),
  };
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  fonts_release();
  return failures;
}
