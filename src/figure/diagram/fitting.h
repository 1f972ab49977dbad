// Lays a graph out in its area: the margins first, then the cells, then what scrolls.
#pragma once

#include "figure/diagram/layout.h"

// From an Analysis to a Diagram.
void *fitting_lay_out(Arena *arena, const void *data, MeasureText measure, Rect area,
                      const FigureOptions *options);
// Lays the same graph out again in the same area.
void fitting_set_zoom(Diagram *diagram, float zoom);
void fitting_align(void *upper_layout, void *lower_layout);

// Its stages.

// Fills in the labels of diagram->strips.
void labels_name_strips(Arena *arena, Diagram *diagram);
// Gives the first strip of each fold its mark, unless the fold is open and has a bracket.
void labels_mark_folds(Diagram *diagram, const FigureOptions *options);
const char *labels_buffer_names(Arena *arena, const Graph *graph, const Strip *strip);

// Sets the sizes of cells and their text, and returns the height that the strips may fill.
float sizing_fit_cells(Diagram *diagram);
float sizing_least_width(const void *layout);
// Sets the tops and gaps of some strips, and returns the height that they take.
float sizing_stack_strips(Diagram *diagram, int first, int end, float height);
