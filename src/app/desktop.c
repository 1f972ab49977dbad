#include "app/desktop.h"

#include "app/app.h"
#include "base/platform/clock.h"

// Long enough for a bad input to be refused before a window opens, and too short to notice.
static const double START_WAIT_SECONDS = 0.15;

static bool run_loop(App *app, Error *error) {
  AppState state;
  job_set_notify(platform_wake);
  while ((state = app_tick(app, error)) == APP_RUNNING) {
    job_wait_for_expected();
    platform_wait(app->due - clock_seconds());
  }
  job_set_notify(NULL);
  return state == APP_CLOSED;
}

bool desktop_run(const AppStart *start, Error *error) {
  App app = {.shell = shell_new(start, error)};
  if (!app.shell) return false;
  Arena *arena = arena_new();
  if (shell_check_start(app.shell, START_WAIT_SECONDS, error))
    app.platform =
        platform_open(arena, start->window.width, start->window.height, start->window.scale, error);
  bool succeeded = false;
  if (app.platform) {
    platform_set_icon(app.platform, app_icon(arena));
    succeeded = run_loop(&app, error);
    if (!start->window.width) platform_remember_size(app.platform);
    platform_close(app.platform);
  }
  shell_free(app.shell);
  arena_free(arena);
  return succeeded;
}
