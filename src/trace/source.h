// Questions about a kernel's source text.
#pragma once

#include "base/array.h"

// The line of each __syncthreads() outside comments, in order: what --drop-barrier counts.
IntArray source_barrier_lines(Arena *arena, const char *text);
