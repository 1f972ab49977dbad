// The real window at 1920x1080, worked without its loop, so that each frame can be timed.
#pragma once

#include "app/shell.h"
#include "benchmarks/benchmark.h"

enum { WINDOW_WIDTH = 1920, WINDOW_HEIGHT = 1080 };

typedef struct {
  Platform *platform;
  Shell *shell;
  const Stage *stage;
  double now;  // Skips ahead, so that an animation takes no longer than its frames do.
} TimedWindow;

// Explore, or with a `second` algorithm Compare, on the CPU.
AppStart window_start(const char *first, const char *second, int n);
// Returns once the figure is on the display.
bool window_show(Arena *arena, AppStart start, TimedWindow *window, Error *error);
void window_close(TimedWindow *window);
// From an input, which may be none, to pixels on the display. `samples` may be NULL.
void window_frame(TimedWindow *window, Input input, Samples *samples);

static inline Input key_input(const char *name) {
  return (Input){.kind = INPUT_KEY, .text = name};
}
