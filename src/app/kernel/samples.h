// The faulty kernels in assets/samples, the starts for new files in assets/templates, and a user's
// copies of them. The first line of each says what it is, and a sample's second how to check it.
#pragma once

#include "check/check.h"

typedef struct {
  const char *name;  // "scan-in-place"
  const char *summary, *text;
} Sample;

typedef ARRAY(Sample) SampleArray;

// Without their mended twins.
SampleArray samples_list(Arena *arena);
SampleArray samples_list_templates(Arena *arena);
// The path of a new file in the work folder. NULL on failure.
const char *samples_start_from_template(Arena *arena, const char *name, Error *error);
// The same for the user's one copy of a sample. One that is there is left as it is.
const char *samples_copy(Arena *arena, const char *name, bool *was_there, Error *error);
bool samples_has_flags(const char *text);
// From a line "// upsweep check FILE FLAGS". Only flags that say how to call the kernel count.
// On failure, those that could be read so far are set.
bool samples_read_flags(Arena *arena, const char *text, CheckOptions *options, Error *error);
