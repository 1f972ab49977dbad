// Calls and returns. Each path of calls has a context, with its own registers and frame.
#pragma once

#include "interpreter/running.h"

Context *calls_kernel_context(Worker *worker);
// Makes room for the step's function, and marks its variables as not yet set.
void calls_begin(WarpStep *step);
// Takes the step's lanes that call the same function as its first, and returns them at its start.
// There are no lanes if the launch has been stopped.
Strand calls_enter(const WarpStep *step);
Strand calls_return(const WarpStep *step);
// Whether `a` has further to go than `b`, by the order of the source.
bool calls_is_behind(const Strand *a, const Strand *b);
