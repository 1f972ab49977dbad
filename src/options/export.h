// How to export.
#pragma once

#include "options/figure.h"

typedef enum { ASPECT_DEFAULT, ASPECT_16_9, ASPECT_4_3 } Aspect;

enum { EXPORT_LONGEST_SIDE = 8192 };

// A zeroed one with a path gives the defaults: light, 1920x1080, every step, the usual parts.
typedef struct {
  const char *path;   // Its ending is the format.
  int width, height;  // 0 for the size that goes with `aspect`.
  Aspect aspect;
  const char *theme;  // A theme's name or file.
  FigureOptions figure;
  bool has_parts;
  unsigned parts;  // SlideParts.
  bool skips_folded;
  bool hall, small_text;  // As in SlideOptions.
  const char *steps;      // A list, as in steps.h; NULL for all.
  const char *title;      // In place of the deck's own.
  bool transparent;       // PNG, SVG and PDF.
  bool beamer;            // PDF: also a .tex file with a frame that overlays the pages.
  bool notes;      // Show each frame's notes. A format with a place for them always has them.
  bool worksheet;  // PDF: the computed cells blank, and a second file with the answers.
  double speed;    // MP4 and GIF: 1 is the window's normal pace, and so is 0.
} ExportOptions;
