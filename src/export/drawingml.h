// A scene as PowerPoint's own shapes and text.
#pragma once

#include "base/text.h"
#include "figure/scene.h"

enum { EMU_A_POINT = 12700 };  // The unit of length in Office files.

// The shapes of a slide `width` points wide: the text that reads as the scene's title, or else as
// `title`, as the slide's title, and the rest as one group, whose alt text is the scene's
// description.
const char *drawingml_shapes(Arena *arena, const Scene *scene, double width, const char *title);
