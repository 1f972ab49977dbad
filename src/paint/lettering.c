#include "paint/lettering.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "figure/direction.h"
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

// Glyphs with the text that they stand for, so that it can be selected and searched in a PDF.
typedef struct {
  Text text;
  ARRAY(cairo_glyph_t) glyphs;
  ARRAY(cairo_text_cluster_t) clusters;
} MeantGlyphs;

static void add_cluster(MeantGlyphs *meant, const char *text, const cairo_glyph_t *glyphs,
                        int count) {
  Arena *arena = meant->text.arena;
  text_append(&meant->text, text);
  for (int i = 0; i < count; i++) ARRAY_PUSH(arena, meant->glyphs, glyphs[i]);
  ARRAY_PUSH(arena, meant->clusters, (cairo_text_cluster_t){(int)strlen(text), count});
}

// Readers go by where glyphs lie. They would reverse the letters of an Arabic ligature, and take
// what is left of a syllable after its last mark for a space, so blank glyphs hold those places.
static void add_meaning(MeantGlyphs *meant, char *text, const Glyph *run,
                        const cairo_glyph_t *glyphs, int count, double size) {
  cairo_glyph_t blank = {run->face->blank, glyphs->x - run->offset.x * size,
                         glyphs->y - run->offset.y * size};
  bool is_ligature = blank.index && count == 1 && direction_has_right_to_left(text);
  for (int last; is_ligature && (last = utf8_start(text, (int)strlen(text) - 1)); text[last] = '\0')
    add_cluster(meant, text + last, &blank, 1);
  add_cluster(meant, text, glyphs, count);
  if (!blank.index || count == 1) return;
  blank.x += (run[count - 1].x + run[count - 1].advance - run->x) * size;
  ARRAY_PUSH(meant->text.arena, meant->glyphs, blank);
  ARRAY_LAST(meant->clusters).num_glyphs++;
}

static void show_with_text(cairo_t *cairo, Arena *scratch, const Shape *shape, const Glyph *run,
                           const cairo_glyph_t *glyphs, int count) {
  MeantGlyphs meant = {.text.arena = scratch};
  for (int first = 0, end = 1; first < count; end++) {
    const Glyph *glyph = &run[first];
    if (end < count && run[end].start == glyph->start) continue;
    const char *text =
        arena_strndup(scratch, shape->text + glyph->start, (size_t)(glyph->end - glyph->start));
    add_meaning(&meant, utf8_repaired(scratch, text), glyph, glyphs + first, end - first,
                shape->text_style.size);
    first = end;
  }
  cairo_set_font_face(cairo, run->face->cairo);
  cairo_show_text_glyphs(cairo, meant.text.bytes, meant.text.length, meant.glyphs.items,
                         meant.glyphs.count, meant.clusters.items, meant.clusters.count, 0);
}

static cairo_glyph_t *placed(Arena *arena, GlyphLine line, Point origin, double size) {
  cairo_glyph_t *glyphs = ARENA_ARRAY(arena, cairo_glyph_t, line.count);
  for (int i = 0; i < line.count; i++) {
    const Glyph *glyph = &line.glyphs[i];
    glyphs[i] = (cairo_glyph_t){glyph->index, origin.x + (glyph->x + glyph->offset.x) * size,
                                origin.y + glyph->offset.y * size};
  }
  return glyphs;
}

void lettering_draw(cairo_t *cairo, Arena *scratch, Point origin, const Shape *shape) {
  double size = shape->text_style.size;
  if (!(size > 0)) return;
  GlyphLine line = fonts_shape(scratch, shape->text, shape->text_style.font, shape->right_to_left);
  cairo_glyph_t *glyphs = placed(scratch, line, origin, size);
  set_unhinted(cairo);
  cairo_set_font_size(cairo, size);
  for (int first = 0, end = 1; first < line.count; end++) {
    const Glyph *run = &line.glyphs[first];
    if (end < line.count && line.glyphs[end].face == run->face) continue;
    if (cairo_surface_has_show_text_glyphs(cairo_get_target(cairo)))
      show_with_text(cairo, scratch, shape, run, glyphs + first, end - first);
    else
      show_on_pixels(cairo, run->face, size, glyphs + first, end - first);
    first = end;
  }
}

cairo_path_t *lettering_outline(Arena *scratch, const char *text, Font font, float size,
                                bool right_to_left) {
  cairo_surface_t *nowhere = cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, NULL);
  cairo_t *cairo = cairo_create(nowhere);
  set_unhinted(cairo);
  cairo_set_font_size(cairo, size);
  GlyphLine line = fonts_shape(scratch, text, font, right_to_left);
  const cairo_glyph_t *glyphs = placed(scratch, line, (Point){0, 0}, size);
  for (int i = 0; i < line.count; i++) {
    cairo_set_font_face(cairo, line.glyphs[i].face->cairo);
    cairo_glyph_path(cairo, &glyphs[i], 1);
  }
  cairo_path_t *path = cairo_copy_path(cairo);
  cairo_destroy(cairo);
  cairo_surface_destroy(nowhere);
  return path;
}
