#include "app/cost/controls.h"

#include "app/plot_screen.h"
#include "app/ui/buttons.h"
#include "app/ui/dropdown.h"
#include "app/ui/overlays.h"
#include "base/integers.h"
#include "base/text.h"
#include "cost/textbook.h"
#include "figure/plot/cost_figure.h"
#include "figure/plot/cost_words.h"
#include "paint/fonts.h"

enum { SIDE_LABEL_WIDTH = 52 };

static const Action NEXT_PLOT = {"Next kind of plot", "V", "Cost"};
static const Action METRIC = {"Choose the metric", "M", "Cost"};
static const Action TEXTBOOK = {"Overlay the textbook's formulas", "O", "Cost"};
static const Action LINEAR = {"Linear or logarithmic", "L", "Cost"};
static const Action SMALLER = {"Halve n", "Left", "Cost"}, LARGER = {"Double n", "Right", "Cost"};
static const Action FEWER = {"Halve P", "Down", "Cost"}, MORE = {"Double P", "Up", "Cost"};

static void set(Ui *ui, CostOptions *options, const char *name, const char *value) {
  Error error;
  if (value && !options_set(ui->arena, OPTIONS(options), name, value, &error))
    ui_notify_fault(ui, error.message);
}

static bool has_formulas(Ui *ui, const CostOptions *shown) {
  for (int i = 0; i < shown->algorithm_count; i++)
    if (textbook_formula(ui->arena, shown->algorithms[i], shown->metric)) return true;
  return false;
}

static void build_metric(Ui *ui, Flow *flow, CostOptions *options) {
  Choice choices[COST_METRIC_COUNT];
  for (int i = 0; i < COST_METRIC_COUNT; i++)
    choices[i] =
        (Choice){COST_METRIC_NAMES[i], COST_METRIC_LABELS[i], .detail = COST_METRIC_MEANINGS[i]};
  Dropdown list = {"metric", choices, COST_METRIC_COUNT, COST_METRIC_NAMES[COST_MEMORY],
                   .action = &METRIC};
  Rect area = flow_next(flow, ui_dropdown_width(ui, &list), GROUP_GAP);
  list.value = COST_METRIC_NAMES[options->metric];
  set(ui, options, "metric", ui_dropdown(ui, area, &list));
}

static void build_check(Ui *ui, Flow *flow, const char *label, const Action *action, bool *ticked) {
  Button check = {.label = label, .action = action, .look = LOOK_CHECK, .on = *ticked};
  if (ui_button(ui, flow_next(flow, ui_button_width(check), CONTROL_GAP), check))
    *ticked = !*ticked;
}

void cost_controls_plot(Ui *ui, Flow *flow, const CostQuery *query, CostOptions *options) {
  static const char *const TITLES[COST_PLOT_COUNT] = {"Against n", "Against P", "Which wins",
                                                      "Bars"};
  Segments plots = {"plot", TITLES, COST_PLOT_COUNT, &NEXT_PLOT};
  int plot = (int)options->plot;
  ui_segments(ui, flow_next(flow, ui_segments_width(ui, plots), 0), plots, &plot);
  options->plot = (CostPlot)plot;
  if (query->options.plot == COST_MAP) return;
  build_metric(ui, flow, options);
  if (query->options.plot == COST_BARS) return;
  build_check(ui, flow, "linear", &LINEAR, &options->linear);
  if (has_formulas(ui, &query->options))
    build_check(ui, flow, "textbook", &TEXTBOOK, &options->textbook);
}

// The sizes past the CPU's limit are offered once a GPU has shown itself.
static int last_exponent_of_n(const CostQuery *query, const CostOptions *options) {
  const CostSample *witness = cost_query_witness(query);
  CostOptions widest = *options;
  widest.n = witness && witness->backend == BACKEND_CUDA ? MAX_COUNTED_N_GPU : query->options.n;
  return int_log2_up(cost_options_complete(&widest).max_n + 1) - 1;
}

static int last_exponent_of_p(const CostQuery *query) {
  return int_log2_up(int_max(query->options.max_n, (int)query->options.processors));
}

static void build_shape(Ui *ui, Rect *area, CostOptions *options) {
  static const Action NEXT_SHAPE = {"Next shape of table", "S", "Cost"};
  Rect row = layout_top(area, CONTROL_HEIGHT);
  ui_text(ui, layout_left(&row, SIDE_LABEL_WIDTH), "shape", ui_muted(ui));
  int shape = (int)options->shape;
  ui_segments(ui, row, (Segments){"shape", COST_SHAPE_NAMES, COST_SHAPE_COUNT, &NEXT_SHAPE},
              &shape);
  options->shape = (CostShape)shape;
  layout_top(area, CONTROL_GAP);
}

void cost_controls_place(Ui *ui, Rect *area, const CostQuery *query, CostOptions *options) {
  const CostOptions *shown = &query->options;
  bool has_shapes = cost_options_have_shapes(shown);
  if (has_shapes) build_shape(ui, area, options);
  PowerSlider size = {"n",
                      has_shapes ? "rows × columns" : "elements, n",
                      has_shapes ? cost_words_table(ui->arena, cost_query_marked(query))
                                 : plot_screen_power_text(ui->arena, shown->n),
                      int_log2_up(COST_SMALLEST_N),
                      last_exponent_of_n(query, options),
                      &SMALLER,
                      &LARGER};
  int n = plot_screen_slider(ui, area, size, shown->n);
  if (n) options->n = n;
  PowerSlider count = {
      "P",  "processors, P",           plot_screen_power_text(ui->arena, shown->processors),
      0,    last_exponent_of_p(query), &FEWER,
      &MORE};
  int processors = plot_screen_slider(ui, area, count, shown->processors);
  if (processors) options->processors = processors;
}

void cost_controls_read_keys(Ui *ui, const CostQuery *query, CostOptions *options) {
  if (ui_action(ui, &NEXT_PLOT)) options->plot = (options->plot + 1) % COST_PLOT_COUNT;
  if (ui_action(ui, &METRIC)) options->metric = (options->metric + 1) % COST_METRIC_COUNT;
  if (ui_action(ui, &TEXTBOOK)) options->textbook = !options->textbook;
  if (ui_action(ui, &LINEAR)) options->linear = !options->linear;
  int larger = ui_action(ui, &LARGER) - ui_action(ui, &SMALLER);
  int more = ui_action(ui, &MORE) - ui_action(ui, &FEWER);
  static const Action ONWARD = {"Move the mark to the right", "PageDown", "Cost"};
  static const Action BACKWARD = {"Move the mark to the left", "PageUp", "Cost"};
  *(options->plot == COST_AGAINST_P ? &more : &larger) +=
      ui_action(ui, &ONWARD) - ui_action(ui, &BACKWARD);
  if (larger)
    options->n = 1 << int_clamp(int_log2_up(query->options.n) + larger,
                                int_log2_up(COST_SMALLEST_N), last_exponent_of_n(query, options));
  if (more)
    options->processors = 1 << int_clamp(int_log2_up((int)query->options.processors) + more, 0,
                                         last_exponent_of_p(query));
}

void cost_controls_figure(Ui *ui, Rect area, float text_size, const CostQuery *query,
                          CostOptions *options) {
  Spot pressed =
      plot_screen_figure(ui, "cost figure", area, text_size, cost_figure_source(ui->arena, query));
  if (!pressed.found) return;
  CostPlace place = cost_figure_place(query, pressed);
  if (place.n != query->options.n) options->n = place.n;
  if (place.processors != query->options.processors) options->processors = place.processors;
}
