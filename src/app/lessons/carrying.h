// Carrying progress between machines, and between the desktop and a browser, as a file.
#pragma once

#include "app/ui/ui.h"
#include "lesson/study.h"

// Whether its name is one that a copy of the progress might have.
bool carrying_names_file(const char *path);
// Each of these says in a notice how it went.
void carrying_save(Ui *ui, Study *study);
void carrying_take(Ui *ui, Study *study, const char *path);
