// The longest-run designs on the GPU, against the CPU. `test_gpu_runs K` runs every K-th table and
// no large ones, for use under compute-sanitizer.
#include <stdlib.h>

#include "base/integers.h"
#include "running/backends.h"
#include "running/tables.h"

static int stride = 1;

static void check_large_shapes(const Algorithm *design) {
  static const char *const on_both[] = {"rows=300; cols=200", "rows=5000; cols=4; range=5",
                                        "rows=4; cols=9000", "rows=70; cols=30; range=100000"};
  static const char *const on_gpu[] = {"rows=1500; cols=1400", "rows=2^16; cols=8",
                                       "rows=4; cols=2^19"};
  Arena *arena = arena_new();
  for (int i = 0; i < COUNT_OF(on_both); i++)
    backends_agree(&(Case){design, arena_printf(arena, "%s; counts-only", on_both[i]), true});
  for (int i = 0; i < COUNT_OF(on_gpu); i++) {
    const char *flags = arena_printf(arena, "%s; counts-only; backend=cuda", on_gpu[i]);
    assert_true(running_analyse(arena, design->name, flags)->correct);
    arena_clear(arena);
  }
  arena_free(arena);
}

static void agrees_with_the_cpu(void **state) {
  CaseArray cases = tables_for(test_arena(), *state);
  for (int i = 0; i < cases.count; i += stride) {
    Case run = cases.items[i];
    backends_agree(&run);
    run.flags = arena_printf(test_arena(), "%s; counts-only", run.flags);
    if (i % 5 == 0) backends_agree(&run);
  }
  if (stride == 1) check_large_shapes(*state);
}

int main(int count, char **arguments) {
  if (!backends_have_gpu()) return EXIT_SKIPPED;
  if (count > 1) stride = int_max(1, (int)strtol(arguments[1], NULL, 10));
  return cases_test_each_runs_design("gpu runs", agrees_with_the_cpu);
}
