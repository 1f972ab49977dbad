#include "paint/shifted_font.h"

#include <math.h>
#include <stddef.h>

static const cairo_user_data_key_t ORIGINAL;

static cairo_status_t draw_glyph(cairo_scaled_font_t *font, unsigned long index, cairo_t *cairo,
                                 cairo_text_extents_t *extents) {
  (void)extents;
  double across = 1, down = 0;
  cairo_user_to_device_distance(cairo, &across, &down);
  cairo_glyph_t glyph = {index / SHIFTS, (double)(index % SHIFTS) / SHIFTS / hypot(across, down),
                         0};
  cairo_set_font_face(
      cairo, cairo_font_face_get_user_data(cairo_scaled_font_get_font_face(font), &ORIGINAL));
  cairo_glyph_path(cairo, &glyph, 1);
  cairo_fill(cairo);
  return CAIRO_STATUS_SUCCESS;
}

cairo_font_face_t *shifted_font_new(cairo_font_face_t *font) {
  cairo_font_face_t *shifted = cairo_user_font_face_create();
  cairo_user_font_face_set_render_glyph_func(shifted, draw_glyph);
  cairo_font_face_set_user_data(shifted, &ORIGINAL, font, NULL);
  return shifted;
}
