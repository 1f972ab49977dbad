// Cairo before 1.18 moves each glyph to a whole pixel, which spaces small words unevenly. This font
// holds each glyph of another several times, moved on by parts of a pixel, and Cairo caches those.
#pragma once

#include <cairo.h>

// Glyph SHIFTS * g + s is glyph g, s / SHIFTS of a pixel further along the baseline.
enum { SHIFTS = 4 };

// `font` must outlive it.
cairo_font_face_t *shifted_font_new(cairo_font_face_t *font);
