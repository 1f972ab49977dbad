// The lines of a wrapped paragraph, for a format that can wrap them itself.
#pragma once

#include "figure/scene.h"

typedef struct {
  int first, shape_count, line_count;  // A text that is not wrapped is one line.
  float pitch, width;                  // Between its baselines, and of its longest line.
} TextBlock;

// `first` is a text. Centred lines are balanced, and so stay apart.
TextBlock text_block_at(const Scene *scene, int first);
const char *text_block_words(Arena *arena, const Scene *scene, TextBlock block);
