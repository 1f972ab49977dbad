// A launch plan's buffers and launches on the interpreter, which runs the PTX that the build made
// of the catalog's kernels.
#pragma once

#include "interpreter/requests.h"

typedef struct Interpretation {
  MachineOptions options;  // Its schedule and dropped line are taken from the run's description.
  Trace *trace;            // The machine's, once the run has ended.
} Interpretation;

typedef struct Interpreted Interpreted;

// Buffers are numbered as in `planned`, and reach the machine when a launch first needs them.
Interpreted *interpreted_begin(Arena *arena, const Trace *planned, Interpretation *interpretation);
void interpreted_end(Interpreted *interpreted);
void interpreted_zero(Interpreted *interpreted, int buffer);
void interpreted_release(Interpreted *interpreted, int buffer);
Numbers interpreted_read(Interpreted *interpreted, int buffer, int first, int count);
// `type` is that of identity(), for a kernel whose buffers do not say.
bool interpreted_launch(Interpreted *interpreted, const Launch *launch, const int *arguments, Op op,
                        ValueType type, Error *error);
