// Explore: any one algorithm on any input, beside its source. Saved runs and users' programs
// open here too.
#include "app/screens/stage_screen.h"
#include "app/stage/controls.h"
#include "app/stage/layouts.h"
#include "app/ui/buttons.h"
#include "trace/saved_run.h"

static bool open_explore(void *state, const AppStart *start, Error *error) {
  static const RunOptions EXAMPLE = {.algorithm = "blelloch"};
  return stage_screen_open(state, start, &EXAMPLE, 1, error);
}

static bool wants_file(const char *path) {
  return (saved_run_is_at(path) && !saved_comparison_is_at(path)) || stage_screen_is_program(path);
}

static ScreenWishes build(Ui *ui, void *state, Rect area) {
  static const Action EDIT = {"Edit the program beside its figure", "F2", "Run"};
  Stage *stage = state;
  Button edit = {.label = "Edit", .action = &EDIT};
  Flow flow = controls_begin_bar(area);
  bool edits = request_is_program(&stage->request, 0) &&
               ui_button(ui, flow_next(&flow, ui_button_width(edit), 0), edit);
  controls_build_options(ui, &flow, stage);
  controls_end_bar(ui, &area, &flow);
  stage_build(ui, area, stage, STAGE_EVERYTHING & ~STAGE_OPTIONS);
  return edits ? (ScreenWishes){.screen = "kernel", .request = &stage->request} : (ScreenWishes){0};
}

// It keeps its algorithm to go back to, and its own choice of device.
static void open_request(void *state, Ui *ui, const RunRequest *request) {
  (void)ui;
  Stage *stage = state;
  RunRequest shown = stage->request;
  shown.saved_path = NULL;
  shown.programs[0] = request->programs[0];
  shown.programs[0].text = NULL;
  stage_show(stage, &shown, 0);
}

const Screen EXPLORE_SCREEN = {.name = "explore",
                               .title = "Explore",
                               .state_size = sizeof(Stage),
                               .open = open_explore,
                               .close = stage_screen_close,
                               .build = build,
                               .stage = stage_screen_stage,
                               .wants_file = wants_file,
                               .open_file = stage_screen_open_file,
                               .open_request = open_request};
