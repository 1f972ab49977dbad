// Compare: two to four algorithms on one input, in lock-step.
#include "app/screens/stage_screen.h"
#include "trace/saved_run.h"

static bool open_compare(void *state, const AppStart *start, Error *error) {
  static const RunOptions EXAMPLES[] = {{.algorithm = "hillis-steele"}, {.algorithm = "blelloch"}};
  return stage_screen_open(state, start, EXAMPLES, COUNT_OF(EXAMPLES), error);
}

static bool wants_file(const char *path) {
  return saved_comparison_is_at(path) || stage_screen_is_program(path);
}

const Screen COMPARE_SCREEN = {.name = "compare",
                               .title = "Compare",
                               .state_size = sizeof(Stage),
                               .open = open_compare,
                               .close = stage_screen_close,
                               .build = stage_screen_build,
                               .stage = stage_screen_stage,
                               .wants_file = wants_file,
                               .open_file = stage_screen_open_file};
