#include "paint/lettering.h"

#include <math.h>

#include "base/text.h"
#include "base/utf8.h"
#include "paint/faces.h"
#include "paint/shifted_font.h"

// Larger glyphs are evenly enough spaced on whole pixels.
enum { SMALL_TEXT_PIXELS = 18 };

// The desktop's hinting settings must not change a picture.
static void set_unhinted(cairo_t *cairo) {
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_set_font_options(cairo, options);
  cairo_font_options_destroy(options);
}

static void show_on_pixels(cairo_t *cairo, const Face *face, double size, cairo_glyph_t *glyphs,
                           int count) {
  double across = 1, down = 0, x = 0, y = 0;
  cairo_user_to_device_distance(cairo, &across, &down);
  cairo_user_to_device(cairo, &x, &y);
  double scale = hypot(across, down), zero = (x * across + y * down) / scale;
  bool shifts = face->shifted && size * scale < SMALL_TEXT_PIXELS;
  for (cairo_glyph_t *glyph = glyphs; shifts && glyph < glyphs + count; glyph++) {
    double pixels = zero + glyph->x * scale + 0.5 / SHIFTS, whole = floor(pixels);
    glyph->index = SHIFTS * glyph->index + (unsigned)((pixels - whole) * SHIFTS);
    glyph->x = (whole - zero) / scale;
  }
  cairo_set_font_face(cairo, shifts ? face->shifted : face->cairo);
  cairo_show_glyphs(cairo, glyphs, count);
}

// With the text that the glyphs stand for, so that it can be selected and searched in a PDF.
static void show_with_text(cairo_t *cairo, Arena *scratch, const char *text, const Glyph *run,
                           const cairo_glyph_t *glyphs, int count) {
  Text meant = {.arena = scratch};
  ARRAY(cairo_text_cluster_t) clusters = {0};
  for (int i = 0; i < count; i++) {
    if (i == 0 || run[i].start != run[i - 1].start) {
      int before = meant.length;
      const char *own =
          arena_strndup(scratch, text + run[i].start, (size_t)(run[i].end - run[i].start));
      text_append(&meant, utf8_repaired(scratch, own));
      ARRAY_PUSH(scratch, clusters, (cairo_text_cluster_t){meant.length - before, 0});
    }
    ARRAY_LAST(clusters).num_glyphs++;
  }
  cairo_set_font_face(cairo, run->face->cairo);
  cairo_show_text_glyphs(cairo, meant.bytes, meant.length, glyphs, count, clusters.items,
                         clusters.count, 0);
}

void lettering_draw(cairo_t *cairo, Arena *scratch, Point origin, const Shape *shape) {
  double size = shape->text_style.size;
  if (!(size > 0)) return;
  GlyphLine line = fonts_shape(scratch, shape->text, shape->text_style.font, shape->right_to_left);
  cairo_glyph_t *glyphs = ARENA_ARRAY(scratch, cairo_glyph_t, line.count);
  for (int i = 0; i < line.count; i++) {
    const Glyph *glyph = &line.glyphs[i];
    glyphs[i] = (cairo_glyph_t){glyph->index, origin.x + (glyph->x + glyph->offset.x) * size,
                                origin.y + glyph->offset.y * size};
  }
  set_unhinted(cairo);
  cairo_set_font_size(cairo, size);
  for (int first = 0, end = 1; first < line.count; end++) {
    const Glyph *run = &line.glyphs[first];
    if (end < line.count && line.glyphs[end].face == run->face) continue;
    if (cairo_surface_has_show_text_glyphs(cairo_get_target(cairo)))
      show_with_text(cairo, scratch, shape->text, run, glyphs + first, end - first);
    else
      show_on_pixels(cairo, run->face, size, glyphs + first, end - first);
    first = end;
  }
}
