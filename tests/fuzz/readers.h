// The readers of users' files, each with whatever the program next does with what it accepts.
// libFuzzer feeds them in fuzzer.c, and test_fuzz_cases.c replays what is kept in fixtures/NAME/.
#pragma once

#include "base/file.h"

typedef struct {
  const char *name;
  // Returns whether the file was accepted. Aborts if the reader breaks a promise.
  bool (*read)(Arena *arena, FileContents file);
} Reader;

extern const Reader READERS[];  // Ended by one with no name.

void require(bool kept, const char *promise);  // Aborts if it is not kept.
