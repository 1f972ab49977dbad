// The list of keys. It is made from the actions that the page behind it asked about in this pass,
// so it is always that screen's, and cannot drift from what the keys do.
#pragma once

#include "app/ui/ui.h"

// Returns whether it stays open.
bool help_build(Ui *ui);
