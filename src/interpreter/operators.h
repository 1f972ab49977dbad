// Even unoptimized, clang divides by a constant with shifts and products, and both compilers
// subtract one by adding. Work and captions need the operator that the source has.
#pragma once

#include "compile/compile.h"
#include "ptx/code.h"

// After code_analyse. Only instructions that are work are changed.
void operators_restore(Arena *arena, Code *code, const Compiled *compiled);
