// For other screens that send the user to Your kernel.
#pragma once

#include "app/screen.h"

// Shows that screen, and checks the user's copy of a sample there.
void kernel_screen_open_sample(Shell *shell, Ui *ui, const char *name);
