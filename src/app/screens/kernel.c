// Your kernel: a user's .cu file, checked and drawn at each save. The parts are in app/kernel.
#include "app/screen.h"

#include "app/kernel/kernel_screen.h"
#include "app/screens/stage_screen.h"
#include "app/stage/layouts.h"
#include "app/stage/side_panel.h"
#include "app/ui/draw.h"
#include "base/text.h"

enum { STALE_HEIGHT = 28 };

static bool open_screen(void *state, const AppStart *start, Error *error) {
  KernelScreen *screen = state;
  screen->backend = start->runs[0].backend;
  screen->program = start->check.program;
  (void)error;
  screen->stage.figure = start->window.figure;
  kernel_screen_offer_last_path(screen);
  if (start->check.path) kernel_screen_open(screen, &start->check);
  return true;
}

static void close_screen(void *state) {
  kernel_screen_destroy(state);
}

static void update(Ui *ui, void *state, bool presenting) {
  (void)presenting;
  kernel_screen_update(state, ui);
}

static void build_figure(Ui *ui, Rect area, KernelScreen *screen) {
  Stage *stage = &screen->stage;
  if (!stage->runs) {
    ui_text(ui, area,
            screen->failure.kind ? "The figure appears here once the file can be checked." : "",
            ui_aligned(ui_muted(ui), ALIGN_CENTER));
    stage_build_progress(ui, area, stage);
    return;
  }
  if (screen->failure.kind) {
    layout_top(&area, 6);
    Rect strip = rect_inset(layout_top(&area, STALE_HEIGHT), PAGE_MARGIN, 0);
    ui_box(ui, strip, ui_role(ui, COLOR_HIGHLIGHT)->tint, NO_COLOR);
    ui_text(ui, strip, "This figure is of the last version that could be checked.",
            text_style(FONT_MEDIUM, TEXT_SMALL, ui->theme->text, ALIGN_CENTER));
  }
  stage_build(ui, area, stage, 0);
}

static ScreenWishes build(Ui *ui, void *state, Rect area) {
  KernelScreen *screen = state;
  if (!screen->options.path) {
    welcome_build(ui, area, screen);
    return (ScreenWishes){.browse = screen->wants_to_browse};
  }
  settings_build_options(ui, &area, screen);
  Rect panel = layout_right(&area, side_panel_width(area.width) + 20);
  settings_build_heading(ui, &area, screen);
  if (!screen->options.path) return (ScreenWishes){0};
  build_figure(ui, area, screen);
  verdict_build(ui, panel, screen);
  return (ScreenWishes){0};
}

static Stage *stage_of(void *state) {
  KernelScreen *screen = state;
  return screen->options.path ? &screen->stage : NULL;
}

static bool is_kernel(const char *path) {
  return text_ends_with(path, ".cu") || text_ends_with(path, ".cuh");
}

static void open_file(void *state, Ui *ui, const char *path) {
  kernel_screen_open_path(state, ui, path);
}

static void open_sample(void *state, Ui *ui, const char *name) {
  kernel_screen_open_sample(state, ui, name);
}

const Screen KERNEL_SCREEN = {.name = "kernel",
                              .title = "Your kernel",
                              .state_size = sizeof(KernelScreen),
                              .open = open_screen,
                              .close = close_screen,
                              .build = build,
                              .update = update,
                              .stage = stage_of,
                              .wants_file = is_kernel,
                              .open_file = open_file,
                              .open_sample = open_sample};
