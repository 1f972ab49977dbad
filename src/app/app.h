// The app as a host runs it. The host makes a shell and a platform window, and calls app_tick when
// there is input, when a job ends and when a frame is due. It may also call it at any other time.
#pragma once

#include "app/shell.h"

typedef struct {
  Shell *shell;
  Platform *platform;
  // The rest starts zeroed.
  double due;    // On clock_seconds: when the next frame is, with no input. May be INFINITY.
  bool is_held;  // For a job that is about to end: see job_expect.
  long frames;
} App;

typedef enum { APP_RUNNING, APP_CLOSED, APP_FAILED } AppState;

// Hands over the inputs that are waiting, and paints if there were any or a frame is due. It never
// waits. It fails if what the command line asked for cannot be shown.
AppState app_tick(App *app, Error *error);
// The window's icon, which is also the one installed.
const Scene *app_icon(Arena *arena);
