// The styled words of a paragraph or of a table's cell, ready to be broken into lines.
#pragma once

#include "lesson/prose.h"

static const float PROSE_MONO_SCALE = 0.92F;

const char *prose_span_text(const ProseSpan *span, const char *const *values);
// `widest` is the width of a line.
Passage prose_passage(Scene *scene, const Theme *theme, const ProseBlock *block, ProseStyle style,
                      float widest);
