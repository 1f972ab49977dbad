#include "app/stage/side_panel.h"

#include "app/stage/counter_strip.h"
#include "app/ui/overlays.h"
#include "figure/overlay.h"
#include "figure/panel/code_panel.h"
#include "figure/paragraph.h"
#include "paint/fonts.h"

enum { INSPECTOR_HEIGHT = 84, METER_COLUMNS = 2, ROOMY_HEIGHT = 800 };
static const Action DROP = {"Drop each barrier in turn", "D", "Run"};

float side_panel_width(float window_width) {
  // From 424 on the kernels' lines need no wrapping, and at 462 they are easy to read.
  return roundf(fmaxf(fminf(462, window_width * 0.339F), fminf(window_width * 0.3F, 620)));
}

void side_panel_build_meters(Ui *ui, Rect area, const char *name, const Meters *meters,
                             int columns) {
  for (int i = 0; i < meters->count; i++) {
    const Meter *meter = &meters->items[i];
    Touch touch = ui_touch(ui, arena_printf(ui->arena, "%s:%s", name, meter->label),
                           meters_rect(area, columns, i), TOUCH_TAB);
    ui_tip(ui, touch, meter->explanation, NULL);
    ui_focus_ring(ui, touch, CORNER_RADIUS);
  }
  if (ui->painting) meters_draw(ui_figure(ui), ui->theme, area, meters, columns);
}

static void drop_barrier(Ui *ui, Stage *stage, int barrier) {
  stage_set(stage, "drop-barrier", barrier ? arena_printf(ui->arena, "%d", barrier) : "auto");
}

static bool can_drop(const Stage *stage, const CodePanel *panel) {
  const RunRequest *request = &stage->request;
  return !request->saved_path && (request->side_count == 1 || stage->start) &&
         code_panel_source(panel) == 0;
}

void side_panel_read_barrier_key(Ui *ui, Stage *stage) {
  CodePanel panel = {.analysis = stage->runs->analyses[0]};
  if (!can_drop(stage, &panel) || !ui_action(ui, &DROP)) return;
  int count = runs_barrier_lines(ui->arena, stage->runs).count;
  drop_barrier(ui, stage, (stage->request.options.drop_barrier + 1) % (count + 1));
}

static void offer_barriers(Ui *ui, Touch touch, Stage *stage, const CodePanel *panel, int line) {
  side_panel_read_barrier_key(ui, stage);
  if (!can_drop(stage, panel)) return;
  int dropped = stage->request.options.drop_barrier;
  int barrier = line ? code_panel_barrier_on(panel, line) : 0;
  if (!barrier) return;
  ui->pointer = POINTER_HAND;
  touch.bounds = (Rect){ui->mouse.x, ui->mouse.y, 0, 12};
  ui_tip(ui, touch,
         barrier == dropped ? "Click to put this barrier back" : "Click to drop this barrier",
         &DROP);
  if (touch.clicked) drop_barrier(ui, stage, barrier == dropped ? 0 : barrier);
}

void side_panel_scroll_code(Ui *ui, Touch touch, CodePanel *panel, int *scroll) {
  Point notches;
  int lines = ui_wheel(ui, panel->area, &notches) ? (int)lroundf(-3 * notches.y) : 0;
  if (touch.focused) lines += 3 * (ui_key(ui, "Down") - ui_key(ui, "Up"));
  panel->scroll = *scroll;
  if (lines) panel->scroll = *scroll = code_panel_scroll(panel, fonts_measure, lines);
}

void side_panel_build_code(Ui *ui, Rect area, Stage *stage) {
  Spot spot = pane_spot_of_interest(&stage->panes[0]);
  const Analysis *analysis = stage->runs->analyses[0];
  int step = stage->playback.frame;
  if (stage->code_step != step) stage->code_scroll = 0;
  stage->code_step = step;
  CodePanel panel = {.analysis = analysis_with_focus(analysis, stage->figure.finding),
                     .area = area,
                     .step = step,
                     .finding = stage->figure.finding,
                     .hides_annotations = stage->figure.hides_annotations};
  Touch touch = ui_touch(ui, "code", area, TOUCH_TAB);
  side_panel_scroll_code(ui, touch, &panel, &stage->code_scroll);

  int pointed = touch.hovered ? code_panel_line_at(&panel, fonts_measure, ui->mouse) : 0;
  offer_barriers(ui, touch, stage, &panel, pointed);
  if (pointed && code_panel_barrier_on(&panel, pointed)) panel.hovered_line = pointed;
  if (spot.found && spot.write >= 0) {
    const Write *write = &analysis->writes.items[spot.write];
    if (analysis->trace->events.items[write->event].source == code_panel_source(&panel))
      panel.hovered_line = write->line;
  }
  if (ui->painting) code_panel_draw(ui_figure(ui), ui->theme, &panel);
  touch.bounds = rect_inset(area, 4, 0);
  ui_focus_ring(ui, touch, CORNER_RADIUS);
}

void side_panel_draw_inspector(Ui *ui, Rect area, const Analysis *analysis, Spot spot) {
  ui_fill(ui, area, ui->theme->panel);
  ui_fill(ui, layout_top(&area, 1), ui->theme->border);
  area = rect_inset(area, PAGE_MARGIN, 8);
  if (!spot.found) {
    paragraph_draw_fitted(ui->scene, area,
                          "Point at a cell to see which thread wrote it. Click it to light "
                          "everything that it came from.",
                          ui_muted(ui));
    return;
  }
  SpotWords words = pane_describe(ui->arena, analysis, spot);
  paragraph_draw_fitted(ui->scene, layout_top(&area, 28), words.headline, ui_body(ui));
  paragraph_draw_fitted(ui->scene, area, words.detail, ui_muted(ui));
}

Rect side_panel_build_counters(Ui *ui, Rect area, const Stage *stage) {
  const Analysis *analysis = stage->runs->analyses[0];
  Meters meters = meters_of(ui->arena, analysis, stage->playback.frame, NULL);
  overlay_add_meters(ui->arena, stage->figure.overlay, analysis, stage->playback.frame, &meters);
  if (area.height < ROOMY_HEIGHT) {
    if (meters.count > 4) meters.count = 4;
    layout_top(&area, 3);
    counter_strip_build(ui, &area, &meters);
    return area;
  }
  int columns = area.width > 540 && meters.count > 4 ? METER_COLUMNS + 1 : METER_COLUMNS;
  layout_top(&area, 16);
  Rect meters_area = rect_inset(layout_top(&area, meters_height(&meters, columns)), PAGE_MARGIN, 0);
  side_panel_build_meters(ui, meters_area, "counter", &meters, columns);
  return area;
}

bool side_panel_has_inspector(const Ui *ui, const Stage *stage) {
  return !stage->is_in_lesson || ui->bounds.height > ROOMY_HEIGHT + INSPECTOR_HEIGHT;
}

void side_panel_build(Ui *ui, Rect area, Stage *stage) {
  ui_fill(ui, layout_left(&area, 1), ui->theme->border);
  if (!stage->runs) return;
  const Analysis *analysis = stage->runs->analyses[0];
  if (!(stage->hidden & PART_COUNTERS)) area = side_panel_build_counters(ui, area, stage);
  layout_top(&area, 12);
  Spot spot = pane_spot_of_interest(&stage->panes[0]);
  if (side_panel_has_inspector(ui, stage))
    side_panel_draw_inspector(ui, layout_bottom(&area, INSPECTOR_HEIGHT), analysis, spot);
  layout_bottom(&area, 6);
  if (!(stage->hidden & PART_CODE)) side_panel_build_code(ui, area, stage);
}
