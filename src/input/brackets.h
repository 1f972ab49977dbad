// Arrays as programs write them: [3, 1, 7], int a[] = {3,1,7}; or array([[1, 2], [3, 4]]).
// Commas always separate, line ends mean nothing, and each innermost pair of brackets is a row.
#pragma once

#include "input/reading.h"

// Where the array begins, or NULL if the text is not written as one.
const char *brackets_find(Span text);
bool brackets_read(NumbersReader *reading, const char *start);
