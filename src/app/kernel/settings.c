// The controls of a check: what the kernel computes, which one it is, and what it is run on.
#include "app/kernel/kernel_screen.h"
#include "app/stage/controls.h"
#include "app/stage/option_lists.h"
#include "app/stage/program_controls.h"
#include "app/stage/side_panel.h"
#include "app/ui/buttons.h"
#include "app/ui/dropdown.h"
#include "base/file.h"
#include "base/integers.h"
#include "base/text.h"
#include "figure/paragraph.h"

enum {
  HEADING_HEIGHT = 44,
  TITLE_SIZE = 16,
  ROOMY_WIDTH = 1000,
  NARROW_FIELD = 100,
  WIDE_FIELD = 210
};

static const char *build_dropdown(Ui *ui, Flow *flow, const Dropdown *dropdown) {
  return ui_dropdown(
      ui, ui_labelled_place(ui, flow, dropdown->name, ui_dropdown_width(ui, dropdown)), dropdown);
}

static void build_kind(Ui *ui, Flow *flow, KernelScreen *screen) {
  static const Action PICK = {"What the kernel computes", "A", "Your code"};
  const CheckReport *report = kernel_screen_report(screen);
  Dropdown dropdown =
      ui_option_list(option_of(OF_CHECK, "as"), CHECK_KIND_NAMES[screen->options.kind], &PICK);
  if (report && !screen->options.kind) dropdown.face = CHECK_KIND_NAMES[report->kind];
  const char *chosen = build_dropdown(ui, flow, &dropdown);
  if (!chosen) return;
  int kind = text_find_name(chosen, CHECK_KIND_NAMES, CHECK_KIND_COUNT);
  screen->options.kind = kind < 0 ? CHECK_GUESS : (CheckKind)kind;
  stage_rerun(&screen->bench.stage, "as");
}

static void build_function(Ui *ui, Flow *flow, KernelScreen *screen) {
  static const Action PICK = {"Which kernel or launcher", "Shift+A", "Your code"};
  CheckOptions *options = &screen->options;
  const CheckFunction *functions = screen->functions.items;
  const char *current = options->kernel ? options->kernel : options->launcher;
  int count = screen->functions.count;
  if (count < 2 && !current) return;
  Choice *choices = ARENA_ARRAY(ui->arena, Choice, count + 1);
  choices[0] = (Choice){.value = "auto", .detail = "the only kernel, or the only launcher"};
  for (int i = 0; i < count; i++)
    choices[i + 1] =
        (Choice){.value = functions[i].name,
                 .group = functions[i].is_kernel ? "Kernels" : "Host functions that launch them"};
  Dropdown dropdown = {.name = "kernel",
                       .choices = choices,
                       .count = count + 1,
                       .value = current ? current : "auto",
                       .action = &PICK};
  const char *chosen = build_dropdown(ui, flow, &dropdown);
  if (!chosen) return;
  // The parameters that were spelled out are another function's.
  options->kernel = options->launcher = options->args = NULL;
  options->host_arrays = false;
  for (int i = 0; i < count; i++)
    if (text_equal(chosen, functions[i].name))
      *(functions[i].is_kernel ? &options->kernel : &options->launcher) =
          arena_strdup(screen->arena, chosen);
  stage_rerun(&screen->bench.stage, "kernel");
}

static void build_all_inputs(Ui *ui, Flow *flow, KernelScreen *screen) {
  static const Action ALL = {"Find the smallest input that fails", "R", "Your code"};
  RunOptions *run = &screen->bench.stage.request.options;
  Button all = {.name = "all inputs",
                .label = "All inputs",
                .action = &ALL,
                .on = !run->input.text && !run->n};
  if (!ui_button(ui, flow_next(flow, ui_button_width(all), CONTROL_GAP), all)) return;
  run->input = run->with = (NumbersSource){0};
  run->n = 0;
  run->has_seed = false;
  stage_rerun(&screen->bench.stage, all.name);
}

// Offered once a length has failed that it would leave out.
static void build_powers_of_two(Ui *ui, Flow *flow, KernelScreen *screen) {
  static const Action ONLY = {"Try only powers of two", "P", "Your code"};
  const CheckReport *report = kernel_screen_report(screen);
  const RunOptions *run = &screen->bench.stage.request.options;
  bool *only = &screen->options.powers_of_two;
  bool would_help = report && report->failing_n && !int_is_power_of_two(report->failing_n);
  if (run->input.text || run->n || !(*only || would_help)) return;
  Button check = {.label = "powers of two", .action = &ONLY, .look = LOOK_CHECK, .on = *only};
  if (!ui_button(ui, flow_next(flow, ui_button_width(check), CONTROL_GAP), check)) return;
  *only = !*only;
  stage_rerun(&screen->bench.stage, "all inputs");
}

static void build_gpu_button(Ui *ui, Flow *flow, KernelScreen *screen) {
  static const Action REPEAT = {"Check on the GPU too (slower)", "Shift+G", "Your code"};
  const RunSet *runs = screen->bench.stage.runs;
  if (!runs || !runs->gpu || !runs->gpu->available ||
      runs->analyses[0]->trace->backend == BACKEND_CUDA)
    return;
  Button repeat = {.label = "Repeat on the GPU", .action = &REPEAT};
  if (!ui_button(ui, flow_next(flow, ui_button_width(repeat), GROUP_GAP), repeat)) return;
  screen->wants_gpu = true;
  stage_rerun(&screen->bench.stage, "gpu");
}

void settings_build_options(Ui *ui, Rect *area, KernelScreen *screen) {
  static const char *const LISTS[] = {"op", "block", "items", "drop-barrier", "schedule"};
  Stage *stage = &screen->bench.stage;
  Flow flow = controls_begin_bar(*area);
  if (stage->runs) side_panel_read_barrier_key(ui, stage);
  if (screen->runs_main) {
    static const Action EXPLORE = {"Open the program in Explore", NULL, NULL};
    Button explore = {.label = "Explore it", .action = &EXPLORE};
    screen->wants_explore = ui_button(ui, flow_next(&flow, ui_button_width(explore), 0), explore);
    program_controls_build(ui, &flow, stage);
    controls_end_bar(ui, area, &flow);
    return;
  }
  build_kind(ui, &flow, screen);
  build_function(ui, &flow, screen);
  float width = area->width > 1.2F * ROOMY_WIDTH ? WIDE_FIELD : NARROW_FIELD;
  controls_build_field(ui, ui_labelled_place(ui, &flow, "input", width), stage, "input");
  build_all_inputs(ui, &flow, screen);
  build_powers_of_two(ui, &flow, screen);
  option_lists_build_one(ui, &flow, stage, "n");
  for (int i = 0; i < COUNT_OF(LISTS); i++)
    if (!text_equal(LISTS[i], "items") || stage->request.options.items ||
        area->width > 1.4F * ROOMY_WIDTH)
      option_lists_build_one(ui, &flow, stage, LISTS[i]);
  build_gpu_button(ui, &flow, screen);
  controls_end_bar(ui, area, &flow);
}

void settings_build_heading(Ui *ui, Rect *area, KernelScreen *screen) {
  static const Action CLOSE = {"Close the file", "Ctrl+W", "Your code"};
  static const Action SWITCH = {"Run main(), or check the kernel", "Shift+M", "Your code"};
  static const char *const WAYS[] = {"Check kernel", "Run main()"};
  Rect row = layout_top(area, HEADING_HEIGHT);
  ui_fill(ui, layout_bottom(&row, 1), ui->theme->border);
  row = layout_center(row, row.width - 2 * CONTROL_GAP, CONTROL_HEIGHT);
  layout_left(&row, PAGE_MARGIN - CONTROL_GAP);
  bool closes = ui_button_right(
      ui, &row,
      (Button){.name = "close file", .icon = ICON_CLOSE, .action = &CLOSE, .look = LOOK_QUIET});
  Segments ways = {"way", WAYS, COUNT_OF(WAYS), &SWITCH};
  int way = screen->runs_main;
  if ((screen->has_main || screen->runs_main) &&
      ui_segments(ui, layout_right(&row, ui_segments_width(ui, ways)), ways, &way))
    kernel_screen_set_runs_main(screen, way);
  layout_right(&row, CONTROL_GAP);
  paragraph_draw_fitted(ui->scene, row, file_base_name(screen->options.path),
                        text_style(FONT_BOLD, TITLE_SIZE, ui->theme->text, ALIGN_LEFT));
  if (closes) kernel_screen_close_file(screen);
}
