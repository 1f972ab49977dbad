// Reading PNG and JPEG. Each fixture is 32 by 16 as stored: blue, with a red top left quarter.
#include <cairo.h>
#include <string.h>

#include "base/text.h"
#include "figure/picture.h"
#include "support/testing.h"

static FileContents fixture(const char *name) {
  FileContents file;
  assert_true(file_read(
      test_arena(),
      arena_printf(test_arena(), UPSWEEP_SOURCE_DIR "/tests/fuzz/fixtures/picture/%s", name),
      1 << 20, &file, &(Error){0}));
  return file;
}

// 0 to 3: top left, top right, bottom left, bottom right.
static int red_corner(FileContents file, int width) {
  const PictureFile *picture = picture_read(test_arena(), file, "a", &(Error){0});
  Bitmap bitmap = picture->sizes.items[0];
  assert_int_equal(bitmap.width, width);
  for (int corner = 0; corner < 4; corner++) {
    int x = corner % 2 * (bitmap.width - 1), y = corner / 2 * (bitmap.height - 1);
    if ((bitmap.pixels[y * bitmap.width + x] >> 16 & 0xFF) > 200) return corner;
  }
  return -1;
}

static void a_photograph_is_turned_upright_and_so_is_its_file(void **state) {
  (void)state;
  enum { ORIENTATION_AT = 31 };
  static const int CORNERS[] = {0, 1, 3, 2, 0, 1, 3, 2};
  for (int orientation = 1; orientation <= 8; orientation++) {
    FileContents file = fixture("seed-on-its-side.jpg");
    ((char *)file.bytes)[ORIENTATION_AT] = (char)orientation;
    int width = orientation < 5 ? 32 : 16;
    assert_int_equal(red_corner(file, width), CORNERS[orientation - 1]);
    FileContents kept = picture_read(test_arena(), file, "a", &(Error){0})->file;
    assert_int_equal(kept.bytes == file.bytes, orientation == 1);
    assert_int_equal(red_corner(kept, width), CORNERS[orientation - 1]);
  }
}

static void colours_are_multiplied_by_alpha(void **state) {
  (void)state;
  const PictureFile *picture =
      picture_read(test_arena(), fixture("seed-half-clear.png"), "a", &(Error){0});
  assert_int_equal(picture->sizes.items->pixels[0], 0x80800000);
  Rect place = picture_fit(picture, (Rect){0, 0, 100, 100});
  assert_true(place.width == 100 && place.height == 50 && place.y == 25);
}

static cairo_status_t append_png(void *text, const unsigned char *bytes, unsigned size) {
  text_append_bytes(text, (const char *)bytes, size);
  return CAIRO_STATUS_SUCCESS;
}

static void a_large_picture_is_reduced_to_its_mean_colours(void **state) {
  (void)state;
  enum { WIDTH = 5001, HEIGHT = 3 };
  uint32_t *pixels = ARENA_ARRAY(test_arena(), uint32_t, WIDTH * HEIGHT);
  for (int i = 0; i < WIDTH * HEIGHT; i++) pixels[i] = i % 2 ? 0xFFC80010 : 0xFF006430;
  cairo_surface_t *image = cairo_image_surface_create_for_data(
      (unsigned char *)pixels, CAIRO_FORMAT_RGB24, WIDTH, HEIGHT, WIDTH * 4);
  Text png = {.arena = test_arena()};
  cairo_surface_write_to_png_stream(image, append_png, &png);
  cairo_surface_destroy(image);
  const PictureFile *picture =
      picture_read(test_arena(), (FileContents){png.bytes, (size_t)png.length}, "a", &(Error){0});
  Bitmap kept = picture->sizes.items[0];
  assert_true(kept.width == 2501 && kept.height == 2 && ARRAY_LAST(picture->sizes).height == 1);
  assert_int_equal(kept.pixels[0], 0xFF643220);
}

static void assert_refused(FileContents file, const char *cause) {
  Error error = {0};
  assert_null(picture_read(test_arena(), file, "a.png", &error));
  assert_contains(error.message, cause);
}

static void other_files_are_refused_with_the_cause(void **state) {
  (void)state;
  enum { WIDTH_AT = 16 };
  FileContents png = fixture("seed-half-clear.png");
  assert_refused((FileContents){"GIF89a", 6}, "a.png is not a PNG or a JPEG");
  assert_refused((FileContents){"", 0}, "a.png is not a PNG or a JPEG");
  assert_refused((FileContents){png.bytes, png.size / 2}, "cut short");
  FileContents jpeg = fixture("seed-on-its-side.jpg");
  assert_refused((FileContents){jpeg.bytes, jpeg.size - 8}, "cut short");
  static const char SIDES[] = {0, 0, 0x30, 0, 0, 0, 0x30, 0};
  memcpy((char *)png.bytes + WIDTH_AT, SIDES, sizeof SIDES);
  assert_refused(png, "limit of 64 million pixels");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_photograph_is_turned_upright_and_so_is_its_file),
      cmocka_unit_test(colours_are_multiplied_by_alpha),
      cmocka_unit_test(a_large_picture_is_reduced_to_its_mean_colours),
      cmocka_unit_test(other_files_are_refused_with_the_cause),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
