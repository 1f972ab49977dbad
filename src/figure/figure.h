// A picture in an area: a run's diagram, or a plot. Lay it out once, then draw it at any step or
// pan, and ask what is under a point. Drawing changes nothing, so threads may draw it at once.
#pragma once

#include "analysis/analysis.h"
#include "figure/signs.h"
#include "figure/theme.h"
#include "options/figure.h"
#include "trace/sides.h"

typedef struct Figure Figure;
typedef struct FigureKind FigureKind;  // See figure_kind.h.

// What a figure shows. The data must outlast the figure.
typedef struct {
  const FigureKind *kind;
  const void *data;
} FigureSource;

// Chooses the kind of figure for a run.
FigureSource figure_source_of_run(const Analysis *analysis, const FigureOptions *options);
bool figure_is_matrix(const Analysis *analysis, const FigureOptions *options);
// For each step: whether it is inside a closed fold, and so can be passed over.
bool *figure_passing_steps(Arena *arena, const Analysis *analysis, const FigureOptions *options);
const char *figure_caption(Arena *arena, const Analysis *analysis, const FigureOptions *options,
                           int step);

// Refuses a fold or a caption for a step that a run, or a comparison of `count`, does not have.
bool figure_options_check(const Analysis *const *runs, int count, const FigureOptions *options,
                          Error *error);

Figure *figure_new(Arena *arena, FigureSource source, MeasureText measure, Rect area,
                   const FigureOptions *options);
Figure *figure_of_run(Arena *arena, const Analysis *analysis, MeasureText measure, Rect area,
                      const FigureOptions *options);
// Whether figure_new would give the same layout again. False for NULL.
bool figure_is_current(const Figure *figure, FigureSource source, Rect area,
                       const FigureOptions *options);
// Lines up the columns of two figures whose areas are stacked, where both are wholly in sight.
void figure_align(Figure *upper, Figure *lower);
// The size of the numbers in cells; 0 when cells are too small and show colour, or there are none.
float figure_text_size(const Figure *figure);
// The side of a cell, where cells are as high as they are wide; else 0.
float figure_cell_size(const Figure *figure);
// The width of the narrowest area in which all its numbers would be legible; 0 if it cannot say.
float figure_least_width(const Figure *figure);
// How many columns it has, if options->columns_in_sight can divide them; else 0.
int figure_columns(const Figure *figure);
// The pan across that has this column first, or as near to first as it can be.
float figure_pan_to_column(const Figure *figure, int column);
Signs figure_signs(const Figure *figure, const FigureOptions *options);

// What stands still, which does not depend on options->fraction and so can be cached while a step
// plays, and then what moves over it. figure_draw does both.
void figure_draw_still(Scene *scene, const Theme *theme, const Figure *figure,
                       const FigureOptions *options);
void figure_draw_moving(Scene *scene, const Theme *theme, const Figure *figure,
                        const FigureOptions *options);
void figure_draw(Scene *scene, const Theme *theme, const Figure *figure,
                 const FigureOptions *options);

// The cell under a point, among the steps up to options->step; on a plot, the nearest data.
Spot figure_spot_at(const Figure *figure, const FigureOptions *options, Point point);
// The fold that a click at a point opens or closes, or NULL.
const Fold *figure_fold_at(const Figure *figure, const FigureOptions *options, Point point);
// Where a cell is drawn, perhaps scrolled out of the area. False if this view does not show it.
bool figure_spot_rect(const Figure *figure, const FigureOptions *options, Spot spot, Rect *rect);
// The next cell to the right (1, 0), above (0, -1) and so on, or `spot` itself at an edge. From
// nowhere, the first cell that the current step wrote.
Spot figure_neighbor(const Figure *figure, const FigureOptions *options, Spot spot, int right,
                     int down);

// The most that pan can be each way: (0, 0) when the whole figure fits. Drawing clamps it.
Point figure_pan_limit(const Figure *figure);
// The pan nearest to options->pan that has the current step, or a cell, in sight. Call it when the
// step changes: a long run scrolls even when it is not zoomed.
Point figure_pan_to_step(const Figure *figure, const FigureOptions *options);
Point figure_pan_to_spot(const Figure *figure, const FigureOptions *options, Spot spot);
// Sets zoom and pan so that what is under `point` stays there, and lays the figure out for it.
void figure_zoom(Figure *figure, FigureOptions *options, Point point, float factor);
