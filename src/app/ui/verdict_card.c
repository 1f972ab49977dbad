#include "app/ui/verdict_card.h"

#include "figure/paragraph.h"

enum { CARD_MARGIN = 12, ICON_WIDTH = 26, LEAST_DETAIL = 40 };

void verdict_card_build(Ui *ui, Rect *area, ColorRole role, const char *headline,
                        const char *detail, float kept_height) {
  const Shades *shades = ui_role(ui, role);
  TextStyle strong = text_style(FONT_BOLD, 15, ui->theme->text, ALIGN_LEFT);
  TextStyle plain = text_style(FONT_REGULAR, TEXT_SMALL, ui->theme->text, ALIGN_LEFT);
  float width = area->width - 4 * CARD_MARGIN - ICON_WIDTH;
  float first = ui_paragraph_size(ui, headline, strong, width).y;
  float second = *detail ? fminf(ui_paragraph_size(ui, detail, plain, width).y + 4,
                                 fmaxf(area->height - first - kept_height, LEAST_DETAIL))
                         : 0;
  layout_top(area, CARD_MARGIN);
  Rect card = rect_inset(layout_top(area, first + second + 18), CARD_MARGIN, 0);
  ui_touch(ui, "verdict", card, 0);
  ui_box(ui, card, shades->wash, shades->line);
  card = rect_inset(card, CARD_MARGIN, 9);
  Rect icon = {card.x - 1, card.y + 1, 19, 19};
  scene_ellipse(ui->scene, icon, shades->strong, NO_STROKE);
  Icon sign = role == COLOR_RIGHT ? ICON_CHECK : role == COLOR_FAULT ? ICON_CLOSE : ICON_MINUS;
  ui_icon(ui, sign, rect_center(icon), shades->on_strong);
  layout_left(&card, ICON_WIDTH);
  paragraph_draw(ui->scene, layout_top(&card, first), headline, strong);
  if (*detail) paragraph_draw_fitted(ui->scene, card, detail, plain);
  layout_top(area, 10);
}
