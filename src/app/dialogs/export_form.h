// The choices in the Export dialog, and the ExportOptions that they make.
#pragma once

#include "app/subject.h"
#include "app/ui/text_edit.h"
#include "app/ui/ui.h"

// A zeroed one is ready for export_form_start. It keeps its choices from one export to the next.
typedef struct {
  int format;  // ExportFormat
  int theme;   // In THEME_NAMES.
  char size[32], steps[32], speed[32];
  FigureOptions figure;
  bool has_figure, has_worksheet;
  unsigned hidden_parts;  // SlideParts
  bool hall, transparent, beamer, worksheet;
  TextEdit title, path;
} ExportForm;

// Takes the view from the subject, and suggests a path in the folder that was last used.
void export_form_start(ExportForm *form, const Subject *subject);
void export_form_destroy(ExportForm *form);
// `step` is the one in the preview.
void export_form_build_choices(ExportForm *form, Ui *ui, Rect area, int step);
// Returns whether Enter was pressed in it.
bool export_form_build_path(ExportForm *form, Ui *ui, Rect area);
// On failure the options are still filled in as far as they could be.
bool export_form_options(const ExportForm *form, Arena *arena, ExportOptions *options,
                         Error *error);
// A home that cannot be written to only loses the remembering.
void export_form_remember_folder(const char *path);
