// The lines of a wrapped paragraph, found again in a scene, for a format that can wrap them itself.
#pragma once

#include "figure/scene.h"

typedef struct {
  int first, shape_count, line_count;  // A text that is not wrapped is one line.
  float size, pitch, width;  // Of its type, between its baselines, and of its longest line.
} TextBlock;

// `first` is a text.
TextBlock text_block_at(const Scene *scene, int first);
// Its lines, joined by spaces.
const char *text_block_words(Arena *arena, const Scene *scene, TextBlock block);
