// A scene as an <svg> element, plain enough for PowerPoint: solid colours, real text, and no
// styles, masks or filters.
#pragma once

#include "base/text.h"
#include "figure/picture.h"

typedef struct {
  int width, height;  // In pixels.
  int number;         // Keeps the ids apart where several share a page.
  bool fit_text;      // Holds each line to its width, should a browser have other fonts.
  // Where several share a page: the pictures that it holds so far, and the arena of that list.
  PictureArray *defined;
  Arena *page_arena;
} SvgOptions;

void svg_append(Text *svg, const Scene *scene, SvgOptions options);
