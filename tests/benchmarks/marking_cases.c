// Marking a class, with every report, as a percentage of what compiling its submissions takes on
// the same cores.
#include <stdlib.h>

#include "base/file.h"
#include "base/platform/thread.h"
#include "benchmarks/benchmark.h"
#include "exercise/judge.h"
#include "support/testing.h"

enum { SUBMISSIONS = 100, MOST_THREADS = 256 };

#define SCAN(barrier, result)                                        \
  "__global__ void block_scan(const int *in, int *out, int n) {\n"   \
  "  __shared__ int s[1024];\n  int t = threadIdx.x, sum = in[t];\n" \
  "  for (int d = 1; d < n; d *= 2) {\n"                             \
  "    s[t] = sum;\n    __syncthreads();\n"                          \
  "    if (t >= d) sum += s[t - d];\n    " barrier "\n  }\n  out[t] = " result ";\n}\n"
#define RIGHT SCAN("__syncthreads();", "sum - in[t]")

// Of ten students, seven are right, one races, one is wrong, and one is serial.
static const char *const KINDS[] = {
    RIGHT,
    RIGHT,
    RIGHT,
    RIGHT,
    RIGHT,
    RIGHT,
    RIGHT,
    SCAN("", "sum - in[t]"),
    SCAN("__syncthreads();", "sum"),
    ("__global__ void block_scan(const int *in, int *out, int n) {\n"
     "  for (int i = 0, sum = 0; threadIdx.x == 0 && i < n; sum += in[i++]) out[i] = sum;\n}\n")};

typedef struct {
  CompilerKind compiler;
  const char *folder;
  atomic_int next;
  atomic_bool has_failed;
} Class;

static const char *path_of(Arena *arena, const Class *class, int number) {
  return arena_printf(arena, "%s/student %d.cu", class->folder, number);
}

static void *compile_some(void *data) {
  Class *class = data;
  Arena *arena = arena_new();
  for (int number; (number = class->next++) < SUBMISSIONS; arena_clear(arena))
    if (!runner_compile(arena, path_of(arena, class, number), NULL, class->compiler, NULL,
                        &(Compiled){0}, &(Error){0}))
      class->has_failed = true;
  arena_free(arena);
  return NULL;
}

static bool compile_class(Class *class, Error *error) {
  Thread threads[MOST_THREADS] = {0};
  for (int i = 1; i < thread_processors() && i < MOST_THREADS; i++)
    thread_start(&threads[i], compile_some, class);
  compile_some(class);
  for (int i = 1; i < MOST_THREADS; i++) thread_join(&threads[i]);
  return !class->has_failed || error_set(error, ERROR_MACHINE, "a submission did not compile");
}

static bool mark_class(Arena *arena, const Class *class, Error *error) {
  const char *arguments[] = {UPSWEEP_PROGRAM,
                             "mark",
                             "block-scan",
                             class->folder,
                             "--compiler",
                             COMPILER_NAMES[class->compiler],
                             "-o",
                             "marks.csv",
                             "-o",
                             "marks.html",
                             "-o",
                             "results.json",
                             NULL};
  ProcessResult result;
  return process_run(arena, (ProcessOptions){.arguments = arguments, .folder = test_folder()},
                     &result, error) &&
         (strstr(text_string(&result.output), "70 of 100 passed") ||
          error_set(error, ERROR_MACHINE, "the marks are wrong: %s", text_string(&result.errors)));
}

static bool sample_class(Samples *samples, const void *argument, Error *error) {
  Arena *arena = samples->arena;
  Class class = {.compiler = *(const CompilerKind *)argument, .folder = test_folder()};
  setenv("XDG_CACHE_HOME", test_folder(), 1);
  for (int i = 0; i < SUBMISSIONS; i++) {
    const char *text = arena_printf(arena, "// By student %d.\n%s", i, KINDS[i % COUNT_OF(KINDS)]);
    if (!file_write(path_of(arena, &class, i), text, strlen(text), error)) return false;
  }
  Moment start = moment_now();
  if (!compile_class(&class, error)) return false;
  Moment middle = moment_now();
  if (!mark_class(arena, &class, error)) return false;
  Moment end = moment_now();
  samples->worst_subject = arena_printf(arena, "%.1f s against %.1f s", end.clock - middle.clock,
                                        middle.clock - start.clock);
  ARRAY_PUSH(arena, samples->values,
             100 * (end.clock - middle.clock) / (middle.clock - start.clock));
  return true;
}

const BenchmarkCase MARKING_CASES[] = {
    {"marking 100 over compiling them, nvcc", NULL, &(const CompilerKind){COMPILER_NVCC}, 150,
     sample_class, "%"},
    {"marking 100 over compiling them, clang", NULL, &(const CompilerKind){COMPILER_CLANG}, 150,
     sample_class, "%"},
    {0},
};
