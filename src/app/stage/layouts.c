#include "app/stage/layouts.h"

#include <string.h>

#include "app/stage/controls.h"
#include "app/stage/findings.h"
#include "app/stage/picker.h"
#include "app/stage/program_panel.h"
#include "app/stage/side_panel.h"
#include "app/stage/threads/thread_screen.h"
#include "app/stage/transport.h"
#include "app/stage/view_controls.h"
#include "app/stage/why_bar.h"
#include "app/waiting.h"
#include "base/hash.h"
#include "base/integers.h"
#include "base/text.h"
#include "figure/overlay.h"
#include "figure/panel/key.h"
#include "figure/paragraph.h"
#include "figure/run_words.h"
#include "paint/fonts.h"

enum {
  HEADING_HEIGHT = 42,
  ROOMY_WIDTH = 900,
  METER_WIDTH = 150,
  NARROW_METER_WIDTH = 100,
  LARGEST_NUMBERS = 28
};

static const char *const PANE_NAMES[MAX_SIDES] = {"figure", "second figure", "third figure",
                                                  "fourth figure"};

static const char *const COUNTER_NAMES[MAX_SIDES] = {"counter", "second counter", "third counter",
                                                     "fourth counter"};

static int side_count(const Stage *stage) {
  return stage->runs ? stage->runs->side_count : stage->request.side_count;
}

void stage_build_progress(Ui *ui, Rect area, Stage *stage) {
  static const Action CANCEL = {"Cancel the run", "Escape", NULL};
  if (!stage->running || (job_was_cancelled(stage->running) && !stage->stale)) return;
  if (waiting_card(ui, area, stage->running,
                   request_program_count(&stage->request) ? "Compiling and running…" : "Running…",
                   &CANCEL))
    stage_revert(stage);
}

static void build_options(Ui *ui, Rect *area, Stage *stage) {
  Flow flow = controls_begin_bar(*area);
  controls_build_options(ui, &flow, stage);
  controls_end_bar(ui, area, &flow);
}

// What it computes, unless its title has said that already.
static const char *subtitle_of(Arena *arena, const RunSet *runs, int side) {
  if (trace_is_whole_program(runs->analyses[side]->trace))
    return run_words_size(arena, runs->analyses[side]->trace);
  const RunDescription *run = &runs->analyses[side]->trace->run;
  if (!text_search(run->title, run->result)) return run->result;
  const Algorithm *algorithm = catalog_find(run->algorithm, &(Error){0});
  return algorithm ? algorithm->summary : "";
}

static void build_heading(Ui *ui, Rect *area, Stage *stage, int side, bool with_view) {
  const RunSet *runs = stage->runs;
  Rect row = layout_top(area, HEADING_HEIGHT);
  row = (Rect){row.x, row.y + 2, row.width, CONTROL_HEIGHT};
  bool compact = row.width < ROOMY_WIDTH;
  Rect view = layout_right(&row, with_view ? view_controls_width(ui, stage, compact) : 0);
  const char *subtitle = runs ? subtitle_of(ui->arena, runs, side) : "";
  if (runs && runs->comparison)
    subtitle = comparison_subtitle(ui->arena, runs->comparison, stage->playback.frame, side);
  if (runs && stage->request.recording) {
    // A lesson's saved run cannot be swapped for another.
    TextStyle title = text_style(FONT_BOLD, TEXT_HEADING, ui->theme->text, ALIGN_LEFT);
    layout_left(&row,
                ui_text(ui, row, runs->analyses[side]->trace->run.title, title) + CONTROL_GAP);
    ui_text(ui, row, subtitle, ui_muted(ui));
  } else {
    picker_build_sides(ui, &row, stage, side);
    picker_build(ui, row, stage, side, subtitle);
  }
  if (with_view) view_controls_build(ui, view, stage, compact);
}

// Those that fit in one row.
static Meters row_of_meters(Ui *ui, const Stage *stage, int side, float width) {
  const RunSet *runs = stage->runs;
  int step = runs_step(runs, stage->playback.frame, side);
  Meters meters = meters_among(ui->arena, runs->analyses, runs->side_count, side, step);
  overlay_add_meters(ui->arena, stage->figure.overlay, runs->analyses[side], step, &meters);
  meters.count = int_clamp((int)(width / (runs->side_count > 2 ? NARROW_METER_WIDTH : METER_WIDTH)),
                           1, meters.count);
  return meters;
}

// Sides whose numbers differ much in size look like different things.
static float matched_text_size(Stage *stage, Rect area) {
  uint64_t key = hash_word(hash_floats(HASH_START, area.width, area.height), stage->run_number);
  key = hash_word(hash_word(key, stage->figure.view), stage->figure.labels);
  key = hash_word(hash_word(key, stage->figure.overlay), stage->figure.drawn_as);
  key = hash_text(hash_text(key, stage->figure.folded), stage->figure.unfolded);
  if (key == stage->matched_key) return stage->matched_text;
  stage->matched_key = key;
  stage->matched_text = LARGEST_NUMBERS;
  for (int side = 0; side < stage->runs->side_count; side++) {
    float size = pane_natural_text_size(area, stage->runs->analyses[side], &stage->figure);
    stage->matched_text = fminf(stage->matched_text, fmaxf(1.15F * size, TEXT_BODY));
  }
  return stage->matched_text;
}

static void build_pane(Ui *ui, Rect area, Stage *stage, int side) {
  const RunSet *runs = stage->runs;
  const Playback *playback = &stage->playback;
  FigureOptions *figure = &stage->panes[side].figure;
  figure->drawn_as = stage->figure.drawn_as;
  memcpy(figure->widths, stage->figure.widths, sizeof figure->widths);
  memcpy(figure->cell, stage->figure.cell, sizeof figure->cell);
  memcpy(figure->folded, stage->figure.folded, sizeof figure->folded);
  memcpy(figure->unfolded, stage->figure.unfolded, sizeof figure->unfolded);
  figure->view = stage->figure.view;
  figure->labels = stage->figure.labels;
  figure->finding = findings_in_focus(stage, side);
  figure->overlay = stage->figure.overlay;
  figure->critical_path = stage->figure.critical_path;
  figure->has_rival = runs->comparison != NULL;
  figure->maximum_text = runs->comparison ? matched_text_size(stage, area) : LARGEST_NUMBERS;
  figure->step = runs_step(runs, playback->frame, side);
  figure->moving = playback->moving && figure->step != runs_step(runs, playback->frame - 1, side);
  figure->fraction = figure->moving ? playback_fraction(playback, ui->now) : 1;
  if (!runs->comparison && !stage->is_in_lesson) why_bar_build(ui, &area, stage);
  pane_build(ui, area, PANE_NAMES[side], &stage->panes[side], runs->analyses[side]);
  if (stage->panes[side].picked_fold)
    stage_toggle_fold(stage, side, stage->panes[side].picked_fold);
  if (stage->panes[side].picked_finding)
    findings_show(stage, side, stage->panes[side].picked_finding);
}

// A side's share of `area`, within the margins.
static Rect side_of(Rect area, int side, int count) {
  area.width = floorf(area.width / (float)count);
  area.x += area.width * (float)side;
  return rect_inset(area, count > 2 ? PAGE_MARGIN / 2.0F : PAGE_MARGIN, 0);
}

static void draw_dividers(Ui *ui, Rect area, int count) {
  for (int side = 1; side < count; side++)
    ui_fill(ui,
            (Rect){area.x + floorf(area.width / (float)count) * (float)side, area.y + 6, 1,
                   area.height - 12},
            ui->theme->border);
}

static void draw_key(Ui *ui, Rect area, const Stage *stage) {
  const Figure *figures[MAX_SIDES];
  FigureOptions options[MAX_SIDES];
  for (int side = 0; side < side_count(stage); side++) {
    figures[side] = stage->panes[side].laid_out;
    options[side] = stage->panes[side].figure;
  }
  key_draw_shared(ui_figure(ui), ui->theme, area, figures, options, side_count(stage));
}

static void build_sides(Ui *ui, Rect area, Stage *stage, unsigned parts) {
  const RunSet *runs = stage->runs;
  int count = side_count(stage);
  Rect meter_row = {0}, key = {0};
  Meters meters[MAX_SIDES] = {0};
  bool has_meters =
      runs && (runs->comparison || (parts & STAGE_COUNTER_ROW)) && !(stage->hidden & PART_COUNTERS);
  if (has_meters) {
    for (int side = 0; side < count; side++)
      meters[side] = row_of_meters(ui, stage, side, side_of(area, side, count).width);
    layout_bottom(&area, 3);
    meter_row = layout_bottom(&area, meters_height(&meters[0], meters[0].count));
    layout_bottom(&area, area.height < 400 ? 7 : 10);
  }
  if (runs) {
    float height =
        key_shared_height(fonts_measure, runs->analyses, count, area.width - 2 * PAGE_MARGIN);
    key = rect_inset(layout_bottom(&area, height), PAGE_MARGIN, 0);
    layout_bottom(&area, 5);
  }
  layout_top(&area, 6);
  for (int side = 0; side < count; side++) {
    Rect own = side_of(area, side, count);
    if (parts & STAGE_HEADING) build_heading(ui, &own, stage, side, count == 1);
    if (!runs) continue;
    build_pane(ui, own, stage, side);
    if (count > 1 || !(parts & STAGE_SIDE_PANEL) || !side_panel_has_inspector(ui, stage))
      pane_show_callout(ui, &stage->panes[side], runs->analyses[side]);
    if (has_meters)
      side_panel_build_meters(ui, side_of(meter_row, side, count), COUNTER_NAMES[side],
                              &meters[side], meters[side].count);
  }
  draw_dividers(ui, area, count);
  if (has_meters) draw_dividers(ui, meter_row, count);
  if (runs && ui->painting) draw_key(ui, key, stage);
}

// Where there is no one heading, the view's controls sit beside the transport.
static void build_transport(Ui *ui, Rect row, Stage *stage, bool with_view) {
  bool compact = row.width < 1.5F * ROOMY_WIDTH;
  Rect view = layout_right(&row, with_view ? view_controls_width(ui, stage, compact) : 0);
  if (with_view) layout_right(&row, CONTROL_GAP);
  transport_build(ui, row, &stage->playback, stage->runs);
  if (with_view)
    view_controls_build(ui, layout_center(view, view.width, CONTROL_HEIGHT), stage, compact);
}

static void read_keys(Ui *ui, Stage *stage) {
  static const Action CURSOR = {"Cell cursor: arrows move it, Enter selects", "C", "Figure"};
  static const Action UNDO = {"Take back a bad entry, or the selection", "Escape", "Figure"};
  if (ui_action(ui, &CURSOR)) {
    int next = MAX_SIDES;
    while (next > 0 && !ui_has_focus(ui, PANE_NAMES[next - 1])) next--;
    ui_focus(ui, next < MAX_SIDES && next < side_count(stage) ? PANE_NAMES[next] : NULL);
  }
  findings_read_keys(ui, stage);
  if (!ui_action(ui, &UNDO)) return;
  // A file that does not compile stays so until it is saved.
  if (stage->error.kind && stage->runs &&
      !(stage_error_at(stage, STAGE_PROGRAM) && text_equal(stage->changed, STAGE_PROGRAM)))
    stage_revert(stage);
  for (int side = 0; side < MAX_SIDES; side++) stage->panes[side].figure.selected = (Spot){0};
  ui_focus(ui, NULL);
}

void stage_build(Ui *ui, Rect area, Stage *stage, unsigned parts) {
  bool alone = side_count(stage) == 1;
  if (parts & STAGE_OPTIONS) build_options(ui, &area, stage);
  if (thread_screen_is_open(stage)) {
    if (!(parts & STAGE_BESIDE_EDITOR)) program_panel_build_failure(ui, &area, stage, true);
    thread_screen_build(ui, area, stage, parts & STAGE_HEADING);
    if (!(parts & STAGE_BESIDE_EDITOR)) stage_build_progress(ui, area, stage);
    return;
  }
  bool has_panel = alone && (parts & STAGE_SIDE_PANEL);
  Rect panel = layout_right(&area, has_panel ? side_panel_width(ui->bounds.width) : 0);
  Rect transport = rect_inset(layout_bottom(&area, TRANSPORT_HEIGHT), PAGE_MARGIN - 8, 0);
  // Room for two lines, or for one in a low window with a comparison's short captions.
  float caption_size = area.height < 600 ? 16 : area.height < 820 ? 17 : 19;
  float lines = alone || area.height >= 600 ? 2 : 1;
  Rect caption = layout_bottom(&area, ceilf(lines * paragraph_line_height(caption_size)) + 8);
  layout_bottom(&area, 4);
  caption.y -= 6;  // Its second line keeps clear of the transport.
  Rect sides = area;
  if (!(parts & STAGE_BESIDE_EDITOR)) program_panel_build_failure(ui, &sides, stage, !has_panel);
  build_sides(ui, sides, stage, parts);
  if (stage->runs) {
    transport.y -= 4;
    Rect threads = thread_screen_cut_button(&transport, stage);
    build_transport(ui, transport, stage,
                    alone ? (parts & STAGE_COUNTER_ROW) && transport.width >= ROOMY_WIDTH
                          : parts & STAGE_HEADING);
    thread_screen_build_button(ui, threads, stage);
    if (ui->painting)
      paragraph_draw_caption(
          ui_figure(ui), ui->theme, rect_inset(caption, PAGE_MARGIN, 2),
          runs_caption(ui->arena, stage->runs, &stage->figure, stage->playback.frame),
          caption_size);
  }
  if (has_panel)
    (program_panel_applies(stage) ? program_panel_build : side_panel_build)(ui, panel, stage);
  if (!(parts & STAGE_BESIDE_EDITOR)) stage_build_progress(ui, area, stage);
  read_keys(ui, stage);
}
