// The system's fonts: Inter and JetBrains Mono, else DejaVu, and for a character that those lack,
// any font that has it. Text is never hinted, so a width scales exactly with the size.
// Everything here is safe on any thread.
#pragma once

#include <cairo.h>

#include "figure/scene.h"

typedef struct {
  const char *path;  // NULL when the system has no fonts at all.
  int index;         // Of the face in that file.
  const char *family;
  bool preferred;  // It is Inter or JetBrains Mono, not a fall-back.
} FontFile;

// Their strings live until fonts_release.
FontFile fonts_file(Font font);
FontFile fonts_file_for(Font font, unsigned character);

// A MeasureText.
float fonts_measure(const char *text, Font font, float size);
// One line in the current source colour, from `origin` on its baseline.
void fonts_show(cairo_t *cairo, Point origin, const char *text, Font font, float size);

// Frees the fonts, and Cairo's and fontconfig's caches, for a leak checker. Call it last, when no
// Cairo object is left.
void fonts_release(void);
