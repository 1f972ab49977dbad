// The SDL window: it shows a canvas and turns SDL's events into inputs.
#pragma once

#include "app/ui/ui.h"
#include "base/error.h"

enum { WINDOW_MIN_WIDTH = 1024, WINDOW_MIN_HEIGHT = 640 };

typedef struct Platform Platform;

typedef struct {
  int width, height;  // In pixels.
  float scale;        // Pixels to a unit.
} WindowSize;

// What the interface wants of the window around it.
typedef struct {
  const char *title;
  Pointer pointer;
  bool full_screen;
} WindowWishes;

// The size is in units. Any of the three may be 0, to suit the display.
Platform *platform_open(Arena *arena, int width, int height, float scale, Error *error);
void platform_remember_size(const Platform *platform);  // For the next that is given none.
void platform_close(Platform *platform);
void platform_set_icon(Platform *platform, const Scene *scene);  // A square one.
WindowSize platform_size(const Platform *platform);
void platform_show(Platform *platform, const Canvas *canvas, WindowWishes wishes);
// For a canvas that was painted and is not shown.
void platform_skip_frame(Platform *platform);

// False if no event is waiting. One that only calls for a new frame is INPUT_NONE. The input's text
// lasts until the next call.
bool platform_next_input(Platform *platform, Input *input);
bool platform_closing(const Platform *platform);

// For a host with a loop of its own. Sleeps until an event, for `seconds` (or INFINITY) at most.
void platform_wait(double seconds);
// Makes an event. Safe on any thread, and with no window open.
void platform_wake(void);
