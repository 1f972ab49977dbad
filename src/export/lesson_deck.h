// A whole lesson as a deck. Its worksheet has the questions, and the key their answers.
#pragma once

#include "export/deck.h"
#include "lesson/view.h"

// `pages` are from view_run_lesson. Keeps pointers to them and to the lesson.
bool deck_of_lesson(Arena *arena, const Lesson *lesson, const LivePage *pages,
                    const ExportOptions *options, Deck *deck, Error *error);
