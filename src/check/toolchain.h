// Running the machine's compilers on a user's file, in a temporary folder.
#pragma once

#include "base/error.h"
#include "base/progress.h"
#include "catalog/options.h"

typedef struct {
  Arena *arena;
  const Progress *progress;
  const char *folder, *compiler;
} Toolchain;

const char *toolchain_find_compiler(Arena *arena, Backend backend);  // NULL if there is none.

bool toolchain_open(Toolchain *toolchain, Error *error);
void toolchain_close(Toolchain *toolchain);  // Removes the folder.
// Expands macros and the headers beside `path`; every other header counts as empty, but for
// traced.cuh, which follows the operator and type in `options`.
bool toolchain_preprocess(Toolchain *toolchain, const char *path, const char *text,
                          const RunOptions *options, const char **expanded, Error *error);
// Builds a library from a rewritten file and the statements of its entry. An error is told at the
// user's line.
bool toolchain_compile(Toolchain *toolchain, Backend backend, const char *source, const char *entry,
                       const char **library, Error *error);
