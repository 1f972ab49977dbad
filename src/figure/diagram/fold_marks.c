// The triangle beside a fold's name, and what a click there opens or closes.
#include "figure/diagram/drawing.h"

// In sizes of a label.
static const float MARK_LENGTH = 0.5F;

void fold_marks_draw(const Drawing *drawing, int strip, Point right) {
  const Fold *fold = drawing->diagram->strips[strip].fold;
  bool is_closed = fold == drawing_strip(drawing, strip)->fold;
  // Nobody can close a fold on a slide.
  if (!fold || (!is_closed && drawing->options->no_scroll_bars)) return;
  float length = MARK_LENGTH * drawing->diagram->label_size;
  Point middle = {right.x - FOLD_MARK_ROOM * drawing->diagram->label_size / 2, right.y};
  Point direction = is_closed ? (Point){1, 0} : (Point){0, 1};
  sign_draw_arrowhead(
      drawing->scene,
      (Point){middle.x + direction.x * length / 2, middle.y + direction.y * length / 2}, direction,
      length, drawing->theme->roles[COLOR_ACCENT].strong);
}

static const Fold *phase_holding(const Analysis *analysis, int step) {
  const Fold *found = NULL;
  for (int i = 0; i < analysis->folds.count && analysis->folds.items[i].first <= step; i++)
    if (analysis->folds.items[i].last >= step && analysis->folds.items[i].is_phase)
      found = &analysis->folds.items[i];
  return found;
}

const Fold *fold_marks_at(const void *layout, const FigureOptions *options, Point point) {
  const Diagram *diagram = layout;
  Viewport view = viewport_of(diagram, options);
  if (point.x < diagram->left || point.x > diagram->label_right) return NULL;
  for (int s = viewport_next(&view, -1); s < view.end; s = viewport_next(&view, s)) {
    const StripLayout *strip = &diagram->strips[s];
    float top = viewport_top(&view, s), margin = layout_strip_margin(diagram);
    if (point.y > top + diagram->cell_height + margin) continue;
    if (strip->bracketed && point.x < diagram->left + BRACKET_ROOM * diagram->label_size) {
      const Fold *fold = phase_holding(diagram->analysis, diagram->graph->strips.items[s].step);
      return fold && folding_allows(diagram->analysis, options, fold) ? fold : NULL;
    }
    return point.y >= top - margin ? strip->fold : NULL;
  }
  return NULL;
}
