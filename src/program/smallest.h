// --smallest: a program that fails is run again with smaller values for the constants that size
// its arrays and blocks. The file itself is never changed.
#pragma once

#include "program/paired_run.h"

// The names of those constants, as "N and BLOCK". NULL unless the program failed, has such
// constants, and is too large to read.
const char *smallest_names(Arena *arena, const Trace *trace, NameArray arguments);
// Replaces the pair's trace by the smallest that fails in the same way, with the new values as its
// run's setting. Either way a note says what was tried. It fails only if it is cancelled.
bool smallest_seek(Arena *arena, const ProgramOptions *options, Progress *progress, PairedRun *pair,
                   Error *error);
