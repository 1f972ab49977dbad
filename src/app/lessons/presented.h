// A lesson being presented, worked by a clicker. Each page is its text, then its figure step by
// step under any question, then the answer and its explanation. A slide says when the lesson has
// ended.
#pragma once

#include "app/lessons/lessons_screen.h"

// The keys that the figure's steps leave over.
void presented_read_clicker(Ui *ui, LessonsScreen *screen);
void presented_build_question(Ui *ui, Rect *area, const LessonsScreen *screen);
// A Subject's make_deck for a LessonsScreen: whatever is on show and is not on the stage.
bool presented_make_deck(Arena *arena, const void *screen, const ExportOptions *options, Deck *deck,
                         Error *error);
