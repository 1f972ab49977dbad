// Turns a line of text into glyphs, and so measures it. Inter and JetBrains Mono are built in, and
// the machine's fonts stand in for characters that those lack. Text is never hinted, so a width
// scales exactly with the size. Everything here is safe on any thread.
#pragma once

#include <stdint.h>

#include "base/resource.h"
#include "figure/scene.h"

typedef struct Face Face;

// Its lengths are for text of size 1.
typedef struct {
  const Face *face;
  unsigned index;
  float x, advance;  // The part of the line that it takes.
  Point offset;      // From the start of that, to where it is drawn.
  int start, end;    // The bytes of the text that it stands for. Its neighbours may share them.
} Glyph;

typedef struct {
  Glyph *glyphs;  // From left to right.
  int count;
  float width;
} GlyphLine;

// The built-in fonts and their licences, ended by one whose path is NULL.
extern const Resource FONT_FILES[];

const Resource *fonts_file(Font font);
GlyphLine fonts_shape(Arena *arena, const char *text, Font font, bool right_to_left);
// A MeasureText.
float fonts_measure(const char *text, Font font, float size);
// Whether each character is one glyph of the built-in font, from left to right.
bool fonts_is_plain(const char *text, Font font);
// About the characters that no font has, if new ones were met since the last call. Otherwise NULL.
const char *fonts_missing_notice(Arena *arena);

// Frees the fonts, and Cairo's and fontconfig's caches, for a leak checker. Call it last, when no
// Cairo object is left.
void fonts_release(void);
