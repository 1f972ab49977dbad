// What the table of threads, the arrays under it and the code beside it share.
#pragma once

#include "analysis/threads/thread_words.h"
#include "figure/theme.h"

// What is pointed at. Use NOTHING_POINTED for nothing.
typedef struct {
  int thread, cell;
  const char *name;  // Of a variable or an array, or NULL.
} ThreadPointing;

#define NOTHING_POINTED ((ThreadPointing){-1, -1, NULL})

typedef struct {
  const BlockView *view;
  const char *names;  // The variables to show, between commas; "" for all.
  ThreadPointing pointed;
  float size, least_size;  // Of numbers and code, which shrink only so that more threads fit.
  float label_size;
  // For a slide. Nothing is stepped or scrolled, so no room is kept for what is not there.
  bool is_still;
  int scrolled_array,
      first_cell;  // One more than an array that the user has scrolled, and how far.
} ThreadPanel;

const Shades *thread_status_shades(const Theme *theme, ThreadStatus status);
// Of CELL_READ, CELL_WRITTEN or both.
const Shades *thread_use_shades(const Theme *theme, int use);
// A mark of about `size` across, whose shape tells the status even in grey.
void thread_status_draw(Scene *scene, const Theme *theme, Point center, float size,
                        ThreadStatus status);
// In at most `columns`, rounded if need be.
const char *thread_number_text(Arena *arena, Value value, int columns);
