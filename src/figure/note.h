// The note under a run that went wrong: each finding, and why the answer is not the serial one.
#pragma once

#include "analysis/analysis.h"
#include "figure/theme.h"

// 0 when there is nothing to say. The window's text size is 14.
float note_height(MeasureText measure, const Analysis *analysis, float width, float text_size);
// Fits itself to an area that is lower than that.
void note_draw(Scene *scene, const Theme *theme, Rect area, const Analysis *analysis,
               float text_size);
