#include "figure/figure.h"

#include <math.h>
#include <string.h>

#include "figure/diagram/diagram.h"
#include "figure/matrix/matrix.h"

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

Signs figure_signs(const Figure *figure, const FigureOptions *options) {
  return figure->kind->signs ? figure->kind->signs(figure->layout, options) : (Signs){0};
}

void figure_draw_still(Scene *scene, const Theme *theme, const Figure *figure,
                       const FigureOptions *options) {
  figure->kind->draw_still(scene, theme, figure->layout, options);
}

void figure_draw_moving(Scene *scene, const Theme *theme, const Figure *figure,
                        const FigureOptions *options) {
  if (options->moving && figure->kind->draw_moving)
    figure->kind->draw_moving(scene, theme, figure->layout, options);
}

void figure_draw(Scene *scene, const Theme *theme, const Figure *figure,
                 const FigureOptions *options) {
  figure_draw_still(scene, theme, figure, options);
  figure_draw_moving(scene, theme, figure, options);
}

Spot figure_spot_at(const Figure *figure, const FigureOptions *options, Point point) {
  return figure->kind->spot_at ? figure->kind->spot_at(figure->layout, options, point) : (Spot){0};
}

bool figure_spot_rect(const Figure *figure, const FigureOptions *options, Spot spot, Rect *rect) {
  return figure->kind->spot_rect && figure->kind->spot_rect(figure->layout, options, spot, rect);
}

Spot figure_neighbor(const Figure *figure, const FigureOptions *options, Spot spot, int right,
                     int down) {
  if (!figure->kind->neighbor) return spot;
  return figure->kind->neighbor(figure->layout, options, spot, right, down);
}

Point figure_pan_limit(const Figure *figure) {
  return figure->kind->pan_limit ? figure->kind->pan_limit(figure->layout) : (Point){0, 0};
}

Point figure_pan_to_step(const Figure *figure, const FigureOptions *options) {
  if (!figure->kind->pan_to_step) return options->pan;
  return figure->kind->pan_to_step(figure->layout, options);
}

Point figure_pan_to_spot(const Figure *figure, const FigureOptions *options, Spot spot) {
  if (!figure->kind->pan_to_spot) return options->pan;
  return figure->kind->pan_to_spot(figure->layout, options, spot);
}

void figure_zoom(Figure *figure, FigureOptions *options, Point point, float factor) {
  if (!figure->kind->zoom) return;
  figure->kind->zoom(figure->layout, options, point, factor);
  figure->options.zoom = options->zoom;
}
