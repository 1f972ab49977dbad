// Where values came from.
#pragma once

#include "analysis/analysis.h"

// A flag for each write: set for `write` and for everything that it came from.
bool *lineage_of(Arena *arena, const Analysis *analysis, int write);
// A flag for each write: set along one longest chain of dependent operations. An arrow is on the
// path when the writes at both its ends are.
bool *lineage_critical_path(Arena *arena, const Analysis *analysis);
// The inputs in a value, in operand order, as letters: "abcd". Index 26 is "A", and past "Z" or
// `longest` characters the result is NULL. An identity gives "".
const char *lineage_letters(Arena *arena, const Analysis *analysis, int write, int longest);
