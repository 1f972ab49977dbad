// Choosing an algorithm from the catalog.
#pragma once

#include "app/stage/stage.h"
#include "app/ui/dropdown.h"

// Its row in a list, under its family's heading. Searching finds its other names too.
Choice picker_choice(const Algorithm *algorithm);
// A side's title, which drops the list of algorithms, with `subtitle` after it.
void picker_build(Ui *ui, Rect area, Stage *stage, int side, const char *subtitle);
// Buttons that take a side out of a comparison, and add one after the last. Cut from `row`'s right.
void picker_build_sides(Ui *ui, Rect *row, Stage *stage, int side);
