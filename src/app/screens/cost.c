// Cost: what any algorithms cost as n and P grow, measured by running them.
#include "app/cost/controls.h"
#include "app/cost/meter.h"
#include "app/plot_screen.h"
#include "app/screen.h"
#include "app/ui/draw.h"
#include "export/plot_deck.h"
#include "figure/paragraph.h"
#include "figure/plot/cost_figure.h"
#include "figure/plot/cost_words.h"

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

static void update(Ui *ui, void *state, bool presenting) {
  CostScreen *screen = state;
  if (screen->meter.cache && presenting)
    cost_controls_read_keys(ui, &screen->meter.query, &screen->options);
  cost_meter_update(&screen->meter, ui, &screen->options);
}

static void build_panel(Ui *ui, Rect area, CostScreen *screen) {
  const CostQuery *query = &screen->meter.query;
  Rect progress = layout_bottom(&area, CONTROL_HEIGHT);
  cost_controls_algorithms(ui, &area, query, &screen->options);
  plot_screen_rule(ui, &area);
  cost_controls_place(ui, &area, query, &screen->options);
  cost_meter_build(&screen->meter, ui, progress);

  const char *meaning = COST_METRIC_MEANINGS[query->options.metric];
  if (ui_paragraph_size(ui, meaning, ui_muted(ui), area.width).y + 30 > area.height) return;
  plot_screen_rule(ui, &area);
  paragraph_draw(ui->scene, area, meaning, ui_muted(ui));
}

static ScreenWishes build(Ui *ui, void *state, Rect area) {
  CostScreen *screen = state;
  const CostQuery *query = &screen->meter.query;
  build_panel(ui, plot_screen_panel(ui, &area), screen);
  Flow flow = {.area = area};
  cost_controls_plot(ui, &flow, query, &screen->options);
  PlotScreenLayout layout = plot_screen_layout(&flow, false);
  cost_controls_figure(ui, layout.plot, layout.scale * TEXT_SMALL, query, &screen->options);
  if (!ui->painting) return (ScreenWishes){0};
  plot_screen_draw_words(ui, &layout,
                         &(PlotPage){.title = cost_words_title(ui->arena, query),
                                     .subtitle = cost_words_subtitle(ui->arena, query),
                                     .caption = cost_words_caption(ui->arena, query)});
  return (ScreenWishes){0};
}

static bool make_deck(Arena *arena, const void *query, const ExportOptions *options, Deck *deck,
                      Error *error) {
  return deck_of_plot(arena, cost_figure_page(arena, query), options, deck, error);
}

static bool subject(void *state, Arena *arena, Subject *subject) {
  const CostScreen *screen = state;
  *subject = (Subject){.name = "cost",
                       .arguments = arena_printf(arena, "--cost %s",
                                                 cost_options_arguments(arena, &screen->options)),
                       .make_deck = make_deck,
                       .data = &screen->meter.query};
  return screen->meter.cache != NULL;
}

static const char *command(void *state, Arena *arena) {
  const CostScreen *screen = state;
  return arena_printf(arena, "upsweep cost %s", cost_options_arguments(arena, &screen->options));
}

static Badge badge(void *state, Arena *arena) {
  (void)arena;
  const CostMeter *meter = &((CostScreen *)state)->meter;
  return meter->cache ? badge_of_costs(&meter->query) : (Badge){0};
}

const Screen COST_SCREEN = {.name = "cost",
                            .title = "Cost",
                            .state_size = sizeof(CostScreen),
                            .open = open_cost,
                            .close = close_cost,
                            .build = build,
                            .update = update,
                            .subject = subject,
                            .command = command,
                            .badge = badge};
