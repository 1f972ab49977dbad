// Runs the built program as a user would.
#pragma once

#include "base/platform/process.h"

// `script` is for sh, where "upsweep" is the built program. It starts in `folder`, or in an empty
// one if that is NULL, and with no display.
ProcessResult test_shell(const char *folder, const char *script);
// The same, failing the test on any other exit status.
ProcessResult test_shell_expecting(int status, const char *folder, const char *script);
// Expects `status`, `message` somewhere on stderr, and nothing on stdout.
void test_shell_fails(int status, const char *script, const char *message);
