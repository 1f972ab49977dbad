// With no SDL2_ttf, a label is painted as any other text is, on a whole pixel's baseline.
#include "app/ui/platform/labels.h"

#include "paint/paint.h"

static float pixels_to_a_unit = 1;

bool labels_open(Error *error) {
  (void)error;
  return true;
}

void labels_close(void) {}

void labels_set_scale(float scale) {
  pixels_to_a_unit = scale;
}

void labels_draw(cairo_t *cairo, const Shape *shape) {
  Shape label = *shape;
  label.anchor.y = roundf(label.anchor.y * pixels_to_a_unit) / pixels_to_a_unit;
  Scene scene = {.arena = arena_new()};
  ARRAY_PUSH(scene.arena, scene.shapes, label);
  cairo_save(cairo);
  cairo_identity_matrix(cairo);
  paint_scene(cairo, &scene, pixels_to_a_unit);
  cairo_restore(cairo);
  arena_free(scene.arena);
}
