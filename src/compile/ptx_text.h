// The few things that compiling must know of PTX, found without parsing it.
#pragma once

#include "compile/compile.h"

// The .file lines name the copies without their folder, which is gone by the time they are read.
const char *ptx_text_without_folders(Arena *arena, const char *ptx);
// Whether it calls a function that neither it nor CUDA's driver has.
bool ptx_text_has_outside_calls(Arena *arena, const char *ptx);
// clang lets a kernel call any constexpr function. This finds those that nvcc is known to refuse.
bool ptx_text_find_host_call(Arena *arena, const char *ptx, Diagnostic *diagnostic);
