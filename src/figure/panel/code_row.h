// One row of source, in the colours of its syntax.
#pragma once

#include "figure/panel/code_wrap.h"
#include "figure/theme.h"

// `at` is on the baseline, where the row's first byte goes.
void code_row_draw(Scene *scene, const Theme *theme, const SyntaxLine *line, CodeRow row, Point at,
                   float size, bool dimmed);
