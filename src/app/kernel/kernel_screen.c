#include "app/kernel/kernel_screen.h"

#include <string.h>

#include "app/kernel/samples.h"
#include "app/paths.h"
#include "app/remembered.h"
#include "app/stage/program_panel.h"
#include "app/stage/wording.h"
#include "app/ui/overlays.h"
#include "base/file.h"
#include "base/platform/filesystem.h"
#include "base/platform/host.h"
#include "base/text.h"
#include "trace/source.h"

static const char LAST_PATH_FILE[] = "last-kernel-1.txt";
static const char SOURCE[] = "source";  // The control that an edit is blamed on.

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
  runs->smaller = checking->report.smaller;
  if (checking->seeks_gpu) runs->gpu = device_gpu();
  return has_figure(checking->report.analysis, error);
}

// Starting a GPU takes seconds, so an edit is run on the CPU unless the user says otherwise.
static Job *start_run(void *owner, const RunRequest *request) {
  KernelScreen *screen = owner;
  Arena *arena = arena_new();
  const char *text = arena_strdup(arena, screen->bench.text);
  Backend backend =
      screen->backend == BACKEND_AUTO && !screen->wants_gpu ? BACKEND_CPU : screen->backend;
  screen->wants_gpu = false;
  if (screen->runs_main) {
    RunRequest typed = *request;
    typed.programs[0].text = text;
    typed.options.backend = backend;
    return runs_start_with(arena, &typed, NULL, NULL);
  }
  Checking *checking = ARENA_NEW(arena, Checking);
  *checking = (Checking){.options = screen->options, .seeks_gpu = screen->backend != BACKEND_CPU};
  options_keep(arena, OPTIONS(&checking->options));
  checking->options.run.backend = backend;
  checking->options.text = text;
  return runs_start_with(arena, request, check, checking);
}

const CheckReport *kernel_screen_report(const KernelScreen *screen) {
  return screen->bench.stage.runs ? screen->bench.stage.runs->made : NULL;
}

static VerdictCard verdict_of_check(Arena *arena, const CheckReport *report) {
  bool has_faults = report->analysis->findings.count > 0;
  VerdictCard verdict = {has_faults ? COLOR_FAULT : COLOR_RIGHT, check_verdict(arena, report), ""};
  if (report->lacks_kind && !has_faults)
    verdict = (VerdictCard){
        COLOR_HIGHLIGHT, "The answer was not checked.",
        report->has_no_reference
            ? "It is no reduction or scan. No races or other faults were found. "
            : "Say what the kernel computes in the list “as”, above. No races or other faults "
              "were found. "};
  else if (report->is_program && !has_faults)
    verdict = (VerdictCard){COLOR_HIGHLIGHT, "No faults in the program as it is written.",
                            "Its answer was not checked. "};
  for (int i = 0; i < report->notes.count; i++)
    verdict.detail = arena_printf(arena, "%s%s ", verdict.detail,
                                  wording_without_flags(arena, report->notes.items[i]));
  return verdict;
}

static void show_outcome(void *owner) {
  KernelScreen *screen = owner;
  const Analysis *analysis = screen->bench.stage.runs->analyses[0];
  const CheckReport *report = kernel_screen_report(screen);
  Arena *arena = arena_new();
  workbench_set_drawn(
      &screen->bench,
      report ? verdict_of_check(arena, report) : program_panel_verdict(arena, analysis),
      analysis->findings);
  arena_free(arena);
}

// A bad entry is explained under its own control; anything else is the file's fault.
static bool is_bad_entry(const Stage *stage) {
  static const char *const OWN[] = {SOURCE, STAGE_PROGRAM, "as",          "kernel",
                                    "gpu",  "all inputs",  "drop-barrier"};
  return stage->runs && text_find_name(stage->blamed, OWN, COUNT_OF(OWN)) < 0;
}

void kernel_screen_take_failure(KernelScreen *screen) {
  const Stage *stage = &screen->bench.stage;
  if (!workbench_take_failure(&screen->bench) || is_bad_entry(stage)) return;
  Arena *arena = arena_new();
  const Analysis *refused = program_panel_refused(arena, stage);
  Finding finding = {.line = stage->error.line, .message = error_cause(job_error(stage->failed))};
  VerdictCard verdict = {
      COLOR_FAULT, finding.line ? arena_printf(arena, "Error on line %d", finding.line) : "Not run",
      wording_without_flags(arena, finding.message)};
  if (refused)
    workbench_set_undrawn(&screen->bench, program_panel_refusal(arena, stage), refused->findings);
  else
    workbench_set_undrawn(&screen->bench, verdict, (FindingArray){&finding, 1, 1});
  arena_free(arena);
}

static void read_outline(KernelScreen *screen) {
  arena_free(screen->outline_arena);
  screen->outline_arena = arena_new();
  screen->functions = check_functions(screen->outline_arena, screen->bench.text);
  screen->has_main = source_has_main(screen->bench.text);
}

void kernel_screen_close_file(KernelScreen *screen) {
  workbench_close(&screen->bench);
  arena_free(screen->arena);
  arena_free(screen->outline_arena);
  *screen = (KernelScreen){.backend = screen->backend,
                           .program = screen->program,
                           .path = screen->path,
                           .bench = screen->bench};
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

// With nothing of the other way's runs.
static void start_stage(KernelScreen *screen, const RunRequest *request) {
  Stage *stage = &screen->bench.stage;
  FigureOptions figure = stage->figure;
  stage_destroy(stage);
  screen->bench.outcome.is_drawn = false;
  screen->bench.outcome.text = NULL;
  screen->bench.outcome.marks.count = 0;
  screen->runs_main = request_program_count(request);
  *stage = (Stage){.figure = figure, .start = start_run, .on_run = show_outcome, .owner = screen};
  stage_show(stage, request, 0);
  stage_rerun(stage, screen->runs_main ? STAGE_PROGRAM : SOURCE);
}

void kernel_screen_set_runs_main(KernelScreen *screen, bool runs_main) {
  RunRequest request = {.options = screen->options.run, .upsweep = screen->program};
  if (runs_main) {
    request = (RunRequest){.side_count = 1, .upsweep = screen->program};
    request_set_program(screen->arena, &request, 0, screen->options.path);
  }
  start_stage(screen, &request);
}

static bool open_file(KernelScreen *screen, const char *path, Error *error) {
  if (!workbench_open(&screen->bench, path, error)) return false;
  Arena *arena = arena_new();
  screen->options = (CheckOptions){.path = arena_strdup(arena, path), .program = screen->program};
  arena_free(screen->arena);
  screen->arena = arena;
  remembered_set_line(LAST_PATH_FILE, screen->bench.editor.document.path);
  kernel_screen_offer_last_path(screen);
  read_outline(screen);
  return true;
}

bool kernel_screen_open(KernelScreen *screen, const CheckOptions *options, Error *error) {
  if (!open_file(screen, options->path, error)) return false;
  screen->options = *options;
  options_keep(screen->arena, OPTIONS(&screen->options));
  screen->options.program = screen->program;
  kernel_screen_set_runs_main(screen, false);
  return true;
}

void kernel_screen_open_program(KernelScreen *screen, Ui *ui, const RunRequest *request) {
  Error error;
  if (!open_file(screen, request->programs[0].paths.items[0], &error)) {
    ui_notify_fault(ui, error.message);
    return;
  }
  start_stage(screen, request);
  screen->bench.editor.view.wants_focus = true;
}

bool kernel_screen_open_path(KernelScreen *screen, Ui *ui, const char *path) {
  Error error;
  path = arena_strdup(ui->arena, path);
  if (!open_file(screen, path, &error)) {
    ui_notify_fault(ui, error.message);
    return false;
  }
  const char *text = screen->bench.text, *name = file_base_name(path);
  ui_notify(
      ui, arena_printf(ui->arena,
                       "Compiling and running the code in %s, now and whenever it changes.", name));
  if (!samples_read_flags(screen->arena, text, &screen->options, &error))
    ui_notify_fault(
        ui, arena_printf(ui->arena, "In the command at the head of %s: %s", name, error.message));
  kernel_screen_set_runs_main(screen, screen->has_main && !samples_has_flags(text));
  return true;
}

// Returns whether that is all that the host can do with it.
static bool download(Ui *ui, SampleArray samples, const char *name) {
  for (int i = 0; host_is_browser() && i < samples.count; i++)
    if (text_equal(samples.items[i].name, name))
      editor_pane_download(ui, arena_printf(ui->arena, "%s.cu", name), samples.items[i].text);
  return host_is_browser();
}

void kernel_screen_open_sample(KernelScreen *screen, Ui *ui, const char *name) {
  if (download(ui, samples_list(ui->arena), name)) return;
  Error error = {0};
  bool was_there;
  const char *path = samples_copy(ui->arena, name, &was_there, &error);
  if (!path) ui_notify_fault(ui, error.message);
  if (!path || !kernel_screen_open_path(screen, ui, path)) return;
  ui_notify(ui, arena_printf(ui->arena,
                             was_there ? "This is your earlier copy, as you left it: %s"
                                       : "Your copy is %s. It is checked as you edit it.",
                             paths_abbreviate(ui->arena, path)));
}

void kernel_screen_open_template(KernelScreen *screen, Ui *ui, const char *name) {
  if (download(ui, samples_list_templates(ui->arena), name)) return;
  Error error = {0};
  const char *path = samples_start_from_template(ui->arena, name, &error);
  if (!path) ui_notify_fault(ui, error.message);
  if (!path || !kernel_screen_open_path(screen, ui, path)) return;
  ui->notice = (UiNotice){0};
  screen->bench.editor.view.wants_focus = true;
}

void kernel_screen_update(KernelScreen *screen, Ui *ui) {
  if (!screen->options.path) return;
  kernel_screen_take_failure(screen);
  if (!workbench_update(&screen->bench, ui)) return;
  read_outline(screen);
  stage_rerun(&screen->bench.stage, screen->runs_main ? STAGE_PROGRAM : SOURCE);
}
