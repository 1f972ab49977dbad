// What screens share whose whole state is one Stage.
#pragma once

#include "app/screen.h"

// Shows the runs that `start` gives or, if it gives none, the `count` examples.
bool stage_screen_open(Stage *stage, const AppStart *start, const RunOptions *examples, int count,
                       Error *error);
void stage_screen_close(void *state);
ScreenWishes stage_screen_build(Ui *ui, void *state, Rect area);
Stage *stage_screen_stage(void *state);
// A source file with a main(). One without, or with a comment that says how to check it, is for
// Your code.
bool stage_screen_is_program(const char *path);
void stage_screen_open_file(void *state, Ui *ui, const char *path);
