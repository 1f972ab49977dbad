// Works the window as a user would, and reads what it shows from its frame reports. There are two
// kinds with one interface: the real program under Xvfb with xdotool, and the same interface in
// this process with no display, whose clock skips ahead. Every expectation waits for its condition,
// and fails the test with the last frame's texts if it never holds.
#pragma once

#include "app/shell.h"
#include "support/testing.h"

typedef struct Driver Driver;

// Whether Xvfb and xdotool are installed.
bool driver_has_x(void);
// `arguments` follow the program's name, and end with NULL. One driver exists at a time, and
// starting another closes it. Both kinds keep the user's state in driver_state_folder.
Driver *driver_start_program(const char *const *arguments);
Driver *driver_start_inside(AppStart start);
// The same, and then a user's program is dropped on it.
Driver *driver_start_on_program(AppStart start, const char *path);
// Explore and Compare on the CPU. `input` may be NULL for the example.
AppStart start_showing(const char *algorithm, const char *input, int step);
AppStart start_comparing(const char *left, const char *right);
// A shell that has painted its first run, for tests that need more than a driver offers.
Shell *shell_with_figure(AppStart start, WindowSize size);
// Quits by keyboard, and checks that the program ended well.
void driver_quit(Driver *driver);
// A cmocka teardown: ends whatever a failed test left running.
int driver_teardown(void **state);
// A cmocka group teardown: the same, and frees the fonts for the leak checker.
int driver_finish(void **state);
const char *driver_state_folder(void);

// Chords separated by spaces, as actions name them: "Right Right Ctrl+A Return".
void driver_keys(Driver *driver, const char *chords);
void driver_type(Driver *driver, const char *text);
void driver_move(Driver *driver, Point to);
void driver_click_at(Driver *driver, Point at);
void driver_click(Driver *driver, const char *widget);
void driver_drag(Driver *driver, Point from, Point to);
void driver_wheel(Driver *driver, int notches);
void driver_resize(Driver *driver, int width, int height);
void driver_request_size(Driver *driver, int width, int height);  // The same without waiting.
void driver_drop(Driver *driver, const char *path);               // Inside this process only.

void driver_send(Driver *driver, Input input);
const Shell *driver_shell(void);  // Of the driver inside this process.

// Rectangles are in pixels.
Rect driver_widget(Driver *driver, const char *name);
void driver_expect_no_widget(Driver *driver, const char *name);
void driver_expect_focus(Driver *driver, const char *name);
// Some line of text, or all of them joined by spaces, contains `part`.
void driver_expect(Driver *driver, const char *part);
void driver_expect_no(Driver *driver, const char *part);
// The last text inside `widget` that is exactly `text`.
Rect driver_text_in(Driver *driver, const char *widget, const char *text);
void driver_expect_size(Driver *driver, int width, int height);
void driver_expect_pixel(Driver *driver, Point at, Color color);
// Waits until nothing moves or runs.
void driver_settle(Driver *driver);
// Of the last frame read.
long driver_frame_number(const Driver *driver);
bool driver_shows(Driver *driver, const char *part);
// No text of a settled frame leaves the window, overlaps another, or is cut short.
void driver_expect_tidy(Driver *driver);

typedef struct {
  Color *pixels;
  int count;
} Picture;

// Of a settled frame.
Picture driver_picture(Driver *driver, Rect area);
// Ignores the last bits of antialiasing, which depend on how much was repainted at once.
bool pictures_differ(Picture a, Picture b);
