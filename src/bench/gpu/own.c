#include "bench/gpu/own.h"

#include <string.h>

#include "base/file.h"
#include "base/platform/library.h"
#include "base/platform/process.h"
#include "compile/compiler.h"

enum { MOST_COMPILE_SECONDS = 120 };

static const char *const CALLS[BENCH_FAMILY_COUNT] = {
    [BENCH_REDUCE] = "reduce((const int *)in, (int *)out, n)",
    [BENCH_SCAN] = "scan((const int *)in, (int *)out, n)",
    [BENCH_TRANSPOSE] = "transpose((const float *)in, (float *)out, rows, columns)",
    [BENCH_PRODUCT] =
        "product((const float *)in, (const float *)with, (float *)out, rows, columns, columns)"};

static bool compile(Arena *arena, const char *path, BenchFamily family, const char *library,
                    const Progress *progress, Error *error) {
  const char *caller = arena_printf(arena, "%s.cu", library);
  const char *text = arena_printf(
      arena,
      "#line 1 \"upsweep's call\"\n"
      "extern \"C\" cudaError_t upsweep_own(const void *in, const void *with, void *out, int n, "
      "int rows, int columns) {\n  %s;\n  return cudaGetLastError();\n}\n",
      CALLS[family]);
  Compiler nvcc;
  if (!file_require_plain(path, error) || !compiler_find(arena, COMPILER_NVCC, &nvcc, error) ||
      !file_write(caller, text, strlen(text), error))
    return false;
  const char *arguments[] = {nvcc.path, "-O3",      "-arch=native",
                             "-w",      "-shared",  "-Xcompiler",
                             "-fPIC",   "-include", path_absolute(arena, path),
                             caller,    "-o",       library,
                             NULL};
  ProcessOptions options = {arguments, .seconds = MOST_COMPILE_SECONDS, .progress = progress};
  ProcessResult result;
  return process_run(arena, options, &result, error) &&
         (result.exit_status == 0 ||
          error_set(error, ERROR_INPUT,
                    "%s must compile, and have a host function %s that launches your kernels:\n%s",
                    path, BENCH_FAMILIES[family].signature, text_string(&result.errors)));
}

bool own_load(Arena *arena, const char *path, BenchFamily family, const Progress *progress,
              OwnFunction *function, Error *error) {
  const char *folder = folder_make_temporary(arena, "upsweep-bench", error);
  if (!folder) return false;
  const char *library = arena_printf(arena, "%s/own.so", folder);
  LibraryFunction found = compile(arena, path, family, library, progress, error)
                              ? library_function(library, "upsweep_own", error)
                              : NULL;
  memcpy(&function->call, &found, sizeof found);
  folder_remove(folder);
  return found;
}
