// Which exercises have been passed. The record of each is the solution that last passed it, a file
// in the user's state folder, so two windows have nothing to merge.
#pragma once

#include "base/error.h"

// By the exercise's name. It is cheap enough to ask in every pass.
bool passed_has(const char *exercise);
bool passed_record(const char *exercise, const char *solution, Error *error);
