#include "app/screens/stage_screen.h"

#include "app/stage/layouts.h"

bool stage_screen_open(Stage *stage, const AppStart *start, const RunOptions *examples, int count,
                       Error *error) {
  RunRequest request;
  if (!request_from_options(start->run_count == count ? start->runs : examples, count, &request,
                            error))
    return false;
  request.options.backend = start->runs[0].backend;
  request.saved_path = start->saved_run;
  stage->figure.critical_path = start->critical_path;
  if (start->view && !figure_options_set(&stage->figure, "view", start->view, error)) return false;
  if (start->cells && !figure_options_set(&stage->figure, "show", start->cells, error))
    return false;
  if (start->overlay && !figure_options_set(&stage->figure, "overlay", start->overlay, error))
    return false;
  stage_show(stage, &request, start->step);
  return true;
}

void stage_screen_close(void *state) {
  stage_destroy(state);
}

void stage_screen_build(Shell *shell, Ui *ui, void *state, Rect area) {
  (void)shell;
  stage_build(ui, area, state, STAGE_EVERYTHING);
}

Stage *stage_screen_stage(void *state) {
  return state;
}
