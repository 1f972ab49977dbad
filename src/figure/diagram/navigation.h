// Moving about a Diagram: pointing at cells, stepping between them, panning and zooming. These are
// for its FigureKind.
#pragma once

#include "figure/figure.h"

Spot navigation_spot_at(const void *layout, const FigureOptions *options, Point point);
bool navigation_spot_rect(const void *layout, const FigureOptions *options, Spot spot, Rect *rect);
Spot navigation_neighbor(const void *layout, const FigureOptions *options, Spot spot, int right,
                         int down);
Point navigation_pan_to_step(const void *layout, const FigureOptions *options);
Point navigation_pan_to_spot(const void *layout, const FigureOptions *options, Spot spot);
void navigation_zoom(void *layout, FigureOptions *options, Point point, float factor);
