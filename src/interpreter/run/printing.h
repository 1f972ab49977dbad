// A kernel's printf.
#pragma once

#include "base/text.h"
#include "interpreter/running.h"

// The string at a generic address, as far as its array goes.
const char *printing_string(const WarpStep *step, uint32_t lane, Arena *arena, uint64_t address);
// Appends what one lane prints, and returns how many arguments that took, as CUDA's printf does.
int printing_format(const WarpStep *step, uint32_t lane, Text *text);
