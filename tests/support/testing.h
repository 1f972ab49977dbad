// cmocka, with the headers that it needs first, and what most tests share.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/arena.h"

enum { EXIT_SKIPPED = 77 };

// Lives until the program ends.
Arena *test_arena(void);
// A new empty folder, removed with its contents when the program ends.
const char *test_folder(void);
void assert_contains(const char *text, const char *part);
bool test_has_cuda_compiler(void);
