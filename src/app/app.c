// The loop: sleep until there is input or a frame is due, hand over every input, paint once.
#include "app/app.h"

#include <math.h>
#include <stdlib.h>

#include "app/frame_report.h"
#include "app/shell.h"
#include "app/ui/draw.h"
#include "base/platform/clock.h"
#include "base/platform/environment.h"

static const double FRAME_SECONDS = 1.0 / 60, MOST_INPUT_SECONDS = 0.1;
// Long enough for a bad input to be refused before a window opens, and too short to notice.
static const double START_WAIT_SECONDS = 0.15;

// Of several moves in a row, only the last matters. A held key may repeat faster than it is dealt
// with, and must not keep the frames from coming.
static void hand_over_inputs(Platform *platform, Shell *shell, double wait) {
  Input input, move = {0};
  for (double until = INFINITY;
       clock_seconds() < until && platform_next_input(platform, wait, &input); wait = 0) {
    until = fmin(until, clock_seconds() + MOST_INPUT_SECONDS);
    if (input.kind != INPUT_MOVE) {
      shell_input(shell, &move, clock_seconds());
      shell_input(shell, &input, clock_seconds());
    }
    move = input.kind == INPUT_MOVE ? input : (Input){0};
  }
  shell_input(shell, &move, clock_seconds());
}

static bool run_loop(Platform *platform, Shell *shell, Error *error) {
  const char *report_path = environment_variable("UPSWEEP_FRAME_REPORT");
  for (long frame = 1; !platform_closing(platform) && !shell_quitting(shell); frame++) {
    if (!shell_check_start(shell, 0, error)) return false;
    double started = clock_seconds(), due = shell_paint(shell, platform_size(platform), started);
    platform_show(platform, shell_canvas(shell), shell_wishes(shell));
    if (report_path) frame_report_write(report_path, shell, frame, clock_seconds() - started);
    hand_over_inputs(platform, shell, fmax(due, started + FRAME_SECONDS) - clock_seconds());
  }
  return true;
}

const Scene *app_icon(Arena *arena) {
  const Theme *theme = theme_find(NULL, &(Error){0});
  Rect square = {0, 0, 30, 30};
  Scene *scene = scene_new(arena, NULL, square.width, square.height, NO_COLOR);
  scene_rect(scene, square, 6, theme->panel, NO_STROKE);
  ui_mark(scene, theme, rect_center(square));
  return scene;
}

bool app_run(const AppStart *start, Error *error) {
  Shell *shell = shell_new(start, error);
  if (!shell) return false;
  Arena *arena = arena_new();
  Platform *platform = NULL;
  if (shell_check_start(shell, START_WAIT_SECONDS, error))
    platform =
        platform_open(arena, start->window.width, start->window.height, start->window.scale, error);
  bool succeeded = false;
  if (platform) {
    platform_set_icon(platform, app_icon(arena));
    job_set_notify(platform_wake);
    succeeded = run_loop(platform, shell, error);
    job_set_notify(NULL);
    if (!start->window.width) platform_remember_size(platform);
    platform_close(platform);
  }
  shell_free(shell);
  arena_free(arena);
  return succeeded;
}
