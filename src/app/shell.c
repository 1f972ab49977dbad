// The shell holds the screens and what floats over them. It decides who gets each pass: the
// presentation, or the top bar and the current screen, with any dialog on top.
#include "app/shell.h"

#include <assert.h>

#include "app/dialogs/export_dialog.h"
#include "app/dialogs/help.h"
#include "app/dialogs/open_dialog.h"
#include "app/present.h"
#include "app/top_bar.h"
#include "app/ui/overlays.h"
#include "app/ui/platform/clipboard.h"
#include "app/ui/platform/labels.h"
#include "base/file.h"
#include "base/platform/host.h"
#include "base/text.h"
#include "paint/fonts.h"

struct Shell {
  Arena *arena;
  Ui ui;
  Canvas canvas;
  Backend backend;  // From the command line, for every screen.
  const char *check_program;
  const Theme *first_theme;
  float magnification;  // Of the whole interface, in the last frame.
  int screen;
  void *states[MAX_SCREENS];  // NULL until a screen is first shown.
  Stage *first_stage;         // Until it has shown what the command line asked for.
  bool showing_help, quitting;
  const char *title;
  ExportDialog export;
  OpenDialog open;
  Presentation presentation;
};

static int find_screen(const char *name) {
  for (int i = 0; name && SCREENS[i]; i++)
    if (text_equal(SCREENS[i]->name, name)) return i;
  return 0;
}

static bool show_screen(Shell *shell, int index, const AppStart *start, Error *error) {
  assert(index < MAX_SCREENS);
  const Screen *screen = SCREENS[index], *last = SCREENS[shell->screen];
  if (last != screen && last->hide && shell->states[shell->screen])
    last->hide(shell->states[shell->screen]);
  if (!shell->states[index]) {
    void *state = arena_alloc(shell->arena, screen->state_size);
    if (!screen->open(state, start, error)) {
      screen->close(state);
      return false;
    }
    shell->states[index] = state;
  }
  shell->screen = index;
  return true;
}

void *shell_show_screen(Shell *shell, const char *name) {
  AppStart start = {.runs[0].backend = shell->backend, .check.program = shell->check_program};
  Error error = {0};
  if (show_screen(shell, find_screen(name), &start, &error)) return shell->states[shell->screen];
  ui_notify_fault(&shell->ui, error.message);
  return NULL;
}

// A notice would lie over a dialog's buttons.
static void clear_for_dialog(Shell *shell) {
  shell->ui.notice = (UiNotice){0};
}

static void open_export(Shell *shell, const Subject *subject, bool saving) {
  clear_for_dialog(shell);
  export_dialog_open(&shell->export, subject, saving);
}

static void browse(Shell *shell) {
  clear_for_dialog(shell);
  if (!host_choose_file()) open_dialog_open(&shell->open, &shell->ui);
}

static Stage *current_stage(const Shell *shell) {
  const Screen *screen = SCREENS[shell->screen];
  return screen->stage ? screen->stage(shell->states[shell->screen]) : NULL;
}

static bool current_subject(const Shell *shell, Subject *subject) {
  const Screen *screen = SCREENS[shell->screen];
  if (screen->subject)
    return screen->subject(shell->states[shell->screen], shell->ui.arena, subject);
  const Stage *stage = current_stage(shell);
  return stage && stage_subject(stage, shell->ui.arena, subject);
}

static bool wants_file(int screen, const char *path) {
  return SCREENS[screen]->wants_file && SCREENS[screen]->wants_file(path);
}

// The screen on show has the first claim.
static bool open_file_in_its_screen(Shell *shell, const char *path) {
  for (int i = wants_file(shell->screen, path) ? shell->screen : 0; SCREENS[i]; i++) {
    if (!wants_file(i, path)) continue;
    void *state = shell_show_screen(shell, SCREENS[i]->name);
    if (state) SCREENS[i]->open_file(state, &shell->ui, path);
    return true;
  }
  return false;
}

static void open_file(Shell *shell, const char *path) {
  Ui *ui = &shell->ui;
  Error error;
  if (!file_require_plain(path, &error)) {
    ui_notify_fault(ui, error.message);
    return;
  }
  ui_focus(ui, NULL);
  shell->open.open = false;
  if (open_file_in_its_screen(shell, path)) return;
  if (!current_stage(shell) || SCREENS[shell->screen]->takes_no_numbers)
    shell_show_screen(shell, "explore");
  if (current_stage(shell)) stage_open_file(current_stage(shell), path);
}

// Back to the theme of the command line, where that is the way.
static void switch_theme(Shell *shell) {
  bool dark = !shell->ui.theme->dark;
  shell->ui.theme = shell->first_theme->dark == dark
                        ? shell->first_theme
                        : theme_find(dark ? "dark" : "light", &(Error){0});
}

static void update(Shell *shell) {
  Ui *ui = &shell->ui;
  if (ui->input.kind == INPUT_DROP_FILE) open_file(shell, ui->input.text);
  const Screen *screen = SCREENS[shell->screen];
  if (screen->update) screen->update(ui, shell->states[shell->screen], shell->presentation.active);
  if (current_stage(shell)) stage_update(current_stage(shell), ui);
}

static Badge current_badge(const Shell *shell) {
  const Screen *screen = SCREENS[shell->screen];
  const Stage *stage = current_stage(shell);
  if (stage && stage->runs)
    return badge_of_trace(shell->ui.arena, stage->runs->analyses[0]->trace, stage->runs->gpu);
  return screen->badge ? screen->badge(shell->states[shell->screen], shell->ui.arena) : (Badge){0};
}

static void read_keeping_keys(Shell *shell, const Subject *subject) {
  static const Action SAVE = {"Save the run", "Ctrl+S", "Window"};
  static const Action COPY = {"Copy the command for this view", "Ctrl+Shift+C", "Window"};
  Ui *ui = &shell->ui;
  const Stage *stage = current_stage(shell);
  if (!subject || !stage || !stage->runs) return;
  if (ui_action(ui, &SAVE)) open_export(shell, subject, true);
  if (stage->start || !stage_has_command(stage) || !ui_action(ui, &COPY)) return;
  clipboard_set(stage_command(stage, ui->arena));
  ui_notify(ui, "Copied the command that opens the window on this.");
}

static void grant(Shell *shell, ScreenWishes wishes) {
  if (wishes.browse) browse(shell);
  if (wishes.export.name) open_export(shell, &wishes.export, false);
  for (int i = 0; wishes.sample && SCREENS[i]; i++) {
    void *state = SCREENS[i]->open_sample ? shell_show_screen(shell, SCREENS[i]->name) : NULL;
    if (state) SCREENS[i]->open_sample(state, &shell->ui, wishes.sample);
  }
  void *state = wishes.screen ? shell_show_screen(shell, wishes.screen) : NULL;
  if (state && wishes.item && SCREENS[shell->screen]->open_item)
    SCREENS[shell->screen]->open_item(state, &shell->ui, wishes.item);
  if (state && wishes.request)
    SCREENS[shell->screen]->open_request(state, &shell->ui, wishes.request);
}

static void build_page(Shell *shell, const Subject *subject) {
  Ui *ui = &shell->ui;
  Rect area = ui->bounds;
  TopBar bar = {shell->screen, current_badge(shell), subject != NULL};
  TopBarWishes wishes = top_bar_build(ui, layout_top(&area, TOP_BAR_HEIGHT), &bar);
  read_keeping_keys(shell, subject);
  grant(shell, SCREENS[shell->screen]->build(ui, shell->states[shell->screen], area));
  if (wishes.screen != bar.screen) shell_show_screen(shell, SCREENS[wishes.screen]->name);
  if (wishes.theme) switch_theme(shell);
  if (wishes.open) browse(shell);
  if (wishes.help) shell->showing_help = true;
  if (wishes.present && subject)
    present_begin(&shell->presentation, ui, current_stage(shell), subject->frame);
  if (wishes.export && subject) open_export(shell, subject, false);
}

static void build_presentation(Shell *shell, const Subject *subject) {
  Ui *ui = &shell->ui;
  const Screen *screen = SCREENS[shell->screen];
  Rect area = ui->bounds;
  if (screen->present_over) screen->present_over(ui, shell->states[shell->screen], &area);
  present_build(&shell->presentation, ui, area, current_stage(shell), subject);
  if (ui_action(ui, &SWITCH_THEME)) switch_theme(shell);
  if (ui_action(ui, &SHOW_HELP)) shell->showing_help = true;
}

static void build(void *context) {
  static const Action QUIT = {"Quit", "Ctrl+Q", "Window"};
  Shell *shell = context;
  Ui *ui = &shell->ui;
  bool exporting = shell->export.open, helping = shell->showing_help, opening = shell->open.open;
  bool blank = shell->presentation.active && shell->presentation.blank;
  ui->inert = exporting || helping || opening || blank;
  if (shell->presentation.active) present_dismiss_notice(ui);
  if (!exporting) update(shell);
  ui->inert = exporting || helping || opening;
  Subject subject;
  bool has_subject = current_subject(shell, &subject);
  shell->title = has_subject ? arena_printf(ui->arena, "%s · upsweep", subject.name) : "upsweep";

  if (shell->presentation.active)
    build_presentation(shell, has_subject ? &subject : NULL);
  else
    build_page(shell, has_subject ? &subject : NULL);
  ui->inert = false;
  if (ui_action(ui, &QUIT)) shell->quitting = true;
  if (helping) shell->showing_help = help_build(ui) && !ui_action(ui, &SHOW_HELP);
  if (exporting) export_dialog_build(&shell->export, ui);
  const char *chosen = shell->open.open ? open_dialog_build(&shell->open, ui) : NULL;
  if (chosen) open_file(shell, chosen);
  const char *missing = fonts_missing_notice(ui->arena);
  if (missing) ui_notify(ui, arena_printf(ui->arena, "%s.", text_capitalized(ui->arena, missing)));
  if (!blank) ui_show_notice(ui);
}

Shell *shell_new(const AppStart *start, Error *error) {
  if (!labels_open(error)) return NULL;
  Arena *arena = arena_new();
  Shell *shell = ARENA_NEW(arena, Shell);
  *shell = (Shell){.arena = arena,
                   .backend = start->runs[0].backend,
                   .check_program = start->check.program,
                   .magnification = 1,
                   .title = "upsweep"};
  Ui *ui = &shell->ui;
  ui_init(ui);
  ui->bounds = (Rect){0, 0, WINDOW_MIN_WIDTH, WINDOW_MIN_HEIGHT};
  ui->theme = shell->first_theme =
      theme_load(arena, start->window.theme ? start->window.theme : "light", error);
  if (!ui->theme ||
      !show_screen(shell,
                   find_screen(start->saved_run && !start->screen ? "explore" : start->screen),
                   start, error)) {
    shell_free(shell);
    return NULL;
  }
  export_form_prefer_theme(&shell->export.form, ui->theme->name);
  if (start->run_count || start->saved_run) shell->first_stage = current_stage(shell);
  if (shell->first_stage) stage_update(shell->first_stage, ui);
  if (start->window.present) present_begin(&shell->presentation, ui, NULL, start->window.step);
  return shell;
}

void shell_free(Shell *shell) {
  if (!shell) return;
  job_stop_all();
  export_dialog_destroy(&shell->export);
  open_dialog_destroy(&shell->open);
  present_destroy(&shell->presentation);
  for (int i = 0; SCREENS[i]; i++)
    if (shell->states[i]) SCREENS[i]->close(shell->states[i]);
  canvas_destroy(&shell->canvas);
  ui_destroy(&shell->ui);
  labels_close();
  arena_free(shell->arena);
}

void shell_input(Shell *shell, const Input *input, double now) {
  if (input->kind == INPUT_NONE) return;
  // From here on, a failed run may be the user's own doing.
  if (input->kind != INPUT_MOVE && input->kind != INPUT_LEAVE) shell->first_stage = NULL;
  shell->ui.now = now;
  Input scaled = *input;
  scaled.at = (Point){input->at.x / shell->magnification, input->at.y / shell->magnification};
  ui_dispatch(&shell->ui, &scaled, build, shell);
}

double shell_paint(Shell *shell, WindowSize size, double now) {
  Ui *ui = &shell->ui;
  // In a hall, controls and notices are as large as they can be.
  float largest =
      fminf((float)size.width / WINDOW_MIN_WIDTH, (float)size.height / WINDOW_MIN_HEIGHT);
  shell->magnification = shell->presentation.active ? fmaxf(1, largest / size.scale) : 1;
  size.scale *= shell->magnification;
  canvas_resize(&shell->canvas, size.width, size.height, size.scale);
  // A window manager can force any size, and no screen has a layout for less than the least.
  ui->bounds = (Rect){0, 0, fmaxf(WINDOW_MIN_WIDTH, (float)size.width / size.scale),
                      fmaxf(WINDOW_MIN_HEIGHT, (float)size.height / size.scale)};
  ui->now = now;
  ui_paint(ui, build, shell);
  canvas_paint(&shell->canvas, &ui->pass.layers, ui->theme->background);
  return ui->wake_at;
}

const Screen *shell_screen(const Shell *shell, void **state) {
  *state = shell->states[shell->screen];
  return SCREENS[shell->screen];
}

const Canvas *shell_canvas(const Shell *shell) {
  return &shell->canvas;
}

const Ui *shell_ui(const Shell *shell) {
  return &shell->ui;
}

WindowWishes shell_wishes(const Shell *shell) {
  return (WindowWishes){shell->title, shell->ui.pointer, shell->presentation.active};
}

bool shell_quitting(const Shell *shell) {
  return shell->quitting;
}

bool shell_check_start(Shell *shell, double seconds, Error *error) {
  Stage *stage = shell->first_stage;
  if (!stage || stage->runs) return true;
  const Error *failure = stage->error.kind ? &stage->error : NULL;
  if (stage->running &&
      (seconds > 0 ? job_wait(stage->running, seconds) : job_done(stage->running)))
    failure = job_error(stage->running);
  if (failure) *error = *failure;
  return !failure;
}
