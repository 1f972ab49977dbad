// Choosing the algorithms of a cost plot.
#include "app/cost/controls.h"
#include "app/stage/picker.h"
#include "app/ui/buttons.h"
#include "app/ui/overlays.h"
#include "base/text.h"
#include "figure/plot/cost_figure.h"
#include "figure/plot/cost_words.h"

enum { ROW_HEIGHT = 30, MARKER_WIDTH = 20 };

typedef struct {
  const char *title, *algorithms;
  CostPlot plot;
  CostMetric metric;
  int n;  // 0 for the largest.
} ReadySet;

// clang-format off
static const ReadySet SETS[] = {
    {"Which scan?", .algorithms = "scan-serial hillis-steele-global blelloch-global"},
    {"Scans in one block", .algorithms = "hillis-steele blelloch brent-kung sklansky scan-warp"},
    {"Large scans", "hillis-steele-global blelloch-global scan-tiled scan-lookback",
     .metric = COST_WORK},
    {"Why n/P + log P", "reduce-cascade reduce-rounds reduce-tiled", COST_AGAINST_P,
     .n = 1 << 16},
    {"Large reductions", "reduce-serial reduce-atomic reduce-tiled", .metric = COST_SPAN},
    {"Fused or not", "dot dot-unfused", COST_BARS, .metric = COST_MEMORY},
    {"Sorting", "rank-sort radix-sort", .metric = COST_WORK},
    {"The longest run", "runs-table runs-chunked runs-per-value runs-summary runs-join runs-sort",
     COST_BARS, COST_MEMORY, 1 << 16},
};
// clang-format on

static const char *names_of(Arena *arena, const CostOptions *options) {
  Text names = {.arena = arena};
  for (int i = 0; i < options->algorithm_count; i++)
    text_printf(&names, "%s%s", i ? " " : "", options->algorithms[i]->name);
  return text_string(&names);
}

static void build_sets(Ui *ui, Rect area, const CostOptions *shown, CostOptions *options) {
  static const Action CHOOSE = {"Choose a ready-made comparison", "C", "Cost"};
  Choice choices[COUNT_OF(SETS)];
  Dropdown list = {"comparison", choices, COUNT_OF(SETS), "Your own choice", .action = &CHOOSE};
  const char *names = names_of(ui->arena, shown);
  for (int i = 0; i < COUNT_OF(SETS); i++) {
    choices[i] = (Choice){.value = SETS[i].title};
    if (text_equal(SETS[i].algorithms, names)) list.value = SETS[i].title;
  }
  const char *chosen = ui_dropdown(ui, area, &list);
  for (const ReadySet *set = SETS; chosen && set < SETS + COUNT_OF(SETS); set++) {
    if (!text_equal(chosen, set->title)) continue;
    *options = (CostOptions){.plot = set->plot,
                             .metric = set->metric,
                             .n = set->n,
                             .textbook = options->textbook,
                             .run = options->run};
    cost_options_choose(ui->arena, options, set->algorithms, &(Error){0});
  }
}

static void remove_algorithm(CostOptions *options, const CostOptions *shown, int index) {
  options->algorithm_count = 0;
  for (int i = 0; i < shown->algorithm_count; i++)
    if (i != index) options->algorithms[options->algorithm_count++] = shown->algorithms[i];
}

static bool is_winner(const CostRanking *ranking, int algorithm) {
  for (int i = 0; !ranking->pending && i < ranking->winners; i++)
    if (ranking->order[i] == algorithm) return true;
  return false;
}

static void build_row(Ui *ui, Rect row, const CostQuery *query, int index, CostOptions *options) {
  static const Action REMOVE_LAST = {"Remove the last algorithm", "Backspace", "Cost"};
  const CostOptions *shown = &query->options;
  const Algorithm *algorithm = shown->algorithms[index];
  CostPlace place = cost_query_marked(query);
  CostRanking ranking = cost_query_ranking(query, place);
  const CostSample *sample = cost_query_sample(query, index, place);
  Rect cross = layout_right(&row, ROW_HEIGHT - 6);
  layout_right(&row, 4);
  Touch touch = ui_touch(ui, arena_printf(ui->arena, "value:%s", algorithm->name), row, TOUCH_TAB);
  ui_tip(ui, touch, sample && sample->refusal ? sample->refusal : algorithm->summary, NULL);
  ui_focus_ring(ui, touch, CORNER_RADIUS);

  plot_marker(ui->scene, ui->theme, cost_figure_style(query->options.algorithms, index),
              rect_center(layout_left(&row, MARKER_WIDTH)), 9);
  TextStyle value = ui_aligned(ui_muted(ui), ALIGN_RIGHT), name = ui_body(ui);
  if (is_winner(&ranking, index))
    value = text_style(FONT_BOLD, TEXT_SMALL, name.color, ALIGN_RIGHT);
  layout_right(&row, ui_text(ui, row, cost_words_value(ui->arena, query, index, place), value) + 6);
  name.size = TEXT_SMALL;
  ui_text(ui, row, algorithm->title, name);

  Button remove = {.name = arena_printf(ui->arena, "remove:%s", algorithm->name),
                   .icon = ICON_CLOSE,
                   .action = index == shown->algorithm_count - 1 ? &REMOVE_LAST : NULL,
                   .tip = arena_printf(ui->arena, "Remove %s", algorithm->title),
                   .look = LOOK_QUIET,
                   .disabled = shown->algorithm_count == 1};
  if (ui_button(ui, layout_center(cross, cross.width, cross.width), remove))
    remove_algorithm(options, shown, index);
}

static void build_adding(Ui *ui, Rect area, const CostOptions *shown, CostOptions *options) {
  static const Action ADD = {"Add an algorithm", "A", "Cost"};
  Choice *choices = ARENA_ARRAY(ui->arena, Choice, catalog_count());
  Dropdown list = {"add", choices, 0, "", "Add an algorithm", .action = &ADD};
  for (int i = 0; i < catalog_count(); i++) {
    const Algorithm *algorithm = catalog_at(i);
    bool is_shown = false;
    for (int j = 0; j < shown->algorithm_count; j++) is_shown |= shown->algorithms[j] == algorithm;
    if (!is_shown) choices[list.count++] = picker_choice(algorithm);
  }
  const char *chosen = ui_dropdown(ui, area, &list);
  if (!chosen) return;
  Error error;
  remove_algorithm(options, shown, -1);
  if (!cost_options_add(options, chosen, &error)) ui_notify_fault(ui, error.message);
}

void cost_controls_algorithms(Ui *ui, Rect *area, const CostQuery *query, CostOptions *options) {
  const CostOptions *shown = &query->options;
  build_sets(ui, layout_top(area, CONTROL_HEIGHT), shown, options);
  layout_top(area, 6);
  for (int i = 0; i < shown->algorithm_count; i++)
    build_row(ui, layout_top(area, ROW_HEIGHT), query, i, options);
  layout_top(area, 6);
  if (shown->algorithm_count < COST_MOST_ALGORITHMS)
    build_adding(ui, layout_top(area, CONTROL_HEIGHT), shown, options);
}
