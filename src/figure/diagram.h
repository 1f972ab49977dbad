// The picture of a run: its cells and the arrows between them, in one of three views.
//
// A Diagram is the layout for one analysis, area, view, kind of label and zoom. Make it once and
// draw it at any step or pan. Drawing changes nothing, so threads may draw it at once.
#pragma once

#include "analysis/analysis.h"
#include "figure/options.h"
#include "figure/theme.h"

typedef struct Diagram Diagram;

// Keeps a pointer to `analysis`.
Diagram *diagram_new(Arena *arena, const Analysis *analysis, MeasureText measure, Rect area,
                     const FigureOptions *options);
// Lines up the columns of two diagrams whose areas are stacked, where both are wholly in sight.
void diagram_align(Diagram *upper, Diagram *lower);
// Whether diagram_new would give the same layout again.
bool diagram_is_current(const Diagram *diagram, const Analysis *analysis, Rect area,
                        const FigureOptions *options);
// The size of the numbers in cells; 0 when cells are too small and show colour.
float diagram_text_size(const Diagram *diagram);

// What stands still, which does not depend on options->fraction and so can be cached while a step
// plays, and then what moves over it. diagram_draw does both.
void diagram_draw_still(Scene *scene, const Theme *theme, const Diagram *diagram,
                        const FigureOptions *options);
void diagram_draw_moving(Scene *scene, const Theme *theme, const Diagram *diagram,
                         const FigureOptions *options);
void diagram_draw(Scene *scene, const Theme *theme, const Diagram *diagram,
                  const FigureOptions *options);

// The cell under a point, among the steps up to options->step.
Spot diagram_spot_at(const Diagram *diagram, const FigureOptions *options, Point point);
// Where a cell is drawn, perhaps scrolled out of the area. False if this view does not show it.
bool diagram_spot_rect(const Diagram *diagram, const FigureOptions *options, Spot spot, Rect *rect);
// The next cell to the right (1, 0), above (0, -1) and so on, or `spot` itself at an edge. From
// nowhere, the first cell that the current step wrote.
Spot diagram_neighbor(const Diagram *diagram, const FigureOptions *options, Spot spot, int right,
                      int down);

// The most that pan can be each way: (0, 0) when the whole figure fits. Drawing clamps it.
Point diagram_pan_limit(const Diagram *diagram);
// The pan nearest to options->pan that has the current step, or a cell, in sight. Call it when the
// step changes: a long run scrolls even when it is not zoomed.
Point diagram_pan_to_step(const Diagram *diagram, const FigureOptions *options);
Point diagram_pan_to_spot(const Diagram *diagram, const FigureOptions *options, Spot spot);
// Sets zoom and pan so that what is under `point` stays there, and lays the diagram out for it.
void diagram_zoom(Diagram *diagram, FigureOptions *options, Point point, float factor);
