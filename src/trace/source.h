// Questions about a kernel's source text.
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "trace/trace.h"

// The line of each __syncthreads() outside comments, in order: what --drop-barrier counts.
IntArray source_barrier_lines(Arena *arena, const char *text);
// The line that --drop-barrier `barrier` means; 0 for 0.
bool source_find_dropped(const SourceFile *source, int barrier, int *line, Error *error);
// Whether the text seems to define main(). It only chooses where a file opens: the compiler
// decides.
bool source_has_main(const char *text);
// Line `line` of the text, from 1, without its indent and its end; "" if there is none.
const char *source_line_text(Arena *arena, const char *text, int line);
