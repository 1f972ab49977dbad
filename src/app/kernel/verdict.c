// The panel beside a checked kernel: the verdict or why there is none, the costs, the source and
// the check's notes.
#include <string.h>

#include "app/kernel/kernel_screen.h"
#include "app/paths.h"
#include "app/stage/side_panel.h"
#include "app/stage/wording.h"
#include "app/ui/buttons.h"
#include "app/ui/overlays.h"
#include "app/ui/platform/clipboard.h"
#include "app/ui/verdict_card.h"
#include "base/file.h"
#include "base/text.h"
#include "figure/panel/code_panel.h"
#include "figure/paragraph.h"
#include "paint/fonts.h"

enum { PATH_HEIGHT = 32 };
enum { CARD_MARGIN = 12, COST_ROW = 19, NUMBER_WIDTH = 58, LEAST_CODE = 190 };

static void draw_cost_row(Ui *ui, Rect row, const char *const cells[3], TextStyle style) {
  for (int i = 2; i > 0; i--)
    ui_text(ui, layout_right(&row, NUMBER_WIDTH), cells[i], ui_aligned(style, ALIGN_RIGHT));
  ui_text(ui, row, cells[0], style);
}

static void build_costs(Ui *ui, Rect *area, const CheckReport *report) {
  if (!report->costs.count) return;
  Rect table = rect_inset(layout_top(area, (float)(COST_ROW * (report->costs.count + 1) + 2)),
                          PAGE_MARGIN + 4, 0);
  ui_tip(ui, ui_touch(ui, "costs", table, TOUCH_TAB),
         "Work counts operations on data, and span the longest chain of them. The textbook's "
         "kernels were run and counted in the same way as yours.",
         NULL);
  const char *heading =
      arena_printf(ui->arena, "counted at n = %s", text_grouped(ui->arena, report->costs_n));
  draw_cost_row(ui, layout_top(&table, COST_ROW), (const char *const[]){heading, "work", "span"},
                ui_muted(ui));
  ui_fill(ui, layout_top(&table, 1), ui->theme->border);
  for (int i = 0; i < report->costs.count; i++) {
    const CheckCost *cost = &report->costs.items[i];
    draw_cost_row(
        ui, layout_top(&table, COST_ROW),
        (const char *const[]){cost->title, text_grouped(ui->arena, cost->work),
                              text_grouped(ui->arena, cost->span)},
        text_style(i ? FONT_REGULAR : FONT_BOLD, TEXT_SMALL, ui->theme->text, ALIGN_LEFT));
  }
  layout_top(area, 12);
}

// A sample's copy lies in a hidden folder, which an editor's dialog may not show.
static void build_path(Ui *ui, Rect row, const char *path) {
  static const Action COPY = {"Copy the file's path, for your editor", "Ctrl+Shift+C",
                              "Your kernel"};
  Button copy = {.label = "Copy path", .action = &COPY};
  Rect button = layout_right(&row, ui_button_width(copy));
  if (ui_button(ui, layout_center(button, button.width, 28), copy)) {
    clipboard_set(path);
    ui_notify(ui, arena_printf(ui->arena, "Copied %s", path));
  }
  layout_right(&row, CONTROL_GAP);
  paragraph_draw_fitted(ui->scene, row, paths_abbreviate(ui->arena, path),
                        text_style(FONT_MONO, 12, ui->theme->text, ALIGN_LEFT));
}

static void build_notes(Ui *ui, Rect *area, const CheckReport *report, const char *path) {
  Text notes = {.arena = ui->arena};
  for (int i = 0; report && i < report->notes.count; i++)
    text_printf(&notes, "%s ", wording_without_flags(ui->arena, report->notes.items[i]));
  text_append(&notes, "Each save compiles and runs this file.");
  float height =
      ui_paragraph_size(ui, text_string(&notes), ui_muted(ui), area->width - 2 * PAGE_MARGIN).y;
  Rect foot = layout_bottom(area, fminf(height, 0.3F * area->height) + 14 + PATH_HEIGHT);
  ui_fill(ui, foot, ui->theme->panel);
  ui_fill(ui, layout_top(&foot, 1), ui->theme->border);
  foot = rect_inset(foot, PAGE_MARGIN, 6);
  build_path(ui, layout_bottom(&foot, PATH_HEIGHT), path);
  paragraph_draw_fitted(ui->scene, foot, text_string(&notes), ui_muted(ui));
  layout_bottom(area, 4);
}

static void build_gpu_button(Ui *ui, Rect *area, KernelScreen *screen) {
  static const Action REPEAT = {"Check it on the GPU too, which takes some seconds", "Shift+G",
                                "Your kernel"};
  const RunSet *runs = screen->stage.runs;
  if (!runs->gpu || !runs->gpu->available || runs->analyses[0]->trace->backend == BACKEND_CUDA)
    return;
  Rect row = rect_inset(layout_top(area, CONTROL_HEIGHT), CARD_MARGIN, 0);
  layout_top(area, 10);
  if (!ui_button(ui, row, (Button){.label = "Repeat on the GPU", .action = &REPEAT})) return;
  screen->wants_gpu = true;
  kernel_screen_check(screen, "gpu");
}

// The file as it now is, as a run with no steps and one finding, which lights its line.
static void build_failed_source(Ui *ui, Rect area, KernelScreen *screen) {
  SourceFile source = {file_base_name(screen->options.path), screen->options.text};
  Trace trace = {.sources = {&source, 1, 1}};
  Finding finding = {.line = screen->failure.line, .step = -1};
  Analysis analysis = {.trace = &trace, .findings = {&finding, 1, 1}};
  CodePanel panel = {.analysis = &analysis, .area = area, .finding = 1};
  side_panel_scroll_code(ui, ui_touch(ui, "code", area, TOUCH_TAB), &panel, &screen->code_scroll);
  if (ui->painting) code_panel_draw(ui_figure(ui), ui->theme, &panel);
}

void verdict_build(Ui *ui, Rect area, KernelScreen *screen) {
  ui_fill(ui, layout_left(&area, 1), ui->theme->border);
  const CheckReport *report = kernel_screen_report(screen);
  if (screen->failure.kind) {
    int line = screen->failure.line;
    verdict_card_build(ui, &area, COLOR_FAULT,
                       line ? arena_printf(ui->arena, "Error on line %d", line) : "Not checked",
                       error_cause(&screen->failure), LEAST_CODE);
    build_notes(ui, &area, NULL, screen->options.path);
    if (screen->options.text) build_failed_source(ui, area, screen);
    return;
  }
  if (!report) return;
  bool has_faults = report->analysis->findings.count > 0;
  if (report->lacks_kind && !has_faults)
    verdict_card_build(
        ui, &area, COLOR_HIGHLIGHT, "The answer was not checked.",
        report->has_no_reference
            ? "It is no reduction or scan. No races or other faults were found."
            : "Say what the kernel computes in the list “as”, above. No races or other faults "
              "were found.",
        LEAST_CODE);
  else if (report->is_program && !has_faults)
    verdict_card_build(ui, &area, COLOR_HIGHLIGHT, "No faults in the program as it is written.",
                       "Its answer was not checked.", LEAST_CODE);
  else
    verdict_card_build(ui, &area, has_faults ? COLOR_FAULT : COLOR_RIGHT,
                       check_verdict(ui->arena, report), "", LEAST_CODE);
  build_gpu_button(ui, &area, screen);
  if (screen->stage.figure.overlay)
    area = side_panel_build_counters(ui, area, &screen->stage);
  else
    build_costs(ui, &area, report);
  build_notes(ui, &area, report, screen->options.path);
  side_panel_build_code(ui, area, &screen->stage);
}
