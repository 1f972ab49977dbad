// Plays a scene with Cairo, on screen and in files alike.
#pragma once

#include <cairo.h>

#include "paint/fonts.h"

// Fills the background, if it is visible, and draws the shapes, `scale` units of `cairo` to one of
// the scene. Shapes outside the current clip cost almost nothing. Leaves `cairo` as it was.
void paint_scene(cairo_t *cairo, const Scene *scene, double scale);
// A new ARGB32 image of the scene, for the caller to destroy.
cairo_surface_t *paint_image(const Scene *scene, double scale);
