// The line table and the symbols of the host code's library, which is ELF with DWARF 2 to 4.
#pragma once

#include "base/file.h"
#include "compile/compile.h"

// Fills compiled->host_lines, in order of offset. What cannot be read is left out.
void host_lines_read(Arena *arena, FileContents library, Compiled *compiled);
// The symbol of the function at this offset, exported or not; "" if there is none.
const char *host_lines_function(FileContents library, uint64_t offset);
