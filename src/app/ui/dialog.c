#include "app/ui/dialog.h"

#include "app/ui/buttons.h"

bool ui_dialog(Ui *ui, const char *title, float width, float height, Rect *contents) {
  static const Action CLOSE = {"Close", "Escape", NULL};
  ui->inert = false;
  ui_set_depth(ui, DEPTH_DIALOG);
  ui_layer(ui)->veil = 0.4F;
  Rect card = layout_center(ui->bounds, fminf(width, ui->bounds.width - 32),
                            fminf(height, ui->bounds.height - 24));
  ui_card(ui, DEPTH_DIALOG, card, ui->theme->background, ui->theme->border_strong);
  *contents = rect_inset(card, PAGE_MARGIN, 16);
  Rect heading = layout_top(contents, CONTROL_HEIGHT);
  layout_top(contents, CONTROL_GAP);
  ui_text(ui, heading, title, text_style(FONT_BOLD, TEXT_HEADING, ui->theme->text, ALIGN_LEFT));
  return ui_button_right(ui, &heading,
                         (Button){.icon = ICON_CLOSE, .action = &CLOSE, .look = LOOK_QUIET});
}
