#include "export/exporting.h"

#include <dirent.h>
#include <stdlib.h>

#include "base/platform/process.h"
#include "paint/paint.h"

const char *path_in(const char *folder, const char *name) {
  return arena_printf(test_arena(), "%s/%s", folder, name);
}

ExportOptions options_for(const char *folder, const char *name, const char *const *flags) {
  ExportOptions options = {.path = path_in(folder, name)};
  Error error;
  for (; flags && flags[0]; flags += 2)
    if (!options_set(test_arena(), OPTIONS(&options), flags[0], flags[1], &error))
      fail_msg("%s", error.message);
  return options;
}

ExportResult export_or_fail(const Deck *deck, const ExportOptions *options) {
  ExportResult result;
  Error error;
  if (!export_deck(test_arena(), deck, options, NULL, &result, &error))
    fail_msg("%s", error.message);
  return result;
}

ExportResult export_sample(const char *folder, const char *name, const char *const *flags) {
  ExportOptions options = options_for(folder, name, flags);
  if (!options.width) {
    options.width = SAMPLE_WIDTH;
    options.height = SAMPLE_HEIGHT;
  }
  Deck deck = sample_deck(AWKWARD_TITLE);
  return export_or_fail(&deck, &options);
}

FileContents contents_of(const char *path) {
  FileContents contents;
  Error error;
  if (!file_read(test_arena(), path, 1 << 28, &contents, &error)) fail_msg("%s", error.message);
  return contents;
}

const char *listing_of(const char *folder) {
  struct dirent **entries = NULL;
  int count = scandir(folder, &entries, NULL, alphasort);
  Text listing = {.arena = test_arena()};
  for (int i = 0; i < count; i++) {
    const char *name = entries[i]->d_name;
    if (!text_equal(name, ".") && !text_equal(name, "..")) text_printf(&listing, "%s ", name);
    free(entries[i]);
  }
  free(entries);
  return text_string(&listing);
}

void require_programs(const char *const *names) {
  for (; *names; names++) {
    if (process_find(test_arena(), *names)) continue;
    printf("Skipped: %s is not installed.\n", *names);
    exit(EXIT_SKIPPED);
  }
}

const char *output_of(const char *folder, const char *const *arguments) {
  ProcessResult result;
  Error error;
  ProcessOptions options = {.arguments = arguments, .folder = folder, .seconds = 600};
  if (!process_run(test_arena(), options, &result, &error)) fail_msg("%s", error.message);
  if (result.exit_status != 0)
    fail_msg("%s failed:\n%s%s", arguments[0], text_string(&result.output),
             text_string(&result.errors));
  return text_string(&result.output);
}

static bool differ_clearly(uint32_t pixel, uint32_t other) {
  for (int shift = 0; shift < 24; shift += 8)
    if (abs((int)(pixel >> shift & 0xFF) - (int)(other >> shift & 0xFF)) > 96) return true;
  return false;
}

double picture_difference(const char *path, const char *other_path) {
  cairo_surface_t *image = cairo_image_surface_create_from_png(path);
  cairo_surface_t *other = cairo_image_surface_create_from_png(other_path);
  int width = cairo_image_surface_get_width(image), height = cairo_image_surface_get_height(image);
  assert_true(width > 0);
  assert_int_equal(width, cairo_image_surface_get_width(other));
  assert_int_equal(height, cairo_image_surface_get_height(other));
  const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(image);
  const uint32_t *other_pixels = (const uint32_t *)cairo_image_surface_get_data(other);
  int differing = 0;
  for (int i = 0; i < width * height; i++) differing += differ_clearly(pixels[i], other_pixels[i]);
  cairo_surface_destroy(image);
  cairo_surface_destroy(other);
  return (double)differing / (width * height);
}

// A missing cell is 3% of the picture; another font for all the text is about 2%.
void assert_shows_sample(const char *path, int index) {
  const char *step = arena_printf(test_arena(), "%d", index);
  ExportResult painted = export_sample(test_folder(), "painted.png", WORDS("steps", step));
  double difference = picture_difference(path, painted.files.items[0]);
  if (difference > 0.025) fail_msg("%s differs from frame %d by %.3f", path, index, difference);
}

int finish_exporting(void **state) {
  (void)state;
  fonts_release();
  return 0;
}
