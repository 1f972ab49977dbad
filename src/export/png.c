// Through libpng, not Cairo's writer, which tries every filter on every row. A slide is flat colour
// and repeated glyphs, which light compression with no filter packs well, several times as fast.
#include <errno.h>
#include <png.h>

#include "base/utf8.h"
#include "export/series.h"
#include "paint/paint.h"

static void pack_opaque_row(const uint32_t *pixels, int width, png_bytep row) {
  for (int x = 0; x < width; x++) {
    *row++ = (png_byte)(pixels[x] >> 16);
    *row++ = (png_byte)(pixels[x] >> 8);
    *row++ = (png_byte)pixels[x];
  }
}

// Cairo multiplies colours by their alpha, and PNG does not.
static void pack_transparent_row(const uint32_t *pixels, int width, png_bytep row) {
  for (int x = 0; x < width; x++) {
    uint32_t alpha = pixels[x] >> 24;
    for (int shift = 16; shift >= 0; shift -= 8)
      *row++ = alpha ? (png_byte)(((pixels[x] >> shift & 0xFF) * 255 + alpha / 2) / alpha) : 0;
    *row++ = (png_byte)alpha;
  }
}

static png_text text_chunk(Arena *arena, const char *key, const char *text) {
  return (png_text){.compression = PNG_ITXT_COMPRESSION_NONE,
                    .key = arena_strdup(arena, key),
                    .text = utf8_repaired(arena, text)};
}

static void encode(png_structp png, png_infop info, Arena *arena, const Scene *scene,
                   cairo_surface_t *image) {
  int width = cairo_image_surface_get_width(image), height = cairo_image_surface_get_height(image);
  bool opaque = scene->background.visible;
  png_set_IHDR(png, info, width, height, 8, opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA,
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_NONE);
  png_set_compression_level(png, 3);
  png_text texts[] = {text_chunk(arena, "Title", scene->title),
                      text_chunk(arena, "Description", scene->description)};
  png_set_text(png, info, texts, COUNT_OF(texts));
  png_write_info(png, info);

  png_bytep row = ARENA_ARRAY(arena, png_byte, width * 4);
  const unsigned char *pixels = cairo_image_surface_get_data(image);
  for (int y = 0; y < height; y++, pixels += cairo_image_surface_get_stride(image)) {
    (opaque ? pack_opaque_row : pack_transparent_row)((const uint32_t *)pixels, width, row);
    png_write_row(png, row);
  }
  png_write_end(png, info);
}

// libpng's own handler prints its message first.
static void jump_back(png_structp png, png_const_charp message) {
  (void)message;
  png_longjmp(png, 1);
}

// Returns 0 or an errno.
static int write_image(Arena *arena, const Scene *scene, cairo_surface_t *image, FILE *stream) {
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, jump_back, NULL);
  png_infop info = png_create_info_struct(png);
  volatile int cause = 0;
  if (!info) {
    cause = ENOMEM;
  } else if (setjmp(png_jmpbuf(png))) {
    cause = errno ? errno : EIO;
  } else {
    png_init_io(png, stream);
    encode(png, info, arena, scene, image);
  }
  png_destroy_write_struct(&png, &info);
  return cause;
}

static bool write_frame(const ExportJob *job, Arena *arena, const Scene *scene, PendingFile *file,
                        Error *error) {
  cairo_surface_t *image = paint_image(scene, (double)job->width / scene->width);
  int cause = cairo_surface_status(image) ? ENOMEM : write_image(arena, scene, image, file->stream);
  cairo_surface_destroy(image);
  return !cause || export_job_cannot_write(error, file, cause);
}

bool png_export(ExportJob *job) {
  return series_export(job, write_frame);
}
