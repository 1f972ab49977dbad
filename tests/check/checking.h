// Checking the samples and fixtures from a test.
#pragma once

#include "check/check.h"
#include "support/testing.h"

typedef struct {
  const char *name;  // assets/samples/NAME.cu is faulty, and NAME-mended.cu is not.
  FindingKind kind;  // Of its first finding.
  int line;
  int failing_n;
} Sample;

extern const Sample SAMPLES[];  // Ended by one with no name.

// The options in the file's "// upsweep check FILE ..." comment, on the CPU. `path` starts at the
// repository's root.
CheckOptions checking_options(const char *path);
CheckOptions checking_sample_options(const Sample *sample, bool mended);
// Whether there is a compiler. It also gives the test a cache folder of its own.
bool checking_begin(void);
bool checking_has(CompilerKind compiler);
// Fails the test if the check cannot be made.
CheckReport checking_report(Arena *arena, const CheckOptions *options);
