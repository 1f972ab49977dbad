#include "benchmarks/window.h"

static const double FRAME_SECONDS = 0.06, LONGEST_RUN_SECONDS = 60;

AppStart window_start(const char *first, const char *second, int n) {
  return (AppStart){
      .screen = second ? "compare" : "explore",
      .runs = {{.algorithm = first, .n = n, .backend = BACKEND_CPU}, {.algorithm = second}},
      .run_count = second ? 2 : 1,
      .window.width = WINDOW_WIDTH,
      .window.height = WINDOW_HEIGHT,
      .window.scale = 1};
}

bool window_show(Arena *arena, AppStart start, TimedWindow *window, Error *error) {
  *window = (TimedWindow){.shell = shell_new(&start, error)};
  if (window->shell && shell_check_start(window->shell, LONGEST_RUN_SECONDS, error))
    window->platform =
        platform_open(arena, start.window.width, start.window.height, start.window.scale, error);
  if (!window->platform) {
    shell_free(window->shell);
    return false;
  }
  window->stage = shell_show_screen(window->shell, start.screen);
  window_frame(window, (Input){0}, NULL);
  return true;
}

void window_close(TimedWindow *window) {
  platform_close(window->platform);
  shell_free(window->shell);
}

void window_frame(TimedWindow *window, Input input, Samples *samples) {
  for (Input ignored; platform_next_input(window->platform, &ignored);) continue;
  Moment start = moment_now();
  window->now += FRAME_SECONDS;
  shell_input(window->shell, &input, window->now);
  if (window->stage->running) job_wait(window->stage->running, LONGEST_RUN_SECONDS);
  shell_paint(window->shell, platform_size(window->platform), window->now);
  platform_show(window->platform, shell_canvas(window->shell), shell_wishes(window->shell));
  if (samples) samples_add_since(samples, start);
}
