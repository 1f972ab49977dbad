// The choices in the Export dialog, and the ExportOptions that they make.
#pragma once

#include "app/subject.h"
#include "app/ui/ui.h"
#include "editor/text_edit.h"

#define FORMAT_SAVED_RUN export_format_count()

enum { LIST_SIZE = 256 };  // For what is chosen or typed in a list.

// A zeroed one is ready for export_form_start. It keeps its choices from one export to the next.
typedef struct {
  int format;               // An index in the table of formats, or FORMAT_SAVED_RUN.
  int last_picture_format;  // What Export opens on, even if a run has been saved since.
  int theme;                // In THEME_NAMES, or THEME_COUNT for `own_theme`.
  const char *own_theme;    // The path of the user's, or NULL.
  char size[LIST_SIZE], steps[LIST_SIZE], speed[LIST_SIZE];
  FigureOptions figure;
  ViewChoice views;
  bool has_figure, has_worksheet, has_steps, has_run, has_folds, has_code;
  unsigned hidden_parts;  // SlideParts
  bool hall, small_text, skips_folded, transparent, beamer, notes, worksheet;
  bool has_notes;
  TextEdit title, path, caption;
  int caption_step;  // That `caption` is for, plus one.
  Arena *captions_arena;
} ExportForm;

// Takes the view from the subject, and suggests a path in the folder that was last used.
void export_form_start(ExportForm *form, const Subject *subject, bool saving);
// A theme's name or path, which must outlast the form.
void export_form_prefer_theme(ExportForm *form, const char *name);
void export_form_destroy(ExportForm *form);
// `step` is the one in the preview.
void export_form_build_choices(ExportForm *form, Ui *ui, Rect area, int first_step, int step);
// The field for the caption of the step in the preview.
void export_form_build_caption(ExportForm *form, Ui *ui, Rect area, int step);
// Returns whether Enter was pressed in it.
bool export_form_build_path(ExportForm *form, Ui *ui, Rect area);
// On failure the options are still filled in as far as they could be.
bool export_form_options(const ExportForm *form, Arena *arena, ExportOptions *options,
                         Error *error);
