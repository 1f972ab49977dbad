// The faulty kernels in assets/samples, and a user's copies of them. A sample's first line says
// what it is, and its second how to check it.
#pragma once

#include "check/check.h"

typedef struct {
  const char *name;  // "scan-in-place"
  const char *summary;
} Sample;

typedef ARRAY(Sample) SampleArray;

// Without their mended twins.
SampleArray samples_list(Arena *arena);
// The path of the user's copy, in $XDG_DATA_HOME/upsweep. One that is there is left as it is.
// NULL on failure.
const char *samples_copy(Arena *arena, const char *name, bool *was_there, Error *error);
// From a line "// upsweep check FILE FLAGS". Only flags that say how to call the kernel count.
// On failure, those that could be read so far are set.
bool samples_read_flags(Arena *arena, const char *text, CheckOptions *options, Error *error);
