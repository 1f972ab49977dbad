#include "app/stage/pane.h"

#include "analysis/describe.h"
#include "app/ui/overlays.h"
#include "base/text.h"
#include "figure/panel/note.h"
#include "paint/fonts.h"

enum { DRAG_THRESHOLD = 4, SCROLL_NOTCH = 56 };

static const struct {
  const char *key;
  int right, down;
} DIRECTIONS[] = {{"Left", -1, 0}, {"Right", 1, 0}, {"Up", 0, -1}, {"Down", 0, 1}};

void pane_reset(Pane *pane) {
  arena_free(pane->arena);
  *pane = (Pane){0};
}

void pane_keep_view(Pane *pane, const Pane *earlier) {
  pane->figure.zoom = earlier->figure.zoom;
  pane->figure.pan = earlier->figure.pan;
  pane->followed_step = earlier->followed_step;
}

static void lay_out(Pane *pane, const Analysis *analysis, Rect area) {
  if (figure_is_current(pane->laid_out, figure_source_of_run(analysis, &pane->figure), area,
                        &pane->figure))
    return;
  arena_free(pane->arena);
  pane->arena = arena_new();
  pane->laid_out = figure_of_run(pane->arena, analysis, fonts_measure, area, &pane->figure);
  pane->area = area;
}

static void pan_to(Pane *pane, float x, float y) {
  Point limit = figure_pan_limit(pane->laid_out);
  pane->figure.pan = (Point){fmaxf(0, fminf(x, limit.x)), fmaxf(0, fminf(y, limit.y))};
}

static void pan_by(Pane *pane, float right, float down) {
  pan_to(pane, pane->figure.pan.x + right * SCROLL_NOTCH, pane->figure.pan.y + down * SCROLL_NOTCH);
}

void pane_pan(Pane *pane, const char *arrow_key) {
  for (int i = 0; i < COUNT_OF(DIRECTIONS); i++)
    if (pane->laid_out && text_equal(arrow_key, DIRECTIONS[i].key))
      pan_by(pane, 2 * (float)DIRECTIONS[i].right, 2 * (float)DIRECTIONS[i].down);
}

void pane_zoom(Pane *pane, float factor) {
  if (factor > 0 && pane->laid_out) {
    figure_zoom(pane->laid_out, &pane->figure, rect_center(pane->area), factor);
    pane->followed_step = 0;
    return;
  }
  pane->figure.zoom = 0;
  pane->figure.pan = (Point){0};
  pane->followed_step = 0;
}

static bool same_spot(Spot a, Spot b) {
  return a.found && b.found && a.step == b.step && a.cell.buffer == b.cell.buffer &&
         a.cell.index == b.cell.index;
}

static void pick(Pane *pane, Spot spot) {
  pane->picked = spot;
  pane->figure.selected = same_spot(spot, pane->figure.selected) ? (Spot){0} : spot;
}

static void follow_step(Pane *pane) {
  FigureOptions *figure = &pane->figure;
  if (figure->selected.step > figure->step) figure->selected = (Spot){0};
  if (pane->followed_step == figure->step + 1) return;
  pane->followed_step = figure->step + 1;
  figure->focused = (Spot){0};
  figure->pan = figure_pan_to_step(pane->laid_out, figure);
}

// The wheel zooms, except in a figure so long that it scrolls unzoomed. With Ctrl it always does.
static void read_wheel(Ui *ui, Pane *pane) {
  Point notches;
  if (!ui_wheel(ui, pane->area, &notches)) return;
  FigureOptions *figure = &pane->figure;
  bool scrolls = figure->zoom <= 1 && figure_pan_limit(pane->laid_out).y > 0;
  if (ui->input.ctrl || !(scrolls || ui->input.shift || notches.x != 0))
    figure_zoom(pane->laid_out, figure, ui->mouse, powf(1.25F, notches.y));
  else
    pan_by(pane, notches.x, -notches.y);
}

static void read_pointer(Ui *ui, Touch touch, Pane *pane) {
  FigureOptions *figure = &pane->figure;
  if (touch.pressed) pane->pan_at_press = figure->pan;
  if (!touch.held || touch.pressed) pane->dragged = false;
  Point moved = {ui->mouse.x - ui->press_at.x, ui->mouse.y - ui->press_at.y};
  if (touch.held && hypotf(moved.x, moved.y) > DRAG_THRESHOLD) pane->dragged = true;
  if (pane->dragged) {
    pan_to(pane, pane->pan_at_press.x - moved.x, pane->pan_at_press.y - moved.y);
    ui->pointer = POINTER_MOVE;
  }
  bool pointing = touch.hovered && !pane->dragged && !ui->keyboard_last;
  figure->hovered = pointing ? figure_spot_at(pane->laid_out, figure, ui->mouse) : (Spot){0};
  const Fold *fold = pointing ? figure_fold_at(pane->laid_out, figure, ui->mouse) : NULL;
  if (figure->hovered.found || fold) ui->pointer = POINTER_HAND;
  if (touch.clicked && fold)
    pane->picked_fold = fold;
  else if (touch.clicked && !pane->dragged)
    pick(pane, figure->hovered);
}

static void read_keys(Ui *ui, Touch touch, Pane *pane) {
  FigureOptions *figure = &pane->figure;
  if (!touch.focused)
    figure->focused = (Spot){0};
  else if (!figure->focused.found)
    figure->focused = figure_neighbor(pane->laid_out, figure, (Spot){0}, 0, 0);
  for (int i = 0; i < COUNT_OF(DIRECTIONS); i++) {
    if (!touch.focused || !ui_key(ui, DIRECTIONS[i].key)) continue;
    int right = DIRECTIONS[i].right, down = DIRECTIONS[i].down;
    figure->focused = figure_neighbor(pane->laid_out, figure, figure->focused, right, down);
    figure->pan = figure_pan_to_spot(pane->laid_out, figure, figure->focused);
  }
  if (touch.focused && ui_key(ui, "Return")) pick(pane, figure->focused);
}

static Rect cut_note(Rect *area, const Analysis *analysis) {
  float wanted = note_height(fonts_measure, analysis, area->width, TEXT_BODY, 0.26F * area->height);
  Rect note = layout_bottom(area, wanted);
  if (note.height > 0) layout_bottom(area, 4);
  return note;
}

float pane_natural_text_size(Rect area, const Analysis *analysis, const FigureOptions *options) {
  cut_note(&area, analysis);
  Arena *scratch = arena_new();
  float size = figure_text_size(figure_of_run(scratch, analysis, fonts_measure, area, options));
  arena_free(scratch);
  return size;
}

static void build_note(Ui *ui, const char *name, Pane *pane, const Note *note) {
  static const Action SHOWN_BY = {"Go to this finding", "F", NULL};
  if (ui->painting) note_draw(ui_figure(ui), ui->theme, note);
  for (int i = 0; i < note->analysis->findings.count; i++) {
    Rect bounds = note_finding_rect(fonts_measure, note, i);
    if (bounds.width == 0) continue;
    Touch touch = ui_touch(ui, arena_printf(ui->arena, "%s:finding %d", name, i + 1), bounds,
                           TOUCH_TAB | TOUCH_HAND);
    if (touch.clicked || (touch.focused && ui_key(ui, "Return"))) pane->picked_finding = i + 1;
    if (touch.hovered) ui_box(ui, bounds, NO_COLOR, ui_role(ui, COLOR_FAULT)->line);
    ui_tip(ui, touch, NULL, &SHOWN_BY);
    ui_focus_ring(ui, touch, CORNER_RADIUS);
  }
}

// A finding in a zoomed figure may be far from the step's first write.
static void follow_finding(Pane *pane, const Analysis *analysis) {
  FigureOptions *figure = &pane->figure;
  if (pane->followed_finding == figure->finding) return;
  pane->followed_finding = figure->finding;
  if (figure->finding < 1 || figure->finding > analysis->findings.count) return;
  const Finding *finding = &analysis->findings.items[figure->finding - 1];
  Spot spot = {.found = true, .cell = finding->cell, .step = finding->step, .write = -1};
  if (finding->cell.buffer >= 0) figure->pan = figure_pan_to_spot(pane->laid_out, figure, spot);
}

void pane_build(Ui *ui, Rect area, const char *name, Pane *pane, const Analysis *analysis) {
  analysis = analysis_with_focus(analysis, pane->figure.finding);
  Rect note = cut_note(&area, analysis);
  pane->picked = (Spot){0};
  pane->picked_finding = 0;
  pane->picked_fold = NULL;
  lay_out(pane, analysis, area);
  follow_step(pane);
  follow_finding(pane, analysis);
  read_wheel(ui, pane);
  lay_out(pane, analysis, area);
  pan_to(pane, pane->figure.pan.x, pane->figure.pan.y);
  Touch touch = ui_touch(ui, name, area, TOUCH_TAB);
  read_pointer(ui, touch, pane);
  read_keys(ui, touch, pane);
  if (ui->painting) figure_draw(ui_figure(ui), ui->theme, pane->laid_out, &pane->figure);
  ui_focus_ring(ui, touch, CORNER_RADIUS);
  if (note.height > 0)
    build_note(ui, name, pane, &(Note){analysis, &pane->figure, note, TEXT_BODY});
}

Spot pane_spot_of_interest(const Pane *pane) {
  const FigureOptions *figure = &pane->figure;
  return figure->hovered.found   ? figure->hovered
         : figure->focused.found ? figure->focused
                                 : figure->selected;
}

SpotWords pane_describe(Arena *arena, const Analysis *analysis, Spot spot) {
  if (spot.write < 0)
    return (SpotWords){describe_cell(arena, analysis->trace, spot.cell),
                       "Nothing has written this cell yet."};
  WriteDescription words = describe_write(arena, analysis, spot.write);
  const char *between = *words.operands && *words.meaning ? "\n" : "";
  return (SpotWords){words.action,
                     arena_printf(arena, "%s%s%s", words.operands, between, words.meaning)};
}

void pane_show_callout(Ui *ui, const Pane *pane, const Analysis *analysis) {
  Spot spot = pane_spot_of_interest(pane);
  Rect cell;
  if (!ui->painting || !(pane->figure.hovered.found || pane->figure.focused.found) ||
      !figure_spot_rect(pane->laid_out, &pane->figure, spot, &cell))
    return;
  SpotWords words = pane_describe(ui->arena, analysis, spot);
  ui_callout(ui, cell, words.headline, words.detail);
}
