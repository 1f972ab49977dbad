// From a user's file to a library that can be run.
#pragma once

#include "check/toolchain.h"
#include "check/trial.h"

// Reads the file and the numbers given, binds the function and rewrites the source. Settles the
// kind, and the block size if the file launches the kernel with one or it is a template on one.
bool subject_read(Toolchain *toolchain, CheckOptions *options, Subject *subject, Error *error);
// The part of that which starts no program. `expanded` is what the preprocessor made of the file.
bool subject_retype(Arena *arena, const char *expanded, CheckOptions *options, Subject *subject,
                    Error *error);
bool subject_compile(Toolchain *toolchain, Backend backend, Subject *subject, Error *error);
