// From a user's CUDA files to PTX and a library of their host code, with nvcc or clang. Results are
// kept in the user's cache folder, so that an unchanged file is not compiled again.
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "base/platform/filesystem.h"
#include "base/progress.h"
#include "trace/trace.h"

typedef enum { COMPILER_AUTO, COMPILER_NVCC, COMPILER_CLANG, COMPILER_COUNT } CompilerKind;

extern const char *const COMPILER_NAMES[COMPILER_COUNT];  // "auto", "nvcc", "clang"

// The host code's library defines each of CompileOptions.runtime_calls. Each passes its arguments
// on to the function that this one returns, which the program that loads the library must export.
// `call` is the position in that list.
#define COMPILE_RUNTIME_ENTRY "upsweep_runtime_entry"  // void *(int call)

typedef struct {
  NameArray paths;   // .cu files, and any .c and .cpp files of the same program.
  const char *text;  // If not NULL, it is compiled in place of the first file's contents.
  const char *prelude, *epilogue;  // Put around the first file, leaving its lines as they are.
  NameArray include_folders, definitions;  // As -I and -D take them.
  ARRAY(SourceFile) headers;               // Further headers that the files may include.
  CompilerKind compiler;
  NameArray runtime_calls;  // A call of any other function that nothing defines is refused.
  bool device_only;         // No host code is compiled, and there is no library.
  bool for_gpu;             // Also make `optimized_ptx`.
} CompileOptions;

// One of the user's own files, headers too.
typedef struct {
  SourceFile file;            // The path as the user would write it, and the text as UTF-8.
  const char *compiled_path;  // As the PTX's .file directives give it.
} CompiledSource;

typedef enum {
  DIAGNOSTIC_ERROR,
  DIAGNOSTIC_UNSUPPORTED,  // It may be right, but upsweep lacks the function or header.
  DIAGNOSTIC_UNSET,        // A warning that a variable is certainly used before it is set.
} DiagnosticKind;

typedef struct {
  DiagnosticKind kind;
  SourceLine line;      // In the user's files: for an error in a header, the line that led to it.
  const char *message;  // The compiler's, without the place.
} Diagnostic;

// From this offset in the library up to the next entry's, the code is of `line`. Line 0 is code
// that is not in the user's files.
typedef struct {
  uint64_t offset;
  SourceLine line;
} HostLine;

typedef struct {
  const char *compiler;           // "nvcc 13.0" or "clang 14"
  const char *folder;             // In the cache, for compiled_open.
  ARRAY(CompiledSource) sources;  // The files given come first, in order.
  ARRAY(Diagnostic) diagnostics;
  NameArray ptx;            // The text of each .cu file's, with debug information.
  NameArray optimized_ptx;  // For timing on a GPU. Empty if it was not asked for or cannot be had.
  const char *library;      // Its path. It exports main() if the files have one.
  ARRAY(HostLine) host_lines;
} Compiled;

// Safe on any thread and from several programs at once. If the files are refused, it fails with an
// input error at the first diagnostic's line, and `compiled` has the sources and the diagnostics.
// Having no compiler is a machine error that says how to get one.
bool compile_files(Arena *arena, const CompileOptions *options, const Progress *progress,
                   Compiled *compiled, Error *error);
// The same result again, as in a child process.
bool compiled_open(Arena *arena, const char *folder, Compiled *compiled, Error *error);
