// From saving a small program to its verdict, as a percentage of what compiling it takes.
#include <stdlib.h>

#include "base/platform/process.h"
#include "benchmarks/benchmark.h"
#include "compile/compiler.h"
#include "runtime/runtime.h"
#include "support/testing.h"

#define SMALL_PROGRAM UPSWEEP_SOURCE_DIR "/tests/programs/fixtures/verdicts/three-kernel-scan.cu"

enum { SAVES = 9 };

typedef struct {
  CompilerKind compiler;
  bool is_processor_time;
} VerdictCase;

static bool build_with_nvcc(Arena *arena, Error *error) {
  Compiler nvcc;
  if (!compiler_find(arena, COMPILER_NVCC, &nvcc, error)) return false;
  const char *path = SMALL_PROGRAM;
  const char *arguments[] = {nvcc.path, path, "-o", arena_printf(arena, "%s/a.out", test_folder()),
                             NULL};
  ProcessResult result;
  return process_run(arena, (ProcessOptions){.arguments = arguments}, &result, error) &&
         (result.exit_status == 0 || error_set(error, ERROR_MACHINE, "nvcc failed"));
}

// clang cannot build the program without our headers and runtime, so it is timed with them.
static bool compile_alone(Arena *arena, CompilerKind compiler, const char *definition,
                          Error *error) {
  if (compiler == COMPILER_NVCC) return build_with_nvcc(arena, error);
  CompileOptions options = {.compiler = compiler, .runtime_calls = runtime_call_names(arena)};
  ARRAY_PUSH(arena, options.paths, SMALL_PROGRAM);
  ARRAY_PUSH(arena, options.definitions, definition);
  return compile_files(arena, &options, NULL, &(Compiled){0}, error);
}

static bool reach_verdict(Arena *arena, CompilerKind compiler, const char *definition,
                          Error *error) {
  const char *path = SMALL_PROGRAM;
  const char *arguments[] = {
      UPSWEEP_PROGRAM,          "run", path,       "--backend", "cpu", "--compiler",
      COMPILER_NAMES[compiler], "-D",  definition, NULL};
  ProcessResult result;
  return process_run(arena, (ProcessOptions){.arguments = arguments}, &result, error) &&
         (result.exit_status == 0 || error_set(error, ERROR_MACHINE, "the verdict is wrong"));
}

// A new definition keeps the cache from helping, as a save would.
static bool sample_saves(Samples *samples, const void *argument, Error *error) {
  const VerdictCase *verdict = argument;
  Arena *arena = samples->arena;
  setenv("XDG_CACHE_HOME", test_folder(), 1);
  for (int i = 0; i < SAVES; i++) {
    Moment start = moment_now();
    if (!compile_alone(arena, verdict->compiler, arena_printf(arena, "ALONE=%d", i), error))
      return false;
    Moment middle = moment_now();
    if (!reach_verdict(arena, verdict->compiler, arena_printf(arena, "SAVE=%d", i), error))
      return false;
    Moment end = moment_now();
    double ratio = verdict->is_processor_time
                       ? (end.cpu - middle.cpu) / (middle.cpu - start.cpu)
                       : (end.clock - middle.clock) / (middle.clock - start.clock);
    ARRAY_PUSH(arena, samples->values, 100 * ratio);
  }
  return true;
}

#define VERDICT_CASE(name, ...)                                                            \
  {                                                                                        \
    "save to verdict over compiling, " name, NULL, &(const VerdictCase){__VA_ARGS__}, 130, \
        sample_saves, "%"                                                                  \
  }

const BenchmarkCase VERDICT_CASES[] = {
    VERDICT_CASE("nvcc", COMPILER_NVCC, false),
    VERDICT_CASE("nvcc, CPU time", COMPILER_NVCC, true),
    VERDICT_CASE("clang", COMPILER_CLANG, false),
    VERDICT_CASE("clang, CPU time", COMPILER_CLANG, true),
    {0},
};
