#include "app/dialogs/export_form.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "app/paths.h"
#include "app/stage/view_controls.h"
#include "app/ui/buttons.h"
#include "app/ui/dropdown.h"
#include "app/ui/text_field.h"
#include "base/file.h"
#include "base/platform/host.h"
#include "base/text.h"
#include "figure/paragraph.h"
#include "figure/threads/thread_slide.h"
#include "options/steps.h"
#include "trace/saved_run.h"

enum { LABEL_WIDTH = 56, LIST_WIDTH = 136, WORKSHEET_WIDTH = 104, CHECK_HEIGHT = 26, ROW_GAP = 6 };
static const char USUAL_SIZE[] = "1920x1080", EVERY_STEP[] = "all", USUAL_SPEED[] = "1";

static const ExportFormat *format_at(int index) {
  static const ExportFormat SAVED_RUN = {&SAVED_RUN_ENDING[1], "Run",
                                         .summary = "The run itself, to open again in upsweep"};
  return index == FORMAT_SAVED_RUN ? &SAVED_RUN : export_format_at(index);
}

// The table of threads has parts, but only one look.
static bool has_views(const ExportForm *form) {
  return form->has_figure && !thread_slide_is_wanted(&form->figure);
}

static bool can(const ExportForm *form, FormatAbilities ability) {
  return format_at(form->format)->abilities & ability;
}

static int format_count(const ExportForm *form) {
  return export_format_count() + form->has_run;
}

void export_form_start(ExportForm *form, const Subject *subject, bool saving) {
  if (!*form->size) {
    form->format = export_format_of(".pdf");
    snprintf(form->size, sizeof form->size, "%s", USUAL_SIZE);
    snprintf(form->speed, sizeof form->speed, "%s", USUAL_SPEED);
  }
  snprintf(form->steps, sizeof form->steps, "%s", EVERY_STEP);
  form->has_run = subject->saved.count > 0;
  form->has_code = subject->saved.count == 1;
  form->caption_step = 0;
  if (form->format != FORMAT_SAVED_RUN) form->last_picture_format = form->format;
  form->format = saving ? FORMAT_SAVED_RUN : form->last_picture_format;
  form->views = subject->views;
  form->has_notes = subject->has_notes;
  form->has_figure = subject->figure;
  form->figure = subject->figure ? *subject->figure : (FigureOptions){0};
  form->has_worksheet = has_views(form);
  Arena *arena = arena_new();
  const char *folder = paths_usual_folder(arena);
  text_edit_set(&form->title, "");
  // A saved run's name is anyone's text, and must not choose the folder.
  text_edit_set(&form->path, arena_printf(arena, "%s%s.%s", folder, file_base_name(subject->name),
                                          format_at(form->format)->ending));
  arena_free(arena);
}

void export_form_prefer_theme(ExportForm *form, const char *name) {
  form->theme = text_find_name(name, THEME_NAMES, THEME_COUNT);
  if (form->theme >= 0) return;
  form->theme = THEME_COUNT;
  form->own_theme = name;
}

void export_form_destroy(ExportForm *form) {
  text_edit_destroy(&form->title);
  text_edit_destroy(&form->path);
  text_edit_destroy(&form->caption);
  arena_free(form->captions_arena);
}

// The format that a path's ending names, or -1.
static int format_of(const ExportForm *form, const char *path) {
  const char *dot = strrchr(file_base_name(path), '.');
  for (int format = 0; dot && format < format_count(form); format++)
    if (text_find_name(dot + 1, &format_at(format)->ending, 1) == 0) return format;
  return -1;
}

static bool is_worksheet(const ExportForm *form) {
  return form->worksheet && form->has_worksheet && can(form, FORMAT_PAPER);
}

static const char *summary_of(const ExportForm *form) {
  if (is_worksheet(form)) return "Sheets to fill in, and a file of answers";
  const ExportFormat *format = format_at(form->format);
  return form->has_steps || !format->summary_of_one ? format->summary : format->summary_of_one;
}

static Rect next_row(Ui *ui, Rect *area, const char *label, float height) {
  Rect row = layout_top(area, height);
  layout_top(area, ROW_GAP);
  ui_text(ui, layout_left(&row, LABEL_WIDTH), label, ui_muted(ui));
  return row;
}

static Rect rest_of_row(Ui *ui, Rect row, const char *label) {
  layout_left(&row, GROUP_GAP);
  ui_text(ui, layout_left(&row, LABEL_WIDTH), label, ui_muted(ui));
  return row;
}

static void build_format(ExportForm *form, Ui *ui, Rect *area) {
  static const Action NEXT = {"Next format", "F", NULL};
  const char *titles[EXPORT_MOST_FORMATS + 1];
  for (int i = 0; i < format_count(form); i++) titles[i] = format_at(i)->title;
  Segments formats = {"format", titles, format_count(form), &NEXT};
  if (ui_segments(ui, layout_top(area, CONTROL_HEIGHT), formats, &form->format)) {
    const char *path = text_edit_text(&form->path);
    int stem = format_of(form, path) < 0 ? (int)strlen(path) : (int)(strrchr(path, '.') - path);
    text_edit_set(&form->path,
                  arena_printf(ui->arena, "%.*s.%s", stem, path, format_at(form->format)->ending));
  }
  Rect row = layout_top(area, 28);
  // It changes what else is offered, so it stands above all that.
  if (can(form, FORMAT_PAPER) && form->has_worksheet &&
      ui_checkbox(ui, rect_inset(layout_right(&row, WORKSHEET_WIDTH), 0, 2), "worksheet",
                  &form->worksheet))
    form->theme = form->worksheet ? text_find_name("print", THEME_NAMES, THEME_COUNT) : 0;
  ui_text(ui, row, summary_of(form), ui_muted(ui));
  layout_top(area, 2);
}

static void build_list(Ui *ui, Rect area, Dropdown list, char value[LIST_SIZE]) {
  list.value = value;
  list.open_ended = true;
  const char *chosen = ui_dropdown(ui, area, &list);
  if (chosen) snprintf(value, LIST_SIZE, "%s", chosen);
}

// The list with a later step at its end; NULL if that would be no list, or too long for the form.
static const char *with_step(Arena *arena, const char list[LIST_SIZE], int step) {
  const char *longer = arena_printf(arena, "%s,%d", list, step);
  return steps_are_valid(longer) && strlen(longer) < LIST_SIZE ? longer : NULL;
}

static void build_size_and_steps(ExportForm *form, Ui *ui, Rect *area, int first_step, int step) {
  static const Action SIZE = {"Size in pixels", "Z", NULL}, STEPS = {"Which steps", "N", NULL};
  Rect row = next_row(ui, area, "size", CONTROL_HEIGHT);
  Dropdown sizes = ui_option_list(option_of(OF_EXPORT, "size"), NULL, &SIZE);
  if (is_worksheet(form) && text_equal(form->size, USUAL_SIZE)) sizes.face = "paper";
  build_list(ui, layout_left(&row, LIST_WIDTH), sizes, form->size);
  if (!form->has_steps) return;
  const Choice steps[] = {
      {.value = EVERY_STEP},
      {.value = arena_printf(ui->arena, "%d", step), .detail = "only the one in the preview"},
      {.value = arena_printf(ui->arena, "%d-%d", first_step, step), .detail = "up to that one"},
      {.value = arena_printf(ui->arena, "%d-", step), .detail = "from that one on"},
      {.value = with_step(ui->arena, form->steps, step), .detail = "add that one, or type 0,3,7"}};
  build_list(ui, rest_of_row(ui, row, "steps"),
             (Dropdown){.name = "steps",
                        .choices = steps,
                        .count = COUNT_OF(steps) - !steps[COUNT_OF(steps) - 1].value,
                        .action = &STEPS},
             form->steps);
}

static void build_look(ExportForm *form, Ui *ui, Rect *area) {
  static const char *const THEMES[] = {"Light", "Dark", "Print", "Yours"};
  static const Action NEXT_THEME = {"Next theme", "T", NULL};
  ui_segments(
      ui, next_row(ui, area, "theme", CONTROL_HEIGHT),
      (Segments){"export theme", THEMES, THEME_COUNT + (form->own_theme != NULL), &NEXT_THEME},
      &form->theme);
  if (!has_views(form)) return;
  view_controls_build_views(ui, next_row(ui, area, "view", CONTROL_HEIGHT), &form->views,
                            &form->figure, false);
  Rect row = next_row(ui, area, "cells", CONTROL_HEIGHT);
  view_controls_build_labels(ui, layout_left(&row, LIST_WIDTH), &form->figure);
  view_controls_build_overlay(ui, rest_of_row(ui, row, "overlay"), &form->figure);
}

// Checkboxes in columns, under one label.
typedef struct {
  Rect *area, row;
  const char *label;
  float width;
} Checks;

static bool build_check(Ui *ui, Checks *checks, const char *label, bool *ticked) {
  if (checks->row.width < checks->width) {
    checks->row = layout_top(checks->area, CHECK_HEIGHT);
    ui_text(ui, layout_left(&checks->row, LABEL_WIDTH - 4), checks->label, ui_muted(ui));
    checks->label = "";
  }
  return ui_checkbox(ui, layout_left(&checks->row, checks->width), label, ticked);
}

static void build_parts(ExportForm *form, Ui *ui, Rect *area) {
  Checks checks = {
      .area = area, .label = "parts", .width = floorf((area->width - LABEL_WIDTH) / 3)};
  for (int i = 0; i < SLIDE_PART_COUNT; i++) {
    if (1U << i == PART_CODE && !form->has_code) continue;  // A comparison has no room for it.
    bool shown = !(form->hidden_parts & 1U << i);
    if (build_check(ui, &checks, SLIDE_PART_NAMES[i], &shown)) form->hidden_parts ^= 1U << i;
  }
  bool has_annotations = !form->figure.hides_annotations;
  if (form->has_code && build_check(ui, &checks, "annotations", &has_annotations))
    form->figure.hides_annotations = !has_annotations;
  layout_top(area, ROW_GAP);
}

static bool takes_notes(const ExportForm *form) {
  return form->has_notes && !can(form, FORMAT_NOTES) && !is_worksheet(form);
}

static void build_extras(ExportForm *form, Ui *ui, Rect *area) {
  Checks checks = {.area = area, .label = "also", .width = floorf((area->width - LABEL_WIDTH) / 2)};

  if (has_views(form)) {
    build_check(ui, &checks, "critical path", &form->figure.critical_path);
    if (!is_worksheet(form)) build_check(ui, &checks, "numbers for a hall", &form->hall);
  }
  if (!is_worksheet(form)) build_check(ui, &checks, "allow small text", &form->small_text);
  if (form->has_folds && !is_worksheet(form))
    build_check(ui, &checks, "skip folded steps", &form->skips_folded);
  if (!form->has_figure && form->has_steps)
    build_check(ui, &checks, "hide annotations", &form->figure.hides_annotations);
  if (can(form, FORMAT_TRANSPARENT)) build_check(ui, &checks, "transparent", &form->transparent);
  if (can(form, FORMAT_PAPER) && !is_worksheet(form))
    build_check(ui, &checks, "Beamer frame", &form->beamer);
  if (takes_notes(form)) build_check(ui, &checks, "speaker's notes", &form->notes);
  if (!can(form, FORMAT_VIDEO)) return;
  layout_top(area, ROW_GAP);
  Rect row = next_row(ui, area, "speed", CONTROL_HEIGHT);
  build_list(ui, layout_left(&row, LIST_WIDTH),
             ui_option_list(option_of(OF_EXPORT, "speed"), NULL, NULL), form->speed);
}

void export_form_build_choices(ExportForm *form, Ui *ui, Rect area, int first_step, int step) {
  static const char SAVED_RUN_WORDS[] =
      "A saved run holds everything that the kernels did. Drop it on this window, or give it to "
      "upsweep open, to step through it, present it and export it on any machine, with or without "
      "a GPU. It names the device that ran it, and its input cannot be changed.";
  build_format(form, ui, &area);
  if (form->format == FORMAT_SAVED_RUN) {
    layout_top(&area, ROW_GAP);
    paragraph_draw(ui->scene, area, SAVED_RUN_WORDS,
                   text_style(FONT_REGULAR, TEXT_BODY, ui->theme->text, ALIGN_LEFT));
    return;
  }
  build_size_and_steps(form, ui, &area, first_step, step);
  build_look(form, ui, &area);
  ui_text_field(ui, next_row(ui, &area, "title", CONTROL_HEIGHT),
                (TextField){.name = "export title", .placeholder = "The usual one"}, &form->title);
  if (form->has_figure && !is_worksheet(form)) build_parts(form, ui, &area);
  build_extras(form, ui, &area);
}

void export_form_build_caption(ExportForm *form, Ui *ui, Rect area, int step) {
  NameArray earlier = form->figure.captions, captions = {0};
  const char *own = steps_caption(earlier, step);
  if (form->caption_step != step + 1) text_edit_set(&form->caption, own ? own : "");
  form->caption_step = step + 1;
  TextField field = {.name = "export caption", .placeholder = "Your own caption for this step"};
  if (!ui_text_field(ui, area, field, &form->caption).changed) return;
  Arena *arena = arena_new();
  for (int i = 0; i < earlier.count; i++)
    if (steps_of_caption(earlier.items[i]) != step)
      ARRAY_PUSH(arena, captions, arena_strdup(arena, earlier.items[i]));
  const char *typed = text_edit_text(&form->caption);
  if (*typed) ARRAY_PUSH(arena, captions, arena_printf(arena, "%d=%s", step, typed));
  arena_free(form->captions_arena);
  form->captions_arena = arena;
  form->figure.captions = captions;
}

bool export_form_build_path(ExportForm *form, Ui *ui, Rect area) {
  static const Action EDIT = {"Where to write", "O", NULL};
  TextField field = {.name = "path", .action = &EDIT, .keeps_end_in_sight = true};
  TextFieldResult result = ui_text_field(ui, area, field, &form->path);
  int format = format_of(form, text_edit_text(&form->path));
  if (result.changed && format >= 0) form->format = format;
  return result.entered;
}

// A name with no ending gets the format's.
static const char *path_of(const ExportForm *form, Arena *arena) {
  const char *path = paths_expand(arena, text_edit_text(&form->path));
  const char *name = file_base_name(path), *dot = strrchr(name, '.');
  if (host_is_browser()) path = name;
  if (!*name || (dot && isalpha((unsigned char)dot[1]))) return path;
  return arena_printf(arena, "%s%s%s", path, dot && !dot[1] ? "" : ".",
                      format_at(form->format)->ending);
}

static const char *theme_of(const ExportForm *form) {
  if (form->theme == THEME_COUNT) return form->own_theme;
  return form->theme || is_worksheet(form) ? THEME_NAMES[form->theme] : NULL;
}

bool export_form_options(const ExportForm *form, Arena *arena, ExportOptions *options,
                         Error *error) {
  const char *title = text_edit_text(&form->title);
  bool has_slides = form->has_figure && !is_worksheet(form);
  *options =
      (ExportOptions){.path = path_of(form, arena),
                      .theme = theme_of(form),
                      .figure = form->figure,
                      .has_parts = has_slides && form->hidden_parts,
                      .parts = PART_ALL & ~form->hidden_parts,
                      .hall = has_slides && form->hall,
                      .small_text = form->small_text && !is_worksheet(form),
                      .skips_folded = has_slides && form->has_folds && form->skips_folded,
                      .title = *title ? arena_strdup(arena, title) : NULL,
                      .transparent = form->transparent && can(form, FORMAT_TRANSPARENT),
                      .beamer = form->beamer && can(form, FORMAT_PAPER) && !is_worksheet(form),
                      .notes = form->notes && takes_notes(form),
                      .worksheet = is_worksheet(form)};
  if (form->format == FORMAT_SAVED_RUN) {
    *options = (ExportOptions){.path = options->path, .figure = form->figure};
    return format_of(form, options->path) == FORMAT_SAVED_RUN ||
           error_set(error, ERROR_INPUT, "end a saved run's name in %s", SAVED_RUN_ENDING);
  }
  options->figure.captions = (NameArray){0};
  for (int i = 0; i < form->figure.captions.count; i++)
    if (!options_set(arena, OPTIONS(options), "caption", form->figure.captions.items[i], error))
      return false;
  const char *const typed[][3] = {
      {"size", form->size, USUAL_SIZE},
      {"steps", form->steps, EVERY_STEP},
      {"speed", can(form, FORMAT_VIDEO) ? form->speed : USUAL_SPEED, USUAL_SPEED}};
  for (int i = 0; i < COUNT_OF(typed); i++)
    if (!text_equal(typed[i][1], typed[i][2]) &&
        !options_set(arena, OPTIONS(options), typed[i][0], typed[i][1], error))
      return false;
  return export_options_check(options, error) != NULL;
}
