// Finding cells and moving about in a matrix figure. Each does what its namesake in figure.h says.
#pragma once

#include "figure/matrix/arrangement.h"

Spot matrix_spot_at(const void *layout, const FigureOptions *options, Point point);
bool matrix_spot_rect(const void *layout, const FigureOptions *options, Spot spot, Rect *rect);
Spot matrix_neighbor(const void *layout, const FigureOptions *options, Spot spot, int right,
                     int down);
Point matrix_pan_to_step(const void *layout, const FigureOptions *options);
Point matrix_pan_to_spot(const void *layout, const FigureOptions *options, Spot spot);
void matrix_zoom(void *layout, FigureOptions *options, Point point, float factor);
