// The whole interface, with no window: inputs go in and pixels come out. app.c gives it a window;
// a test can drive it with no display at all. Only one may exist at a time.
#pragma once

#include "app/platform/platform.h"
#include "app/screen.h"

typedef struct Shell Shell;

Shell *shell_new(const AppStart *start, Error *error);  // NULL on failure.
void shell_free(Shell *shell);                          // Stops all jobs. Accepts NULL.

// `now` is in seconds, on any clock that never goes back.
void shell_input(Shell *shell, const Input *input, double now);
// Paints a frame. Returns when the next is due with no input, or INFINITY.
double shell_paint(Shell *shell, WindowSize size, double now);

// Shows a screen, opening it if need be, and returns its state. NULL if it could not be opened.
void *shell_show_screen(Shell *shell, const char *name);
const Screen *shell_screen(const Shell *shell, void **state);  // The one on show.
const Canvas *shell_canvas(const Shell *shell);
// Its `pass` has the widgets and shapes of the last frame.
const Ui *shell_ui(const Shell *shell);
WindowWishes shell_wishes(const Shell *shell);
bool shell_quitting(const Shell *shell);
// Waits up to `seconds` for the run that the command line asked for. False if it has failed.
bool shell_check_start(Shell *shell, double seconds, Error *error);
