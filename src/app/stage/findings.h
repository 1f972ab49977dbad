// Going from finding to finding. One stays in focus until the user steps away from it.
#pragma once

#include "app/stage/stage.h"

// Goes to the step of a side's finding, from 1.
void findings_show(Stage *stage, int side, int number);
void findings_read_keys(Ui *ui, Stage *stage);
// The finding that a side has in focus, from 1, or 0.
int findings_in_focus(Stage *stage, int side);
