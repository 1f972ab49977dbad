// Which exercises have been passed. The record of each is the solution that last passed it, a file
// in the user's state folder, so two windows have nothing to merge.
#pragma once

#include "base/arena.h"
#include "base/error.h"

// What an exercise from a file goes by: the file's stem, set apart if a built-in one has that name.
const char *passed_own_name(Arena *arena, const char *stem);
// By the exercise's name. It is cheap enough to ask in every pass.
bool passed_has(const char *exercise);
bool passed_record(const char *exercise, const char *solution, Error *error);
