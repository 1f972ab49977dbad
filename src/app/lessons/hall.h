// A lesson in a hall, worked by a clicker. Each page is its text, then its figure step by step
// under any question, then the answer and its explanation. A slide says when the lesson has ended.
#pragma once

#include "app/lessons/classroom.h"

// The keys that the figure's steps leave over.
void hall_read_clicker(Ui *ui, Classroom *classroom);
void hall_build_question(Ui *ui, Rect *area, const Classroom *classroom);
// A Subject's make_deck for a Classroom: whatever is on show and is not on the stage.
bool hall_make_deck(Arena *arena, const void *classroom, const ExportOptions *options, Deck *deck,
                    Error *error);
