// Commands that are shown for a person to copy. The program itself never starts a shell.
#pragma once

#include "base/arena.h"

// `word` as one argument of a POSIX shell, in quotes only when it needs them.
const char *shell_quote(Arena *arena, const char *word);
