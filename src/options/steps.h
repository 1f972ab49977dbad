// Lists of steps, such as "0,3,5-7,9-", and captions for steps, such as "3=The root has the total."
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "base/platform/filesystem.h"

enum { STEPS_LONGEST_CAPTION = 300 };  // In characters: more would not fit under a figure.

// Whether it is steps and ranges between commas, each after the one before.
bool steps_are_valid(const char *list);
// The steps of a valid list, or all of them for NULL. Fails on one outside `lowest` to `highest`.
bool steps_choose(Arena *arena, const char *list, int lowest, int highest, IntArray *steps,
                  Error *error);

// The step that a caption is for, or -1 if it does not begin with one and "=".
int steps_of_caption(const char *caption);
// The words of the last of `captions` that is for `step`, or NULL.
const char *steps_caption(NameArray captions, int step);
bool steps_check_captions(NameArray captions, int highest, Error *error);
