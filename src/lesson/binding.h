// Ties what a page says, in braces and in its question's block, to the runs that it speaks of.
#pragma once

#include "lesson/lesson.h"

// Whether it has the form of one, whatever it names.
bool binding_is_value(const Words *words);

// Both need the page's figure to have been read, and set the error's line on failure.
bool binding_read_question(Arena *arena, Page *page, Words words, Error *error);
// "work", "work of blelloch", "work of blelloch -n 1024", "work of question" or "thread of
// question".
bool binding_read_value(Arena *arena, Page *page, Words words, PageValue *value, Error *error);
