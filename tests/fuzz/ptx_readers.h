// What a compiler makes. A user's inline assembly reaches the first unchecked under clang.
#pragma once

#include "base/file.h"

bool read_ptx(Arena *arena, FileContents file);
// The file is .debug_abbrev and .debug_loc, each after two bytes of length, and then .debug_info.
bool read_dwarf(Arena *arena, FileContents file);
