// A stage's other face: inside the threads of one block, line by line.
#pragma once

#include "app/stage/stage.h"

// Whether the stage shows it, in place of its figure. It follows the figure's options.
bool thread_screen_is_open(Stage *stage);
void thread_screen_build(Ui *ui, Rect area, Stage *stage, bool has_heading);
// The place of the button that opens and closes it, cut from the right of `row`. It is empty if the
// run has no threads to show.
Rect thread_screen_cut_button(Rect *row, Stage *stage);
void thread_screen_build_button(Ui *ui, Rect area, Stage *stage);
void thread_screen_read_key(Ui *ui, Stage *stage);  // The button's.
// For presenting: reads the keys that step, and makes a slide. NULL while the block is not loaded.
const Scene *thread_screen_present(Ui *ui, Rect area, Stage *stage, SlideOptions options);
