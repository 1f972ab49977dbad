// The line table of the host code's library, which is DWARF 2 to 4.
#pragma once

#include "base/file.h"
#include "compile/compile.h"

// Fills compiled->host_lines, in order of offset. What cannot be read is left out.
void host_lines_read(Arena *arena, FileContents library, Compiled *compiled);
