// Under a wrong answer: the button that asks why, and the one that goes to a smaller case.
#pragma once

#include "app/stage/stage.h"

// Takes a row from the bottom of `area`, if there is anything to offer.
void why_bar_build(Ui *ui, Rect *area, Stage *stage);
