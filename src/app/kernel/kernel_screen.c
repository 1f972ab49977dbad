#include "app/kernel/kernel_screen.h"

#include <limits.h>

#include "app/kernel/samples.h"
#include "app/remembered.h"
#include "app/ui/overlays.h"
#include "base/file.h"
#include "base/platform/filesystem.h"
#include "base/platform/host.h"
#include "base/text.h"
#include "base/utf8.h"

enum { LARGEST_FILE = 1 << 20 };
static const char LAST_PATH_FILE[] = "last-kernel-1.txt";
static const char SOURCE[] = "source";  // The control that a save is blamed on.

typedef struct {
  CheckReport report;  // First, so that RunSet.made is a CheckReport.
  CheckOptions options;
  bool seeks_gpu;
} Checking;

// A run that was stopped before it did anything has nothing to draw, so the last figure stays.
static bool has_figure(const Analysis *analysis, Error *error) {
  for (int i = 0; i < analysis->findings.count && analysis->steps.count <= 1; i++) {
    const Finding *finding = &analysis->findings.items[i];
    if (!(FINDING_TRAITS[finding->kind].effects & FINDING_STOPS_RUN)) continue;
    error_set(error, ERROR_INPUT, "%s%s",
              finding->kind == FINDING_CRASH ? "The kernel crashed. " : "", finding->message);
    error->line = finding->line;
    return false;
  }
  return true;
}

static bool check(Arena *arena, void *data, Progress *progress, RunSet *runs, Error *error) {
  Checking *checking = data;
  Backend backend = checking->options.run.backend;
  // The list of block sizes has one dimension.
  if (runs->request.options.block != checking->options.run.block) checking->options.block_y = 0;
  checking->options.run = runs->request.options;
  checking->options.run.backend = backend;
  if (!check_file(arena, &checking->options, progress, &checking->report, error)) return false;
  runs->analyses[0] = checking->report.analysis;
  if (checking->seeks_gpu) runs->gpu = device_gpu();
  return has_figure(checking->report.analysis, error);
}

// Starting a GPU takes seconds, so a save is checked on the CPU unless the user says otherwise.
static Job *start_check(void *owner, const RunRequest *request) {
  KernelScreen *screen = owner;
  Arena *arena = arena_new();
  CheckOptions options = screen->options;
  options.run.backend =
      screen->backend == BACKEND_AUTO && !screen->wants_gpu ? BACKEND_CPU : screen->backend;
  screen->wants_gpu = false;
  Checking *checking = ARENA_NEW(arena, Checking);
  options_keep(arena, OPTIONS(&options));
  *checking = (Checking){.options = options, .seeks_gpu = screen->backend != BACKEND_CPU};
  return runs_start_with(arena, request, check, checking);
}

// The last step has both the wrong cell and, above it, the first finding.
static void show_outcome(void *owner) {
  KernelScreen *screen = owner;
  Stage *stage = &screen->stage;
  screen->failure.kind = ERROR_NONE;
  playback_jump(&stage->playback, INT_MAX);
  stage->figure.finding = stage->runs->analyses[0]->findings.count > 0;
  stage->finding_frame = stage->playback.frame + 1;
}

const CheckReport *kernel_screen_report(const KernelScreen *screen) {
  return screen->stage.runs ? screen->stage.runs->made : NULL;
}

static bool read_text(Arena *arena, const char *path, const char **text, Error *error) {
  FileContents contents;
  if (!file_read_plain(arena, path, LARGEST_FILE, &contents, error)) return false;
  *text = utf8_repaired(arena, contents.bytes);
  return true;
}

static bool read_file(KernelScreen *screen) {
  arena_free(screen->text_arena);
  screen->text_arena = arena_new();
  screen->options.text = NULL;
  screen->functions = (CheckFunctions){0};
  screen->code_scroll = 0;
  // Its line is not of this text.
  screen->failure.line = 0;
  if (!read_text(screen->text_arena, screen->options.path, &screen->options.text, &screen->failure))
    return false;
  screen->functions = check_functions(screen->text_arena, screen->options.text);
  return true;
}

void kernel_screen_check(KernelScreen *screen, const char *control) {
  if (screen->options.text)
    stage_rerun(&screen->stage, control);
  else
    stage_revert(&screen->stage);
}

void kernel_screen_close_file(KernelScreen *screen) {
  FigureOptions figure = screen->stage.figure;
  stage_destroy(&screen->stage);
  arena_free(screen->arena);
  arena_free(screen->text_arena);
  *screen = (KernelScreen){
      .backend = screen->backend,
      .program = screen->program,
      .path = screen->path,
      .stage = {.figure = figure, .start = start_check, .on_run = show_outcome, .owner = screen}};
}

void kernel_screen_destroy(KernelScreen *screen) {
  kernel_screen_close_file(screen);
  text_edit_destroy(&screen->path);
}

void kernel_screen_offer_last_path(KernelScreen *screen) {
  Arena *arena = arena_new();
  const char *path = remembered_line(arena, LAST_PATH_FILE);
  if (path_kind(path) == PATH_FILE) text_edit_set(&screen->path, path);
  arena_free(arena);
}

void kernel_screen_open(KernelScreen *screen, const CheckOptions *options) {
  Arena *arena = arena_new();
  CheckOptions copy = *options;
  options_keep(arena, OPTIONS(&copy));
  kernel_screen_close_file(screen);
  screen->arena = arena;
  screen->options = copy;
  screen->options.program = screen->program;
  const char *absolute = path_absolute(arena, copy.path);
  if (absolute) remembered_set_line(LAST_PATH_FILE, absolute);
  kernel_screen_offer_last_path(screen);
  file_watch_start(&screen->watch, copy.path);
  stage_show(&screen->stage, &(RunRequest){.options = copy.run}, 0);
  read_file(screen);
  kernel_screen_check(screen, SOURCE);
}

void kernel_screen_open_path(KernelScreen *screen, Ui *ui, const char *path) {
  CheckOptions options = {.path = path};
  const char *text = NULL;
  Error error;
  bool is_sound = !read_text(ui->arena, path, &text, &error) ||
                  samples_read_flags(ui->arena, text, &options, &error);
  kernel_screen_open(screen, &options);
  ui_notify(ui, arena_printf(ui->arena,
                             "Compiling and running the code in %s, now and whenever it is saved.",
                             file_base_name(path)));
  if (!is_sound)
    ui_notify_fault(ui, arena_printf(ui->arena, "In the command at the head of %s: %s",
                                     file_base_name(path), error.message));
}

void kernel_screen_open_sample(KernelScreen *screen, Ui *ui, const char *name) {
  Error error = {0};
  bool was_there;
  const char *path = samples_copy(ui->arena, name, &was_there, &error);
  if (!path) {
    ui_notify_fault(ui, error.message);
    return;
  }
  if (host_is_browser()) {
    ui_notify(ui,
              arena_printf(
                  ui->arena,
                  "Downloaded %s. A browser has no CUDA compiler, so check it in the desktop app.",
                  path));
    return;
  }
  kernel_screen_open_path(screen, ui, path);
  ui_notify(
      ui,
      arena_printf(ui->arena,
                   was_there
                       ? "This is your earlier copy, as you left it: %s. Delete it to start afresh."
                       : "Your copy is %s. Open it in an editor: each save is checked.",
                   path));
}

// A bad entry is explained under its own control; anything else is the file's fault.
static bool is_bad_entry(const Stage *stage) {
  static const char *const OWN[] = {SOURCE, "as", "kernel", "gpu", "all inputs", "drop-barrier"};
  return stage->runs && text_find_name(stage->blamed, OWN, COUNT_OF(OWN)) < 0;
}

void kernel_screen_update(KernelScreen *screen, Ui *ui) {
  Stage *stage = &screen->stage;
  if (!screen->options.path) return;
  if (file_watch_changed(&screen->watch, ui, screen->options.path)) {
    read_file(screen);
    kernel_screen_check(screen, SOURCE);
  }
  stage_update(stage, ui);
  if (stage_has_failed(stage) && !is_bad_entry(stage)) screen->failure = stage->error;
}
