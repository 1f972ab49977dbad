#include "app/screens/stage_screen.h"

#include "app/stage/layouts.h"

bool stage_screen_read_figure(FigureOptions *figure, const AppStart *start, Error *error) {
  figure->critical_path = start->critical_path;
  return (!start->view || figure_options_set(figure, "view", start->view, error)) &&
         (!start->cells || figure_options_set(figure, "show", start->cells, error)) &&
         (!start->overlay || figure_options_set(figure, "overlay", start->overlay, error));
}

bool stage_screen_open(Stage *stage, const AppStart *start, const RunOptions *examples, int count,
                       Error *error) {
  RunRequest request;
  if (!request_from_options(start->run_count == count ? start->runs : examples, count, &request,
                            error))
    return false;
  request.options.backend = start->runs[0].backend;
  request.saved_path = start->saved_run;
  if (!stage_screen_read_figure(&stage->figure, start, error)) return false;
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
