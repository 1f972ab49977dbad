#include "app/app.h"

#include <math.h>

#include "app/frame_report.h"
#include "app/ui/draw.h"
#include "base/platform/clock.h"
#include "base/platform/environment.h"

static const double FRAME_SECONDS = 1.0 / 60, MOST_INPUT_SECONDS = 0.1;

// Of several moves in a row, only the last matters. A held key may repeat faster than it is dealt
// with, and must not keep the frames from coming.
static void hand_over_inputs(App *app) {
  Input input, move = {0};
  double until = clock_seconds() + MOST_INPUT_SECONDS;
  // Later inputs are meant for what a held frame will show.
  while (!app->is_held && clock_seconds() < until && platform_next_input(app->platform, &input)) {
    if (input.kind != INPUT_MOVE) {
      shell_input(app->shell, &move, clock_seconds());
      shell_input(app->shell, &input, clock_seconds());
    }
    move = input.kind == INPUT_MOVE ? input : (Input){0};
    app->is_held = job_take_expectation();
    app->due = 0;
  }
  shell_input(app->shell, &move, clock_seconds());
}

static void paint(App *app) {
  double started = clock_seconds();
  double due = shell_paint(app->shell, platform_size(app->platform), started);
  app->is_held = job_take_expectation();
  if (app->is_held) {
    platform_skip_frame(app->platform);
    return;
  }
  app->due = fmax(due, started + FRAME_SECONDS);
  platform_show(app->platform, shell_canvas(app->shell), shell_wishes(app->shell));
  const char *report = environment_variable("UPSWEEP_FRAME_REPORT");
  if (report) frame_report_write(report, app->shell, ++app->frames, clock_seconds() - started);
}

AppState app_tick(App *app, Error *error) {
  hand_over_inputs(app);
  if (platform_closing(app->platform) || shell_quitting(app->shell)) return APP_CLOSED;
  if (!shell_check_start(app->shell, 0, error)) return APP_FAILED;
  if (!job_is_expected() && clock_seconds() >= app->due) paint(app);
  return APP_RUNNING;
}

const Scene *app_icon(Arena *arena) {
  const Theme *theme = theme_find(NULL, &(Error){0});
  Rect square = {0, 0, 30, 30};
  Scene *scene = scene_new(arena, NULL, square.width, square.height, NO_COLOR);
  scene_rect(scene, square, 6, theme->panel, NO_STROKE);
  ui_mark(scene, theme, rect_center(square));
  return scene;
}
