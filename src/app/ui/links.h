// Links in text that has been drawn.
#pragma once

#include "app/ui/ui.h"

// Those in `ui->scene` from `first_shape` on show their address when pointed at, and open it when
// pressed. Each piece is a widget called "link:TEXT ADDRESS".
void ui_links(Ui *ui, int first_shape);
