// Cost: what any algorithms cost as n and P grow, measured by running them.
#include "app/cost/controls.h"
#include "app/cost/meter.h"
#include "app/shell.h"
#include "app/ui/draw.h"
#include "export/cost_deck.h"
#include "figure/cost_words.h"
#include "figure/paragraph.h"

enum { PANEL_WIDTH = 310, PANEL_MARGIN = 16, HEADING_HEIGHT = 46, CAPTION_HEIGHT = 64 };

typedef struct {
  CostOptions options;
  CostMeter meter;
} CostScreen;

static bool open_cost(void *state, const AppStart *start, Error *error) {
  CostScreen *screen = state;
  screen->options = start->cost;
  screen->options.run.backend = start->runs[0].backend;
  return cost_options_check(&screen->options, error);
}

static void close_cost(void *state) {
  cost_meter_destroy(&((CostScreen *)state)->meter);
}

static void update(Shell *shell, Ui *ui, void *state) {
  CostScreen *screen = state;
  if (screen->meter.cache && shell_wishes(shell).full_screen)
    cost_controls_read_keys(ui, &screen->meter.study, &screen->options);
  cost_meter_update(&screen->meter, ui, &screen->options);
}

static void draw_rule(Ui *ui, Rect *area) {
  Rect strip = layout_top(area, 25);
  ui_fill(ui, layout_center(strip, strip.width, 1), ui->theme->border);
}

static void build_panel(Ui *ui, Rect area, CostScreen *screen) {
  const CostStudy *study = &screen->meter.study;
  ui_fill(ui, area, ui->theme->panel);
  ui_fill(ui, (Rect){rect_right(area) - 1, area.y, 1, area.height}, ui->theme->border);
  area = rect_inset(area, PANEL_MARGIN, 12);
  Rect progress = layout_bottom(&area, CONTROL_HEIGHT);
  cost_controls_algorithms(ui, &area, study, &screen->options);
  draw_rule(ui, &area);
  cost_controls_place(ui, &area, study, &screen->options);
  cost_meter_build(&screen->meter, ui, progress);

  const char *meaning = COST_METRIC_MEANINGS[study->options.metric];
  if (ui_paragraph_size(ui, meaning, ui_muted(ui), area.width).y + 30 > area.height) return;
  draw_rule(ui, &area);
  paragraph_draw(ui->scene, area, meaning, ui_muted(ui));
}

static void build(Shell *shell, Ui *ui, void *state, Rect area) {
  (void)shell;
  CostScreen *screen = state;
  const CostStudy *study = &screen->meter.study;
  build_panel(ui, layout_left(&area, PANEL_WIDTH), screen);
  area = rect_inset(area, PAGE_MARGIN + 4, 12);
  Flow flow = {.area = area};
  cost_controls_plot(ui, &flow, study, &screen->options);
  layout_top(&area, flow_height(&flow) + 4);

  // The plot's text grows with a large window, as a run's figure does.
  float scale = fmaxf(1, fminf(1.3F, fminf(area.width / 1050, area.height / 660)));
  Rect heading = layout_top(&area, scale * HEADING_HEIGHT);
  Rect caption = layout_bottom(&area, scale * CAPTION_HEIGHT);
  cost_controls_figure(ui, area, scale * TEXT_SMALL, study, &screen->options);
  if (!ui->painting) return;
  Scene *scene = ui_figure(ui);
  slide_draw_heading(scene, ui->theme, heading, cost_words_title(ui->arena, study),
                     cost_words_subtitle(ui->arena, study), scale * 22);
  layout_top(&caption, 10);
  paragraph_draw_caption(scene, ui->theme, caption, cost_words_caption(ui->arena, study),
                         scale * 16);
}

static bool make_deck(Arena *arena, const void *study, const ExportOptions *options, Deck *deck,
                      Error *error) {
  return deck_of_cost(arena, study, options, deck, error);
}

static bool subject(void *state, Arena *arena, Subject *subject) {
  const CostScreen *screen = state;
  *subject = (Subject){.name = "cost",
                       .arguments = arena_printf(arena, "--cost %s",
                                                 cost_options_arguments(arena, &screen->options)),
                       .make_deck = make_deck,
                       .data = &screen->meter.study};
  return screen->meter.cache != NULL;
}

static const char *device_label(void *state, Arena *arena) {
  (void)arena;
  const CostMeter *meter = &((CostScreen *)state)->meter;
  const CostSample *witness = meter->cache ? cost_study_witness(&meter->study) : NULL;
  return witness ? witness->device_label : NULL;
}

const Screen COST_SCREEN = {.name = "cost",
                            .title = "Cost",
                            .state_size = sizeof(CostScreen),
                            .open = open_cost,
                            .close = close_cost,
                            .build = build,
                            .update = update,
                            .subject = subject,
                            .device_label = device_label};
