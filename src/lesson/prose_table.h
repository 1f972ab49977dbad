// Draws a table of prose.
#pragma once

#include "lesson/prose.h"

// From the top of `area`, and no wider than that. Returns the height used.
float prose_table_draw(Scene *scene, const Theme *theme, Rect area, const ProseTable *table,
                       ProseStyle style);
