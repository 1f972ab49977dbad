#include "app/waiting.h"

#include "app/ui/overlays.h"

static const double UNNOTICED_SECONDS = 0.25;

bool waiting_card(Ui *ui, Rect area, const Job *job, const char *words, const Action *cancel) {
  double wait = UNNOTICED_SECONDS - job_seconds(job);
  if (wait > 0) {
    ui_wake_in(ui, wait);
    return false;
  }
  Rect card = layout_center(area, 270 + ui_text_width(words, ui_body(ui)), 56);
  Depth earlier = ui_card(ui, DEPTH_FLOATING, card, ui->theme->surface, ui->theme->border_strong);
  ui_touch(ui, "progress", card, 0);
  Rect row = rect_inset(card, 14, 0);
  bool cancelled =
      cancel && ui_button_right(ui, &row, (Button){.label = "Cancel", .action = cancel});
  layout_left(&row, ui_text(ui, row, words, ui_body(ui)) + 6);
  ui_progress_bar(ui, layout_center(row, row.width - 12, 6), job_fraction(job));
  ui_set_depth(ui, earlier);
  return cancelled;
}

bool waiting_row(Ui *ui, Rect row, const Job *job, const char *words, Button button) {
  bool pressed = ui_button_right(ui, &row, button);
  layout_right(&row, 4);
  if (job)
    ui_progress_bar(ui, layout_center(layout_bottom(&row, 10), row.width, 5), job_fraction(job));
  ui_text(ui, row, words, ui_muted(ui));
  return pressed;
}
