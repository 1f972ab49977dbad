// Your code: a user's .cu file in the editor, run and drawn as it changes. The parts are in
// app/kernel.
#include "app/screen.h"

#include "app/kernel/kernel_screen.h"
#include "base/ending.h"
#include "base/text.h"

static bool open_screen(void *state, const AppStart *start, Error *error) {
  KernelScreen *screen = state;
  screen->backend = start->runs[0].backend;
  screen->program = start->check.program;
  kernel_screen_offer_last_path(screen);
  if (start->check.path && !kernel_screen_open(screen, &start->check, error)) return false;
  screen->bench.stage.figure = start->window.figure;
  return true;
}

static void close_screen(void *state) {
  kernel_screen_destroy(state);
}

static void update(Ui *ui, void *state, bool presenting) {
  (void)presenting;
  kernel_screen_update(state, ui);
}

static const char *figure_title(Arena *arena, const KernelScreen *screen) {
  const RunSet *runs = screen->bench.stage.runs;
  if (!runs) return "";
  if (!screen->runs_main) return kernel_screen_report(screen)->call;
  const Counters *counters = &runs->analyses[0]->counters;
  return arena_printf(arena, "work %s · span %s · barriers %s", text_grouped(arena, counters->work),
                      text_grouped(arena, counters->span), text_grouped(arena, counters->barriers));
}

static ScreenWishes build(Ui *ui, void *state, Rect area) {
  KernelScreen *screen = state;
  Workbench *bench = &screen->bench;
  if (!screen->options.path) {
    welcome_build(ui, area, screen);
    return (ScreenWishes){.browse = screen->wants_to_browse};
  }
  screen->wants_explore = false;
  kernel_screen_take_failure(screen);
  if (workbench_build_threads(ui, area, bench)) return (ScreenWishes){0};
  settings_build_options(ui, &area, screen);
  Rect side = workbench_split(ui, &area, bench);
  settings_build_heading(ui, &side, screen);
  if (!screen->options.path) return (ScreenWishes){0};
  Rect foot = layout_bottom(&side, EDITOR_FOOT_HEIGHT);
  measures_build(ui, &side, screen);
  workbench_build_editor(ui, side, bench);
  editor_pane_build_foot(ui, foot, &bench->editor);
  workbench_build_verdict(ui, &area, bench);
  workbench_build_figure(ui, area, bench, figure_title(ui->arena, screen));
  if (!screen->wants_explore) return (ScreenWishes){0};
  return (ScreenWishes){.screen = "explore", .request = &bench->stage.request};
}

static void hide(void *state) {
  editor_pane_save(&((KernelScreen *)state)->bench.editor);
}

static void open_request(void *state, Ui *ui, const RunRequest *request) {
  kernel_screen_open_program(state, ui, request);
}

static Stage *stage_of(void *state) {
  KernelScreen *screen = state;
  return screen->options.path ? &screen->bench.stage : NULL;
}

static bool is_kernel(const char *path) {
  return has_ending(path, ".cu") || has_ending(path, ".cuh");
}

static void open_file(void *state, Ui *ui, const char *path) {
  kernel_screen_open_path(state, ui, path);
}

static void open_sample(void *state, Ui *ui, const char *name) {
  kernel_screen_open_sample(state, ui, name);
}

const Screen KERNEL_SCREEN = {.name = "kernel",
                              .title = "Your code",
                              .state_size = sizeof(KernelScreen),
                              .open = open_screen,
                              .close = close_screen,
                              .build = build,
                              .update = update,
                              .stage = stage_of,
                              .wants_file = is_kernel,
                              .open_file = open_file,
                              .open_sample = open_sample,
                              .open_request = open_request,
                              .hide = hide};
