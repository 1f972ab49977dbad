// Every algorithm on the GPU, against the CPU. `test_gpu_catalog K` runs every K-th case and no
// large ones, for use under compute-sanitizer.
#include <stdlib.h>

#include "base/integers.h"
#include "running/backends.h"

static int stride = 1;

static void check_largest(const Algorithm *algorithm) {
  Arena *arena = arena_new();
  Case drawn = {algorithm, arena_printf(arena, "n=%d", algorithm->max_n), true};
  backends_agree(&drawn);
  int both = int_min(catalog_limit(algorithm, true, BACKEND_CPU), 50001);
  Case counted = {algorithm, arena_printf(arena, "n=%d; counts-only", both), true};
  backends_agree(&counted);

  int most = int_min(catalog_limit(algorithm, true, BACKEND_CUDA), 1 << 21);
  const char *flags = arena_printf(arena, "n=%d; counts-only; backend=cuda", most);
  assert_true(running_analyse(arena, algorithm->name, flags)->correct);
  arena_free(arena);
}

static void agrees_with_the_cpu(void **state) {
  CaseArray cases = cases_for(test_arena(), *state);
  for (int i = cases.count - 1; i >= 0; i -= stride) {
    Case run = cases.items[i];
    backends_agree(&run);
    run.flags = arena_printf(test_arena(), "%s; counts-only", run.flags);
    if (i % 5 == 0) backends_agree(&run);
  }
  if (stride == 1) check_largest(*state);
}

int main(int count, char **arguments) {
  if (!backends_have_gpu()) return EXIT_SKIPPED;
  if (count > 1) stride = int_max(1, (int)strtol(arguments[1], NULL, 10));
  return cases_test_each_algorithm("gpu", agrees_with_the_cpu);
}
