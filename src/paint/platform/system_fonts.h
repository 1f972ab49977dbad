// The machine's own fonts, for characters that the built-in ones lack. For one thread at a time.
#pragma once

#include <stdint.h>

#include "figure/scene.h"

typedef struct {
  const char *path;  // NULL for none. It lives until system_fonts_release.
  int index;         // Of the face in that file.
} SystemFont;

// Of the fonts that have `character`, the most like `font`.
SystemFont system_fonts_find(Font font, uint32_t character);
void system_fonts_release(void);
