#include "app/dialogs/export_dialog.h"

#include <string.h>

#include "app/paths.h"
#include "app/ui/buttons.h"
#include "app/ui/dialog.h"
#include "app/ui/overlays.h"
#include "app/ui/platform/clipboard.h"
#include "app/ui/text_field.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/integers.h"
#include "base/platform/filesystem.h"
#include "base/platform/host.h"
#include "base/shell.h"
#include "base/text.h"
#include "export/export.h"
#include "figure/paragraph.h"
#include "trace/saved_run.h"

enum {
  FORM_WIDTH = 408,
  LABEL_WIDTH = 72,
  COMMAND_HEIGHT = 46,
  COPY_WIDTH = 76,
  LONGEST_COMMAND_SHOWN = 400
};

typedef struct {
  Subject subject;
  ExportOptions options;
  bool saves_run;
  ExportResult result;
} ExportWork;

void export_dialog_open(ExportDialog *dialog, const Subject *subject, bool saving) {
  arena_free(dialog->arena);
  dialog->arena = arena_new();
  dialog->subject = *subject;
  dialog->subject.name = arena_strdup(dialog->arena, subject->name);
  if (subject->arguments)
    dialog->subject.arguments = arena_strdup(dialog->arena, subject->arguments);
  export_form_start(&dialog->form, subject, saving);
  dialog->frame = subject->frame;
  dialog->open = true;
  dialog->closing = false;
  dialog->deck_key = dialog->failed_key = dialog->copied_key = 0;
}

void export_dialog_destroy(ExportDialog *dialog) {
  job_free(dialog->job);
  export_form_destroy(&dialog->form);
  arena_free(dialog->arena);
  arena_free(dialog->deck_arena);
}

static bool save_run(Arena *arena, ExportWork *work, Error *error) {
  work->result.summary = work->options.path;
  ARRAY_PUSH(arena, work->result.files, work->options.path);
  return saved_runs_write(&work->subject.saved, work->options.path, error);
}

static bool write_deck(Arena *arena, ExportWork *work, Progress *progress, Error *error) {
  Deck deck;
  return work->subject.make_deck(arena, work->subject.data, &work->options, &deck, error) &&
         export_deck(arena, &deck, &work->options, progress, &work->result, error);
}

static bool write_files(Arena *arena, void *data, Progress *progress, Error *error) {
  ExportWork *work = data;
  bool written =
      work->saves_run ? save_run(arena, work, error) : write_deck(arena, work, progress, error);
  if (written && work->result.files.count) paths_remember_folder(work->result.files.items[0]);
  return written;
}

static bool is_saving(const ExportDialog *dialog) {
  return dialog->form.format == FORMAT_SAVED_RUN;
}

static void start_job(ExportDialog *dialog, const ExportOptions *options) {
  Arena *arena = arena_new();
  ExportWork *work = ARENA_NEW(arena, ExportWork);
  *work =
      (ExportWork){.subject = dialog->subject, .options = *options, .saves_run = is_saving(dialog)};
  options_keep(arena, OPTIONS(&work->options));
  dialog->job = job_start(arena, write_files, work);
  dialog->failed_key = 0;
}

static uint64_t key_of(Arena *arena, const ExportOptions *options) {
  return hash_text(HASH_START, export_command_line(arena, "", options));
}

static void collect_job(ExportDialog *dialog, Ui *ui) {
  const ExportWork *work = job_data(dialog->job);
  const Error *error = job_error(dialog->job);
  if (!error) {
    const char *notice = work->result.notice;
    ui_notify(ui, arena_printf(ui->arena, "%s %s%s%s", host_is_browser() ? "Downloaded" : "Wrote",
                               work->result.summary, notice ? "\n" : "", notice ? notice : ""));
    dialog->closing = true;
  } else if (error->kind != ERROR_CANCELLED) {
    dialog->failure = *error;
    ui_field_resume(ui, "path", &dialog->form.path);
    dialog->failed_key = key_of(ui->arena, &work->options);
  }
  job_free(dialog->job);
  dialog->job = NULL;
}

static void refresh_deck(ExportDialog *dialog, Ui *ui, ExportOptions options) {
  options.path = NULL;
  uint64_t key = key_of(ui->arena, &options);
  if (key == dialog->deck_key) return;
  arena_free(dialog->deck_arena);
  Arena *arena = dialog->deck_arena = arena_new();
  dialog->deck_key = key;
  ExportOptions *kept = ARENA_NEW(arena, ExportOptions);
  *kept = options;
  options_keep(arena, OPTIONS(kept));
  dialog->deck_error.kind = ERROR_NONE;
  const Subject *subject = &dialog->subject;
  if (!subject->make_deck(arena, subject->data, kept, &dialog->deck, &dialog->deck_error))
    dialog->deck = (Deck){0};
  else
    dialog->form.has_steps = dialog->deck.count > 1;
  dialog->form.has_folds = false;
  for (int i = 0; dialog->deck.passing && i < dialog->deck.count; i++)
    dialog->form.has_folds |= dialog->deck.passing[i];
  if (dialog->deck.task) dialog->form.has_worksheet = true;
}

static void build_stepper(ExportDialog *dialog, Ui *ui, Rect row) {
  static const Action BACK = {"Preview the step before", "Left PageUp", NULL};
  static const Action FORWARD = {"Preview the next step", "Right PageDown", NULL};
  const Deck *deck = &dialog->deck;
  row = layout_center(row, 200, CONTROL_HEIGHT);
  Button back = {.icon = ICON_BACK, .action = &BACK, .look = LOOK_QUIET};
  Button forward = {.icon = ICON_FORWARD, .action = &FORWARD, .look = LOOK_QUIET};
  dialog->frame -= ui_button_left(ui, &row, back);
  dialog->frame += ui_button_right(ui, &row, forward);
  dialog->frame = int_clamp(dialog->frame, 0, deck->count - 1);
  ui_text(ui, row,
          arena_printf(ui->arena, "preview %d of %d", deck->first_step + dialog->frame,
                       deck->first_step + deck->count - 1),
          ui_aligned(ui_muted(ui), ALIGN_CENTER));
}

static void build_preview(ExportDialog *dialog, Ui *ui, Rect area) {
  const Deck *deck = &dialog->deck;
  if (dialog->form.has_figure && !is_saving(dialog) && deck->takes_captions) {
    export_form_build_caption(&dialog->form, ui, layout_bottom(&area, CONTROL_HEIGHT),
                              int_clamp(dialog->frame, 0, deck->count - 1));
    layout_bottom(&area, CONTROL_GAP);
  }
  ui_box(ui, area, ui->theme->panel, ui->theme->border);
  area = rect_inset(area, 12, 6);
  bool is_one_sheet =
      deck->blank_frame && dialog->form.has_figure && dialog->form.figure.view != VIEW_STEP;
  if (deck->count > 1 && !is_one_sheet)
    build_stepper(dialog, ui, layout_bottom(&area, CONTROL_HEIGHT));
  if (!ui->painting || deck->count == 0) return;
  int index = int_clamp(dialog->frame, 0, deck->count - 1);
  Frame frame = {0};
  // Not every step has a page in a worksheet: the preview has the first that does from here on.
  for (int i = 0; deck->blank_frame && !frame.scene && i < deck->count; i++)
    frame = deck->blank_frame(deck, ui->arena, (index + i) % deck->count);
  if (!frame.scene) frame = deck->frame(deck, ui->arena, index, 1);
  Rect page = ui_show_scene(ui, frame.scene, rect_inset(area, 0, 6));
  scene_rect(ui->scene, rect_inset(page, -0.5F, -0.5F), 0, NO_COLOR,
             stroke_solid(ui->theme->border_strong, 1));
}

// NULL if no command does the same.
static const char *command_of(Arena *arena, const ExportDialog *dialog,
                              const ExportOptions *options) {
  const Subject *subject = &dialog->subject;
  if (!subject->arguments) return NULL;
  if (!is_saving(dialog)) return export_command_line(arena, subject->arguments, options);
  if (subject->saved.traces[0]->recorded) return NULL;
  return arena_printf(arena, "upsweep %s %s --save %s",
                      subject->saved.count > 1 ? "compare" : "run", subject->arguments,
                      shell_quote(arena, options->path));
}

static void build_command(ExportDialog *dialog, Ui *ui, Rect row, const ExportOptions *options) {
  static const Action COPY = {"Copy the command", "Ctrl+C", NULL};
  const char *command = command_of(ui->arena, dialog, options);
  if (!command) return;
  ui_text(ui, layout_left(&row, LABEL_WIDTH), "command", ui_muted(ui));
  uint64_t key = hash_text(HASH_START, command);
  Button copy = {
      .name = "Copy", .label = key == dialog->copied_key ? "Copied" : "Copy", .action = &COPY};
  Rect button = layout_center(layout_right(&row, COPY_WIDTH), COPY_WIDTH, CONTROL_HEIGHT);
  layout_right(&row, CONTROL_GAP);
  if (ui_button(ui, button, copy)) {
    clipboard_set(command);
    dialog->copied_key = key;
  }
  ui_box(ui, row, ui->theme->panel, ui->theme->border);
  paragraph_draw_fitted(ui->scene, rect_inset(row, 10, 4),
                        arena_strndup(ui->arena, command, strnlen(command, LONGEST_COMMAND_SHOWN)),
                        text_style(FONT_MONO, TEXT_SMALL, ui->theme->text, ALIGN_LEFT));
}

static void build_progress(ExportDialog *dialog, Ui *ui, Rect row) {
  if (ui_button_right(ui, &row, (Button){.label = "Stop", .tip = "Stop, and leave no files"}))
    job_cancel(dialog->job);
  ui_text(ui, layout_left(&row, LABEL_WIDTH), "Writing…", ui_body(ui));
  ui_progress_bar(ui, layout_center(row, row.width, 6), job_fraction(dialog->job));
}

// One of those that would be written over, or NULL.
static const char *replaced_file(const ExportDialog *dialog, Ui *ui, const ExportOptions *options) {
  if (!is_saving(dialog)) return export_existing_file(ui->arena, &dialog->deck, options);
  return path_kind(options->path) == PATH_ABSENT ? NULL : options->path;
}

// Returns whether the user asked to export.
static bool build_buttons(ExportDialog *dialog, Ui *ui, Rect row, const ExportOptions *options,
                          const Error *fault) {
  static const Action EXPORT = {"Write the files", "Return", NULL};
  bool failed = dialog->failed_key == key_of(ui->arena, options);
  const char *replaces = fault ? NULL : replaced_file(dialog, ui, options);
  Button cancel = {.label = "Cancel"};
  Button export = {.name = "write",
                   .label = replaces            ? "Replace"
                            : is_saving(dialog) ? "Save"
                                                : "Export",
                   .action = &EXPORT,
                   .look = LOOK_PRIMARY,
                   .disabled = fault};
  Rect buttons =
      layout_right(&row, ui_button_width(cancel) + CONTROL_GAP + ui_button_width(export));
  dialog->closing |= ui_button_left(ui, &buttons, cancel);
  TextStyle style = ui_muted(ui);
  if (fault || failed) style.color = ui_role(ui, COLOR_FAULT)->text;
  const char *status =
      fault      ? fault->message
      : failed   ? dialog->failure.message
      : replaces ? arena_printf(ui->arena, "%s is already there.", file_base_name(replaces))
      : dialog->deck.notice && !is_saving(dialog)
          ? text_capitalized(ui->arena, arena_printf(ui->arena, "%s.", dialog->deck.notice))
          : "";
  layout_left(&row, LABEL_WIDTH);
  layout_right(&row, 16);
  paragraph_draw_fitted(ui->scene, rect_inset(row, 0, -4), status, style);
  return ui_button_left(ui, &buttons, export);
}

void export_dialog_build(ExportDialog *dialog, Ui *ui) {
  if (dialog->job && job_done(dialog->job)) collect_job(dialog, ui);
  Rect area;
  float width = fmaxf(1000, fminf(ui->bounds.width * 0.8F, 1400));
  dialog->closing |= ui_dialog(ui, "Export", width, fmaxf(620, width * 0.54F), &area);
  Rect foot = layout_bottom(&area, CONTROL_HEIGHT);
  layout_bottom(&area, CONTROL_GAP);
  Rect command = layout_bottom(&area, COMMAND_HEIGHT);
  layout_bottom(&area, CONTROL_GAP);
  Rect path = layout_bottom(&area, CONTROL_HEIGHT);
  layout_bottom(&area, 12);

  ui->inert = dialog->job;
  export_form_build_choices(&dialog->form, ui, layout_right(&area, FORM_WIDTH),
                            dialog->deck.first_step, dialog->deck.first_step + dialog->frame);
  layout_right(&area, PAGE_MARGIN);
  ui_text(ui, layout_left(&path, LABEL_WIDTH), "file", ui_muted(ui));
  bool asked = export_form_build_path(&dialog->form, ui, path);
  ExportOptions options;
  Error error;
  const Error *fault =
      export_form_options(&dialog->form, ui->arena, &options, &error) ? NULL : &error;
  refresh_deck(dialog, ui, options);
  if (!fault && dialog->deck_error.kind) fault = &dialog->deck_error;
  build_preview(dialog, ui, area);
  build_command(dialog, ui, command, &options);
  ui->inert = false;

  if (dialog->job)
    build_progress(dialog, ui, foot);
  else if ((build_buttons(dialog, ui, foot, &options, fault) || asked) && !fault)
    start_job(dialog, &options);
  if (dialog->closing && dialog->job) job_cancel(dialog->job);
  if (!dialog->closing || dialog->job) return;
  dialog->open = false;
  ui_wake_in(ui, 0);
}
