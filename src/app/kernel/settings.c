// The controls of a check: what the kernel computes, which one it is, and what it is run on.
#include "app/kernel/kernel_screen.h"
#include "app/stage/controls.h"
#include "app/stage/option_lists.h"
#include "app/stage/view_controls.h"
#include "app/ui/buttons.h"
#include "app/ui/dropdown.h"
#include "base/file.h"
#include "base/integers.h"
#include "base/text.h"

enum { HEADING_HEIGHT = 40, ROOMY_WIDTH = 1000, NARROW_FIELD = 100, WIDE_FIELD = 210 };

static const char *build_dropdown(Ui *ui, Flow *flow, const Dropdown *dropdown) {
  return ui_dropdown(
      ui, ui_labelled_place(ui, flow, dropdown->name, ui_dropdown_width(ui, dropdown)), dropdown);
}

static void build_kind(Ui *ui, Flow *flow, KernelScreen *screen) {
  static const Action PICK = {"What the kernel computes", "A", "Your kernel"};
  const CheckReport *report = kernel_screen_report(screen);
  Dropdown dropdown =
      ui_option_list(option_of(OF_CHECK, "as"), CHECK_KIND_NAMES[screen->options.kind], &PICK);
  if (report && !screen->options.kind) dropdown.face = CHECK_KIND_NAMES[report->kind];
  const char *chosen = build_dropdown(ui, flow, &dropdown);
  if (!chosen) return;
  int kind = text_find_name(chosen, CHECK_KIND_NAMES, CHECK_KIND_COUNT);
  screen->options.kind = kind < 0 ? CHECK_GUESS : (CheckKind)kind;
  kernel_screen_check(screen, "as");
}

static void build_function(Ui *ui, Flow *flow, KernelScreen *screen) {
  static const Action PICK = {"Which kernel or launcher", "Shift+A", "Your kernel"};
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
  kernel_screen_check(screen, "kernel");
}

static void build_all_inputs(Ui *ui, Flow *flow, KernelScreen *screen) {
  static const Action ALL = {"Try the awkward inputs, and show the smallest that fails", "R",
                             "Your kernel"};
  RunOptions *run = &screen->stage.request.options;
  Button all = {.name = "all inputs",
                .label = "All inputs",
                .action = &ALL,
                .on = !run->input.text && !run->n};
  if (!ui_button(ui, flow_next(flow, ui_button_width(all), CONTROL_GAP), all)) return;
  run->input = run->with = (NumbersSource){0};
  run->n = 0;
  run->has_seed = false;
  kernel_screen_check(screen, all.name);
}

// Offered once a length has failed that it would leave out.
static void build_powers_of_two(Ui *ui, Flow *flow, KernelScreen *screen) {
  static const Action ONLY = {"Try only powers of two", "P", "Your kernel"};
  const CheckReport *report = kernel_screen_report(screen);
  const RunOptions *run = &screen->stage.request.options;
  bool *only = &screen->options.powers_of_two;
  bool would_help = report && report->failing_n && !int_is_power_of_two(report->failing_n);
  if (run->input.text || run->n || !(*only || would_help)) return;
  Button check = {.label = "powers of two", .action = &ONLY, .look = LOOK_CHECK, .on = *only};
  if (!ui_button(ui, flow_next(flow, ui_button_width(check), CONTROL_GAP), check)) return;
  *only = !*only;
  kernel_screen_check(screen, "all inputs");
}

void settings_build_options(Ui *ui, Rect *area, KernelScreen *screen) {
  static const char *const LISTS[] = {"op", "block", "items", "drop-barrier", "schedule"};
  Stage *stage = &screen->stage;
  Flow flow = controls_begin_bar(*area);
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
  controls_end_bar(ui, area, &flow);
}

void settings_build_heading(Ui *ui, Rect *area, KernelScreen *screen) {
  static const Action CLOSE = {"Close the file", "Ctrl+W", "Your kernel"};
  Rect row = rect_inset(layout_top(area, HEADING_HEIGHT), PAGE_MARGIN, 0);
  row = (Rect){row.x, row.y + 8, row.width, CONTROL_HEIGHT};
  bool compact = row.width < ROOMY_WIDTH;
  Rect view =
      layout_right(&row, screen->stage.runs ? view_controls_width(ui, &screen->stage, compact) : 0);
  const char *name = file_base_name(screen->options.path);
  TextStyle title = text_style(FONT_BOLD, TEXT_HEADING, ui->theme->text, ALIGN_LEFT);
  float room = row.width - CONTROL_HEIGHT - CONTROL_GAP;
  title.size =
      fmaxf(TEXT_BODY, fminf(title.size, floorf(title.size * room / ui_text_width(name, title))));
  ui_text(ui, layout_left(&row, fminf(room, ui_text_width(name, title) + 4)), name, title);
  bool closes = ui_button_left(
      ui, &row,
      (Button){.name = "close file", .icon = ICON_CLOSE, .action = &CLOSE, .look = LOOK_QUIET});
  const CheckReport *report = kernel_screen_report(screen);
  TextStyle call = text_style(FONT_MONO, TEXT_SMALL, ui->theme->text_muted, ALIGN_LEFT);
  if (report && ui_text_width(report->call, call) <= row.width - CONTROL_GAP)
    ui_text(ui, row, report->call, call);
  if (screen->stage.runs) view_controls_build(ui, view, &screen->stage, compact);
  if (closes) kernel_screen_close_file(screen);
}
