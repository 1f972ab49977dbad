// What the window shows while a job takes its time.
#pragma once

#include "app/ui/buttons.h"
#include "base/platform/job.h"

// A card in the middle of `area`, once the wait is long enough to notice. It has a Cancel button if
// there is an action for it. Returns whether that was pressed.
bool waiting_card(Ui *ui, Rect area, const Job *job, const char *words, const Action *cancel);
// Words and a button in a panel's row, over a bar unless `job` is NULL. Returns whether the button
// was pressed.
bool waiting_row(Ui *ui, Rect row, const Job *job, const char *words, Button button);
