// A card over the veiled page.
#pragma once

#include "app/ui/draw.h"

// Call after the page, which must have been built with `ui->inert` set. Gives the area for the
// contents, and returns whether the user asked to close the dialog.
bool ui_dialog(Ui *ui, const char *title, float width, float height, Rect *contents);
