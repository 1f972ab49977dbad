// Running an algorithm's kernels as PTX, which has their variables and needs no compiler.
#pragma once

#include "catalog/catalog.h"
#include "interpreter/requests.h"

// As catalog_run, but on the interpreter, in this process. The trace is a program's: its source 0
// is the first kernel's file, and all the catalog's other files follow. The schedule and the
// dropped barrier are those of `options`, and no schedule is sought.
bool catalog_interpret(Arena *arena, const RunOptions *options, const MachineOptions *machine,
                       RunResult *result, Error *error);
