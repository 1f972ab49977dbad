// The bar over a user's program: its arguments, and how it is run.
#pragma once

#include "app/stage/stage.h"
#include "app/ui/layout.h"

void program_controls_build(Ui *ui, Flow *flow, Stage *stage);
