#include "app/stage/layouts.h"

#include "app/stage/controls.h"
#include "app/stage/side_panel.h"
#include "app/stage/transport.h"
#include "app/ui/buttons.h"
#include "app/ui/overlays.h"
#include "figure/key.h"
#include "figure/note.h"
#include "figure/paragraph.h"
#include "paint/fonts.h"

enum { HEADING_HEIGHT = 40, CAPTION_HEIGHT = 48, ROOMY_WIDTH = 900 };
static const double PROGRESS_DELAY = 0.25;

static const char *const PANE_NAMES[MAX_SIDES] = {"figure", "second figure"};

static int side_count(const Stage *stage) {
  return stage->runs ? stage->runs->side_count : stage->request.side_count;
}

void stage_build_progress(Ui *ui, Rect area, Stage *stage) {
  static const Action CANCEL = {"Cancel the run", "Escape", NULL};
  if (!stage->running || (job_was_cancelled(stage->running) && !stage->stale)) return;
  double wait = PROGRESS_DELAY - job_seconds(stage->running);
  if (wait > 0) {
    ui_wake_in(ui, wait);
    return;
  }
  Rect card = layout_center(area, 340, 56);
  Depth earlier = ui_card(ui, DEPTH_FLOATING, card, ui->theme->surface, ui->theme->border_strong);
  ui_touch(ui, "progress", card, 0);
  Rect row = rect_inset(card, 14, 0);
  if (ui_button_right(ui, &row, (Button){.label = "Cancel", .action = &CANCEL}))
    stage_revert(stage);
  ui_text(ui, layout_left(&row, 76), "Running…", ui_body(ui));
  ui_progress_bar(ui, layout_center(row, row.width - 12, 6), job_fraction(stage->running));
  ui_set_depth(ui, earlier);
}

static void build_options(Ui *ui, Rect *area, Stage *stage, bool with_view) {
  layout_top(area, 12);
  Flow flow = {.area = rect_inset(*area, PAGE_MARGIN, 0)};
  bool compact = area->width < 1800;
  float view_width = with_view ? controls_view_width(ui, compact) : 0;
  controls_build_options(ui, &flow, stage, with_view ? view_width + PAGE_MARGIN : 0);
  if (with_view) {
    Rect place = flow_next(&flow, view_width, PAGE_MARGIN);
    place.x = rect_right(flow.area) - place.width;
    controls_build_view(ui, place, stage, compact);
  }
  layout_top(area, flow_height(&flow) + 12);
  ui_fill(ui, layout_top(area, 1), ui->theme->border);
}

static void build_heading(Ui *ui, Rect *area, Stage *stage, int side, bool with_view) {
  const RunSet *runs = stage->runs;
  Rect row = layout_center(layout_top(area, HEADING_HEIGHT), area->width, CONTROL_HEIGHT);
  bool compact = row.width < ROOMY_WIDTH;
  Rect view = layout_right(&row, with_view ? controls_view_width(ui, compact) : 0);
  const char *subtitle = runs ? runs->analyses[side]->trace->run.result : "";
  if (runs && runs->comparison)
    subtitle = comparison_subtitle(ui->arena, runs->comparison, stage->playback.frame, side);
  controls_build_picker(ui, row, stage, side, subtitle);
  if (with_view) controls_build_view(ui, view, stage, compact);
}

static void build_rival_meters(Ui *ui, Rect *area, const Stage *stage, int side) {
  const RunSet *runs = stage->runs;
  Meters meters = meters_of(ui->arena, runs->analyses[side],
                            runs_step(runs, stage->playback.frame, side), runs->analyses[1 - side]);
  int fitting = (int)fmaxf(1, area->width / 150);
  if (meters.count > fitting) meters.count = fitting;
  side_panel_build_meters(ui, layout_bottom(area, meters_height(&meters, meters.count)),
                          side ? "second counter" : "counter", &meters, meters.count);
  layout_bottom(area, 6);
}

static void build_pane(Ui *ui, Rect area, Stage *stage, int side) {
  const RunSet *runs = stage->runs;
  const Playback *playback = &stage->playback;
  FigureOptions *figure = &stage->panes[side].figure;
  figure->view = stage->figure.view;
  figure->labels = stage->figure.labels;
  figure->critical_path = stage->figure.critical_path;
  figure->step = runs_step(runs, playback->frame, side);
  figure->moving = playback->moving && figure->step != runs_step(runs, playback->frame - 1, side);
  figure->fraction = figure->moving ? playback_fraction(playback, ui->now) : 1;

  // Both sides leave the same room for keys, so that their rows end level.
  float key_room = 0;
  for (int each = 0; each < runs->side_count; each++)
    key_room = fmaxf(key_room, key_height(fonts_measure, runs->analyses[each], area.width));
  const Analysis *analysis = runs->analyses[side];
  float note_room = note_height(fonts_measure, analysis, area.width, TEXT_BODY);
  pane_build(ui, area, PANE_NAMES[side], &stage->panes[side], analysis,
             fminf(note_room, area.height * 0.3F), key_room);
}

static void build_side(Ui *ui, Rect area, Stage *stage, int side, unsigned parts) {
  bool alone = side_count(stage) == 1;
  area = rect_inset(area, PAGE_MARGIN, 0);
  layout_top(&area, 6);
  if (parts & STAGE_HEADING) build_heading(ui, &area, stage, side, alone);
  if (!stage->runs) return;
  if (!alone) build_rival_meters(ui, &area, stage, side);
  build_pane(ui, area, stage, side);
  if (!alone || !(parts & STAGE_SIDE_PANEL))
    pane_show_callout(ui, &stage->panes[side], stage->runs->analyses[side]);
}

static void read_keys(Ui *ui, Stage *stage) {
  static const Action CURSOR = {"Cell cursor: arrows move it, Enter selects", "C", "Figure"};
  static const Action UNDO = {"Take back a bad entry, or the selection", "Escape", "Figure"};
  if (ui_action(ui, &CURSOR)) {
    int next = ui_has_focus(ui, PANE_NAMES[0]) ? 1 : ui_has_focus(ui, PANE_NAMES[1]) ? 2 : 0;
    ui_focus(ui, next < side_count(stage) ? PANE_NAMES[next] : NULL);
  }
  if (!ui_action(ui, &UNDO)) return;
  if (stage->error.kind && stage->runs) stage_revert(stage);
  for (int side = 0; side < MAX_SIDES; side++) stage->panes[side].figure.selected = (Spot){0};
  ui_focus(ui, NULL);
}

void stage_build(Ui *ui, Rect area, Stage *stage, unsigned parts) {
  bool alone = side_count(stage) == 1;
  if (parts & STAGE_OPTIONS) build_options(ui, &area, stage, !alone && (parts & STAGE_HEADING));
  bool has_panel = alone && (parts & STAGE_SIDE_PANEL);
  Rect panel = layout_right(&area, has_panel ? side_panel_width(area.width) : 0);
  Rect transport = rect_inset(layout_bottom(&area, TRANSPORT_HEIGHT), PAGE_MARGIN - 8, 0);
  Rect caption = rect_inset(layout_bottom(&area, CAPTION_HEIGHT), PAGE_MARGIN, 0);
  Rect rest = area;
  if (!alone) {
    build_side(ui, layout_left(&rest, roundf(area.width / 2)), stage, 0, parts);
    ui_fill(ui, rect_inset((Rect){rest.x, rest.y, 1, rest.height + 8}, 0, 12), ui->theme->border);
  }
  build_side(ui, rest, stage, alone ? 0 : 1, parts);
  if (stage->runs) {
    transport.y -= 4;
    transport_build(ui, transport, &stage->playback, stage->runs);
    if (ui->painting)
      paragraph_draw_caption(ui_figure(ui), ui->theme, caption,
                             runs_caption(ui->arena, stage->runs, stage->playback.frame), 17);
  }
  if (has_panel) side_panel_build(ui, panel, stage);
  stage_build_progress(ui, area, stage);
  read_keys(ui, stage);
}
