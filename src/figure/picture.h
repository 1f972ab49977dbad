// A PNG or JPEG file, decoded for the painter and kept whole for the formats that embed it.
#pragma once

#include <stdint.h>

#include "base/file.h"
#include "figure/scene.h"

enum { PICTURE_MOST_BYTES = 32 << 20, PICTURE_MOST_PIXELS = 64 * 1000 * 1000 };

typedef struct {
  int width, height;
  const uint32_t *pixels;  // Row by row, as 0xAARRGGBB with the colours multiplied by alpha.
} Bitmap;

struct PictureFile {
  FileContents file;  // A photograph that lay on its side, or was very large, is encoded afresh.
  bool is_jpeg;
  uint64_t identity;    // Equal for equal files.
  ARRAY(Bitmap) sizes;  // Upright, and each half as wide as the one before.
};

typedef ARRAY(const PictureFile *) PictureArray;

// It may keep a pointer to `file`. NULL on failure, with a message that starts with `name`.
const PictureFile *picture_read(Arena *arena, FileContents file, const char *name, Error *error);
// The largest rectangle of its shape in the middle of `area`.
Rect picture_fit(const PictureFile *picture, Rect area);
// Its place in `pictures`, to which it is added if no equal one is there.
int picture_enlist(Arena *arena, PictureArray *pictures, const PictureFile *picture);
