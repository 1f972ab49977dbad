// Cairo writes the picture, and the scene's title and description go in after its header.
#include <errno.h>
#include <zlib.h>

#include "base/text.h"
#include "base/utf8.h"
#include "export/series.h"
#include "paint/paint.h"

enum { HEADER_BYTES = 33 };

static cairo_status_t collect(void *png, const unsigned char *bytes, unsigned size) {
  text_append_bytes(png, (const char *)bytes, size);
  return CAIRO_STATUS_SUCCESS;
}

static void put_number(FILE *stream, unsigned long number) {
  for (int shift = 24; shift >= 0; shift -= 8) fputc((int)(number >> shift & 0xFF), stream);
}

// The zeros end the key, and say that the text is not compressed and has no language.
static void put_text(Arena *arena, FILE *stream, const char *key, const char *text) {
  Text chunk = {.arena = arena};
  text_printf(&chunk, "iTXt%s", key);
  text_append_bytes(&chunk, (char[5]){0}, 5);
  text_append(&chunk, utf8_repaired(arena, text));
  put_number(stream, (unsigned long)chunk.length - 4);
  fwrite(chunk.bytes, 1, (size_t)chunk.length, stream);
  put_number(stream, crc32_z(0, (const Bytef *)chunk.bytes, (size_t)chunk.length));
}

static bool write_frame(const ExportJob *job, Arena *arena, const Scene *scene, PendingFile *file,
                        Error *error) {
  cairo_surface_t *image = paint_image(scene, (double)job->width / scene->width);
  Text png = {.arena = arena};
  cairo_status_t status = cairo_surface_write_to_png_stream(image, collect, &png);
  cairo_surface_destroy(image);
  if (status) return export_job_cannot_write(error, file, ENOMEM);
  fwrite(png.bytes, 1, HEADER_BYTES, file->stream);
  put_text(arena, file->stream, "Title", scene->title);
  put_text(arena, file->stream, "Description", scene->description);
  size_t rest = (size_t)png.length - HEADER_BYTES;
  return fwrite(png.bytes + HEADER_BYTES, 1, rest, file->stream) == rest ||
         export_job_cannot_write(error, file, errno);
}

bool png_export(ExportJob *job) {
  return series_export(job, write_frame);
}
