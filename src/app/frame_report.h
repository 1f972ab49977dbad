// What a frame shows, as text, so that tests can check it and find where to click. The window
// writes one for each frame when UPSWEEP_FRAME_REPORT names a file. A line is a kind, a rectangle
// in pixels and the rest:
//
//   frame 0 0 WIDTH HEIGHT NUMBER MILLISECONDS settled|busy
//   widget X Y WIDTH HEIGHT NAME       (focus in place of widget for the one with the keyboard)
//   text X Y WIDTH HEIGHT TEXT
#pragma once

#include "app/shell.h"

const char *frame_report(Arena *arena, const Shell *shell, long number, double seconds);
void frame_report_write(const char *path, const Shell *shell, long number, double seconds);
