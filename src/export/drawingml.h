// A scene as PowerPoint's own shapes and text.
#pragma once

#include "base/platform/filesystem.h"
#include "base/text.h"
#include "figure/picture.h"

enum { EMU_A_POINT = 12700 };  // The unit of length in Office files.

// The relationship of links.items[i] must be called "link" and i, and a picture's "picture" and i.
typedef struct {
  const char *shapes;
  NameArray links;
  PictureArray pictures;
} DrawnSlide;

// For a slide `width` points wide: the text that reads as the scene's title, or else as `title`, as
// the slide's title; its tables; and the rest as one group, whose alt text is the scene's
// description.
DrawnSlide drawingml_slide(Arena *arena, const Scene *scene, double width, const char *title);
