#include "figure/figure.h"

#include <math.h>
#include <string.h>

#include "figure/comparison.h"
#include "figure/diagram/diagram.h"
#include "figure/folding.h"
#include "figure/matrix/matrix.h"
#include "options/steps.h"

// The first that suits a run draws it, and the last suits them all.
static const FigureKind *const RUN_KINDS[] = {&MATRIX, &DIAGRAM};

struct Figure {
  const FigureKind *kind;
  const void *data;
  void *layout;
  Rect area;
  FigureOptions options;  // That it was laid out for.
};

FigureSource figure_source_of_run(const Analysis *analysis, const FigureOptions *options) {
  const FigureKind *const *kind = RUN_KINDS;
  while (kind + 1 < RUN_KINDS + COUNT_OF(RUN_KINDS) && !(*kind)->suits(analysis, options)) kind++;
  return (FigureSource){*kind, analysis};
}

bool figure_is_matrix(const Analysis *analysis, const FigureOptions *options) {
  return MATRIX.suits(analysis, options);
}

bool *figure_passing_steps(Arena *arena, const Analysis *analysis, const FigureOptions *options) {
  bool *passing = ARENA_ARRAY(arena, bool, analysis->steps.count);
  if (figure_is_matrix(analysis, options)) return passing;
  const Fold **folds = folding_by_step(arena, analysis, options);
  for (int step = 0; step < analysis->steps.count; step++)
    passing[step] = folds[step] && step < folds[step]->last && !folds[step]->is_queue;
  return passing;
}

const char *figure_caption(Arena *arena, const Analysis *analysis, const FigureOptions *options,
                           int step) {
  const Fold *fold = folding_by_step(arena, analysis, options)[step];
  return fold && step == fold->last && !figure_is_matrix(analysis, options)
             ? folding_caption(arena, analysis, fold)
             : analysis->steps.items[step].caption;
}

bool figure_options_check(const Analysis *const *runs, int count, const FigureOptions *options,
                          Error *error) {
  Arena *scratch = arena_new();
  int frames =
      count > 1 ? comparison_new(scratch, runs, count)->frames.count : runs[0]->steps.count;
  arena_free(scratch);
  return folding_check(runs, count, options, error) &&
         steps_check_captions(options->captions, frames - 1, error);
}

Figure *figure_new(Arena *arena, FigureSource source, MeasureText measure, Rect area,
                   const FigureOptions *options) {
  void *layout = source.kind->lay_out(arena, source.data, measure, area, options);
  return arena_copy(arena, &(Figure){source.kind, source.data, layout, area, *options},
                    sizeof(Figure));
}

Figure *figure_of_run(Arena *arena, const Analysis *analysis, MeasureText measure, Rect area,
                      const FigureOptions *options) {
  return figure_new(arena, figure_source_of_run(analysis, options), measure, area, options);
}

static bool lay_out_alike(const FigureOptions *a, const FigureOptions *b) {
  return a->view == b->view && a->labels == b->labels && a->overlay == b->overlay &&
         fmaxf(a->zoom, 1) == fmaxf(b->zoom, 1) && a->minimum_text == b->minimum_text &&
         a->maximum_text == b->maximum_text && a->has_rival == b->has_rival &&
         a->least_label == b->least_label && a->is_spare == b->is_spare &&
         a->columns_in_sight == b->columns_in_sight && strcmp(a->folded, b->folded) == 0 &&
         strcmp(a->unfolded, b->unfolded) == 0 && (a->mark_count > 0) == (b->mark_count > 0) &&
         strcmp(a->widths, b->widths) == 0 && a->cell[0] == b->cell[0] && a->cell[1] == b->cell[1];
}

bool figure_is_current(const Figure *figure, FigureSource source, Rect area,
                       const FigureOptions *options) {
  return figure && figure->kind == source.kind && figure->data == source.data &&
         figure->area.x == area.x && figure->area.y == area.y && figure->area.width == area.width &&
         figure->area.height == area.height && lay_out_alike(&figure->options, options);
}

void figure_align(Figure *upper, Figure *lower) {
  if (upper->kind == lower->kind && upper->kind->align)
    upper->kind->align(upper->layout, lower->layout);
}

float figure_text_size(const Figure *figure) {
  return figure->kind->text_size ? figure->kind->text_size(figure->layout) : 0;
}

float figure_cell_size(const Figure *figure) {
  return figure->kind->cell_size ? figure->kind->cell_size(figure->layout) : 0;
}

float figure_least_width(const Figure *figure) {
  return figure->kind->least_width ? figure->kind->least_width(figure->layout) : 0;
}

int figure_columns(const Figure *figure) {
  return figure->kind->columns ? figure->kind->columns(figure->layout) : 0;
}

float figure_pan_to_column(const Figure *figure, int column) {
  return figure->kind->pan_to_column ? figure->kind->pan_to_column(figure->layout, column) : 0;
}

Signs figure_signs(const Figure *figure, const FigureOptions *options) {
  return figure->kind->signs ? figure->kind->signs(figure->layout, options) : (Signs){0};
}

static const void *layout_at(Arena *arena, const Figure *figure, const FigureOptions *options) {
  return figure->kind->at_step ? figure->kind->at_step(arena, figure->layout, options->step)
                               : figure->layout;
}

void figure_draw_still(Scene *scene, const Theme *theme, const Figure *figure,
                       const FigureOptions *options) {
  figure->kind->draw_still(scene, theme, layout_at(scene->arena, figure, options), options);
}

void figure_draw_moving(Scene *scene, const Theme *theme, const Figure *figure,
                        const FigureOptions *options) {
  if (options->moving && figure->kind->draw_moving)
    figure->kind->draw_moving(scene, theme, layout_at(scene->arena, figure, options), options);
}

void figure_draw(Scene *scene, const Theme *theme, const Figure *figure,
                 const FigureOptions *options) {
  figure_draw_still(scene, theme, figure, options);
  figure_draw_moving(scene, theme, figure, options);
}

Spot figure_spot_at(const Figure *figure, const FigureOptions *options, Point point) {
  if (!figure->kind->spot_at) return (Spot){0};
  Arena *scratch = arena_new();
  Spot spot = figure->kind->spot_at(layout_at(scratch, figure, options), options, point);
  arena_free(scratch);
  return spot;
}

const Fold *figure_fold_at(const Figure *figure, const FigureOptions *options, Point point) {
  return figure->kind->fold_at ? figure->kind->fold_at(figure->layout, options, point) : NULL;
}

bool figure_spot_rect(const Figure *figure, const FigureOptions *options, Spot spot, Rect *rect) {
  if (!figure->kind->spot_rect) return false;
  Arena *scratch = arena_new();
  bool is_shown = figure->kind->spot_rect(layout_at(scratch, figure, options), options, spot, rect);
  arena_free(scratch);
  return is_shown;
}

Spot figure_neighbor(const Figure *figure, const FigureOptions *options, Spot spot, int right,
                     int down) {
  if (!figure->kind->neighbor) return spot;
  Arena *scratch = arena_new();
  spot = figure->kind->neighbor(layout_at(scratch, figure, options), options, spot, right, down);
  arena_free(scratch);
  return spot;
}

Point figure_pan_limit(const Figure *figure) {
  return figure->kind->pan_limit ? figure->kind->pan_limit(figure->layout) : (Point){0, 0};
}

Point figure_pan_to_step(const Figure *figure, const FigureOptions *options) {
  if (!figure->kind->pan_to_step) return options->pan;
  Arena *scratch = arena_new();
  Point pan = figure->kind->pan_to_step(layout_at(scratch, figure, options), options);
  arena_free(scratch);
  return pan;
}

Point figure_pan_to_spot(const Figure *figure, const FigureOptions *options, Spot spot) {
  if (!figure->kind->pan_to_spot) return options->pan;
  Arena *scratch = arena_new();
  Point pan = figure->kind->pan_to_spot(layout_at(scratch, figure, options), options, spot);
  arena_free(scratch);
  return pan;
}

void figure_zoom(Figure *figure, FigureOptions *options, Point point, float factor) {
  if (!figure->kind->zoom) return;
  figure->kind->zoom(figure->layout, options, point, factor);
  figure->options.zoom = options->zoom;
}
