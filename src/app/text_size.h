// The keys that make text larger and smaller, in a lesson and while presenting.
#pragma once

#include "app/ui/ui.h"

// Moves `*steps`, which count from the usual size.
void text_size_read_keys(Ui *ui, int *steps);
