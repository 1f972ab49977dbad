#include "figure/picture.h"

#include <string.h>

#include "base/hash.h"
#include "base/integers.h"
#include "base/text.h"
#include "figure/stb.h"

// In pixels. No more than the first is kept, and halving stops at the second.
enum { LONGEST_SIDE = 2560, SMALL_SIDE = 128 };
enum { CHANNELS = 4, JPEG_QUALITY = 92, UPRIGHT = 1 };

// What stb_image does not tell of a JPEG.
typedef struct {
  int orientation;  // As Exif numbers it, from 1 to 8.
  bool is_cmyk;
  bool has_long_table;  // Of more than 256 codes, on which stb_image 2.27 writes past its memory.
} JpegFacts;

// 0 past the end.
static size_t number_at(FileContents part, size_t at, size_t count, bool big_endian) {
  size_t number = 0;
  for (size_t i = 0; i < count && at < part.size && count <= part.size - at; i++)
    number = number << 8 | (unsigned char)part.bytes[at + (big_endian ? i : count - 1 - i)];
  return number;
}

static int exif_orientation(FileContents tiff) {
  enum { FIRST_TABLE_AT = 4, ENTRY_SIZE = 12, VALUE_AT = 8, ORIENTATION_TAG = 0x112, LAST = 8 };
  bool big_endian = number_at(tiff, 0, 1, true) == 'M';
  size_t table = number_at(tiff, FIRST_TABLE_AT, 4, big_endian);
  for (size_t i = 0; i < number_at(tiff, table, 2, big_endian); i++) {
    size_t entry = table + 2 + i * ENTRY_SIZE;
    size_t value = number_at(tiff, entry + VALUE_AT, 2, big_endian);
    if (number_at(tiff, entry, 2, big_endian) == ORIENTATION_TAG && value >= 1 && value <= LAST)
      return (int)value;
  }
  return UPRIGHT;
}

static bool has_long_table(FileContents file, size_t at, size_t end) {
  enum { LENGTHS = 16, MOST_CODES = 256 };
  for (size_t codes = 0; at < end; at += 1 + LENGTHS + codes) {
    codes = 0;
    for (size_t i = 1; i <= LENGTHS; i++) codes += number_at(file, at + i, 1, true);
    if (codes > MOST_CODES) return true;
  }
  return false;
}

static JpegFacts jpeg_facts(FileContents file) {
  enum { BASELINE = 0xFFC0, PROGRESSIVE = 0xFFC2, CODES = 0xFFC4, RESTART = 0xFFD0, END = 0xFFD9 };
  enum { EXIF = 0xFFE1, PADDING = 0xFFFF, INKS_AT = 9 };
  static const char EXIF_NAME[] = "Exif\0";
  JpegFacts facts = {.orientation = UPRIGHT};
  for (size_t at = 2, marker; at < file.size && (marker = number_at(file, at, 2, true)) != END;) {
    // What lies between the segments that have a length is searched byte by byte.
    if (marker < BASELINE || marker == PADDING || (marker >= RESTART && marker < END)) {
      at++;
      continue;
    }
    size_t tiff = at + 4 + sizeof EXIF_NAME, end = at + 2 + number_at(file, at + 2, 2, true);
    if (marker <= PROGRESSIVE) facts.is_cmyk = number_at(file, at + INKS_AT, 1, true) == 4;
    if (marker == CODES) facts.has_long_table |= has_long_table(file, at + 4, end);
    if (marker == EXIF && tiff < end && end <= file.size &&
        memcmp(file.bytes + at + 4, EXIF_NAME, sizeof EXIF_NAME) == 0)
      facts.orientation = exif_orientation((FileContents){file.bytes + tiff, end - tiff});
    at = end;
  }
  return facts;
}

// In place, from stb_image's bytes.
static const uint32_t *premultiplied(unsigned char *bytes, int count) {
  for (unsigned char *at = bytes; count > 0; count--, at += CHANNELS) {
    uint32_t alpha = at[3], pixel = alpha << 24 | at[0] << 16 | at[1] << 8 | at[2];
    for (int i = 0; i < 3 && alpha < UINT8_MAX; i++)
      pixel = (i ? pixel : alpha) << 8 | (at[i] * alpha + UINT8_MAX / 2) / UINT8_MAX;
    memcpy(at, &pixel, sizeof pixel);
  }
  return (const uint32_t *)bytes;
}

// Of a square, as far as it lies in the bitmap.
static uint32_t mean_pixel(Bitmap from, int left, int top, int side) {
  int right = int_min(left + side, from.width), bottom = int_min(top + side, from.height);
  uint32_t alpha = 0, red = 0, green = 0, blue = 0;
  for (int y = top; y < bottom; y++)
    for (int x = left; x < right; x++) {
      uint32_t pixel = from.pixels[y * from.width + x];
      alpha += pixel >> 24, red += pixel >> 16 & 0xFF, green += pixel >> 8 & 0xFF,
          blue += pixel & 0xFF;
    }
  uint32_t count = (uint32_t)int_max(1, (right - left) * (bottom - top));
  return alpha / count << 24 | red / count << 16 | green / count << 8 | blue / count;
}

// `times` smaller, and turned from `orientation` to upright.
static Bitmap reduced(Arena *arena, Bitmap from, int times, int orientation) {
  bool is_transposed = orientation >= 5;
  bool mirrors_x = orientation == 2 || orientation == 3 || orientation >= 7;
  bool mirrors_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  int width = int_divide_up(from.width, times), height = int_divide_up(from.height, times);
  uint32_t *pixels = ARENA_ARRAY(arena, uint32_t, width * height);
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) {
      int column = mirrors_x ? width - 1 - x : x, row = mirrors_y ? height - 1 - y : y;
      pixels[is_transposed ? column * height + row : row * width + column] =
          times > 1 ? mean_pixel(from, x * times, y * times, times) : from.pixels[y * width + x];
    }
  return is_transposed ? (Bitmap){height, width, pixels} : (Bitmap){width, height, pixels};
}

static void append_bytes(void *text, void *bytes, int size) {
  text_append_bytes(text, bytes, (size_t)size);
}

static FileContents as_jpeg(Arena *arena, Bitmap bitmap) {
  Arena *scratch = arena_new();
  int count = bitmap.width * bitmap.height;
  unsigned char *bytes = ARENA_ARRAY(scratch, unsigned char, 3 * count);
  unsigned char *at = bytes;
  for (const uint32_t *pixel = bitmap.pixels; pixel < bitmap.pixels + count; pixel++)
    for (int shift = 16; shift >= 0; shift -= 8) *at++ = *pixel >> shift & 0xFF;
  Text file = {.arena = arena};
  stbi_write_jpg_to_func(append_bytes, &file, bitmap.width, bitmap.height, 3, bytes, JPEG_QUALITY);
  arena_free(scratch);
  return (FileContents){text_string(&file), (size_t)file.length};
}

static void fill_in(Arena *arena, PictureFile *picture, Bitmap decoded, JpegFacts facts) {
  int times = int_divide_up(int_max(decoded.width, decoded.height), LONGEST_SIDE);
  Bitmap bitmap = reduced(arena, decoded, times, facts.orientation);
  // Readers of PDF, PPTX and SVG disagree about orientation and inks.
  if (picture->is_jpeg && (times > 1 || facts.orientation != UPRIGHT || facts.is_cmyk))
    picture->file = as_jpeg(arena, bitmap);
  ARRAY_PUSH(arena, picture->sizes, bitmap);
  while (int_max(bitmap.width, bitmap.height) > SMALL_SIDE) {
    bitmap = reduced(arena, bitmap, 2, UPRIGHT);
    ARRAY_PUSH(arena, picture->sizes, bitmap);
  }
  picture->identity = HASH_START;
  for (size_t i = 0; i < picture->file.size; i++)
    picture->identity = hash_word(picture->identity, (unsigned char)picture->file.bytes[i]);
}

const PictureFile *picture_read(Arena *arena, FileContents file, const char *name, Error *error) {
  enum { JPEG_START = 0xFFD8FF, PNG_NAME = 0x504E47 };
  const unsigned char *bytes = (const unsigned char *)file.bytes;
  bool is_jpeg = number_at(file, 0, 3, true) == JPEG_START;
  JpegFacts facts = is_jpeg ? jpeg_facts(file) : (JpegFacts){.orientation = UPRIGHT};
  int width = 0, height = 0, channels;
  const char *fault = NULL;
  unsigned char *decoded = NULL;
  if (!is_jpeg && number_at(file, 1, 3, true) != PNG_NAME)
    fault = "is not a PNG or a JPEG; save it as one of those";
  else if (file.size > PICTURE_MOST_BYTES)
    fault = "is larger than the limit of 32 MiB for a picture";
  else if (!facts.has_long_table &&
           stbi_info_from_memory(bytes, (int)file.size, &width, &height, &channels) &&
           (int64_t)width * height > PICTURE_MOST_PIXELS)
    fault = "has more than the limit of 64 million pixels";
  else if (width > 0 && height > 0)
    decoded = stbi_load_from_memory(bytes, (int)file.size, &width, &height, &channels, CHANNELS);
  if (!decoded) {
    error_set(error, ERROR_INPUT, "%s %s", name,
              fault ? fault : "is damaged or cut short; save it again");
    return NULL;
  }
  PictureFile *picture = ARENA_NEW(arena, PictureFile);
  *picture = (PictureFile){.file = file, .is_jpeg = is_jpeg};
  fill_in(arena, picture, (Bitmap){width, height, premultiplied(decoded, width * height)}, facts);
  stbi_image_free(decoded);
  return picture;
}

Rect picture_fit(const PictureFile *picture, Rect area) {
  float width = (float)picture->sizes.items->width, height = (float)picture->sizes.items->height;
  float scale = fminf(area.width / width, area.height / height);
  return rect_inset(area, (area.width - scale * width) / 2, (area.height - scale * height) / 2);
}

int picture_enlist(Arena *arena, PictureArray *pictures, const PictureFile *picture) {
  for (int i = 0; i < pictures->count; i++)
    if (pictures->items[i]->identity == picture->identity) return i;
  ARRAY_PUSH(arena, *pictures, picture);
  return pictures->count - 1;
}
