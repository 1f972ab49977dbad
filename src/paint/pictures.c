#include "paint/pictures.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// The smallest that still has a pixel for each of the target's. From that, the quick filter will
// do.
static Bitmap bitmap_for(cairo_t *cairo, const PictureFile *picture, Rect bounds) {
  double across = bounds.width, down = 0;
  cairo_user_to_device_distance(cairo, &across, &down);
  int size = 0;
  while (size + 1 < picture->sizes.count && picture->sizes.items[size + 1].width >= across) size++;
  return picture->sizes.items[size];
}

// Cairo may keep the data for longer than the picture lives.
static void attach_copy(cairo_surface_t *surface, const char *type, const void *data, size_t size) {
  unsigned char *copy = malloc(size);
  if (copy &&
      cairo_surface_set_mime_data(surface, type, memcpy(copy, data, size), size, free, copy))
    free(copy);
}

// So that a PDF holds it once, and a JPEG as it is.
static void describe(cairo_surface_t *surface, const PictureFile *picture) {
  char name[2 * sizeof picture->identity + 1];
  snprintf(name, sizeof name, "%016" PRIx64, picture->identity);
  attach_copy(surface, CAIRO_MIME_TYPE_UNIQUE_ID, name, strlen(name));
  if (picture->is_jpeg)
    attach_copy(surface, CAIRO_MIME_TYPE_JPEG, picture->file.bytes, picture->file.size);
}

void pictures_draw(cairo_t *cairo, const PictureFile *picture, Rect bounds) {
  bool on_pixels = cairo_surface_get_type(cairo_get_target(cairo)) == CAIRO_SURFACE_TYPE_IMAGE;
  Bitmap bitmap = on_pixels ? bitmap_for(cairo, picture, bounds) : picture->sizes.items[0];
  cairo_surface_t *surface = cairo_image_surface_create_for_data(
      (unsigned char *)bitmap.pixels, picture->is_jpeg ? CAIRO_FORMAT_RGB24 : CAIRO_FORMAT_ARGB32,
      bitmap.width, bitmap.height, bitmap.width * (int)sizeof *bitmap.pixels);
  if (!on_pixels) describe(surface, picture);
  cairo_save(cairo);
  cairo_translate(cairo, bounds.x, bounds.y);
  cairo_scale(cairo, (double)bounds.width / bitmap.width, (double)bounds.height / bitmap.height);
  cairo_set_source_surface(cairo, surface, 0, 0);
  cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_BILINEAR);
  if (on_pixels) cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_PAD);
  cairo_rectangle(cairo, 0, 0, bitmap.width, bitmap.height);
  cairo_fill(cairo);
  cairo_restore(cairo);
  cairo_surface_destroy(surface);
}
