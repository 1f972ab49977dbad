// Explore: any one algorithm on any input, beside its source. Saved runs and users' programs
// open here too.
#include "app/screens/stage_screen.h"
#include "trace/saved_run.h"

static bool open_explore(void *state, const AppStart *start, Error *error) {
  static const RunOptions EXAMPLE = {.algorithm = "blelloch"};
  return stage_screen_open(state, start, &EXAMPLE, 1, error);
}

static bool wants_file(const char *path) {
  return (saved_run_is_at(path) && !saved_comparison_is_at(path)) || stage_screen_is_program(path);
}

const Screen EXPLORE_SCREEN = {.name = "explore",
                               .title = "Explore",
                               .state_size = sizeof(Stage),
                               .open = open_explore,
                               .close = stage_screen_close,
                               .build = stage_screen_build,
                               .stage = stage_screen_stage,
                               .wants_file = wants_file,
                               .open_file = stage_screen_open_file};
