// A whole lesson as a deck. Its worksheet has the questions, and the key their answers.
#pragma once

#include "export/deck.h"
#include "lesson/lesson.h"

// Runs every page, so it may take a while. Keeps a pointer to `lesson`.
bool deck_of_lesson(Arena *arena, const Lesson *lesson, Backend backend,
                    const ExportOptions *options, Progress *progress, Deck *deck, Error *error);
