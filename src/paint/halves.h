#pragma once

#include "paint/paint.h"

// As paint_scene, onto an image. A crowded scene's left and right halves are painted at once, on
// two threads.
void paint_scene_in_halves(cairo_t *cairo, const Scene *scene, double scale);
