// Under the editor: a checked kernel's costs beside the textbook's, or what a program printed.
#include "app/kernel/kernel_screen.h"
#include "app/stage/program_panel.h"
#include "app/stage/side_panel.h"
#include "app/ui/overlays.h"
#include "base/text.h"

enum { COST_ROW = 19, NUMBER_WIDTH = 58, COUNTERS_HEIGHT = 76 };

static Rect take_foot(Ui *ui, Rect *area, float height) {
  Rect foot = layout_bottom(area, height);
  ui_fill(ui, foot, ui->theme->panel);
  ui_fill(ui, layout_top(&foot, 1), ui->theme->border);
  return foot;
}

static void draw_cost_row(Ui *ui, Rect row, const char *const cells[3], TextStyle style) {
  for (int i = 2; i > 0; i--)
    ui_text(ui, layout_right(&row, NUMBER_WIDTH), cells[i], ui_aligned(style, ALIGN_RIGHT));
  ui_text(ui, row, cells[0], style);
}

static void build_costs(Ui *ui, Rect *area, const CheckReport *report) {
  if (!report->costs.count) return;
  Rect table = rect_inset(take_foot(ui, area, (float)(COST_ROW * (report->costs.count + 1) + 14)),
                          PAGE_MARGIN, 6);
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
}

void measures_build(Ui *ui, Rect *area, KernelScreen *screen) {
  Stage *stage = &screen->bench.stage;
  if (!stage->runs) return;
  if (stage->figure.overlay)
    side_panel_build_counters(ui, take_foot(ui, area, COUNTERS_HEIGHT), stage);
  else if (screen->runs_main)
    program_panel_build_output(ui, area, stage);
  else
    build_costs(ui, area, kernel_screen_report(screen));
}
