// How to export. The command line and the dialog set these by the flag's name, so they accept the
// same things and refuse them in the same words.
#pragma once

#include "base/option.h"
#include "figure/slide/slide.h"

typedef enum {
  EXPORT_PNG,
  EXPORT_SVG,
  EXPORT_PDF,
  EXPORT_PPTX,
  EXPORT_HTML,
  EXPORT_MP4,
  EXPORT_GIF,
  EXPORT_FORMAT_COUNT
} ExportFormat;

extern const char *const EXPORT_FORMAT_NAMES[EXPORT_FORMAT_COUNT];  // The endings: "png", ...

typedef enum { ASPECT_DEFAULT, ASPECT_16_9, ASPECT_4_3 } Aspect;

enum { EXPORT_LONGEST_SIDE = 8192 };

// A zeroed one with a path gives the defaults: light, 1920x1080, every step, the usual parts.
typedef struct {
  const char *path;   // Its ending is the format.
  int width, height;  // 0 for the size that goes with `aspect`.
  Aspect aspect;
  const char *theme;     // A theme's name or file.
  FigureOptions figure;  // What figure_options_set sets: the view, the labels, ...
  bool has_parts;
  unsigned parts;  // SlideParts.
  bool hall;       // As in SlideOptions.
  bool has_steps;
  int first_step, last_step;  // A `last_step` of -1 is the end.
  const char *title;          // In place of the deck's own.
  bool transparent;           // PNG, SVG and PDF.
  bool beamer;                // PDF: also a .tex file with a frame that overlays the pages.
  bool worksheet;             // PDF: the computed cells blank, and a second file with the answers.
  double speed;               // MP4 and GIF: 1 is the window's normal pace, and so is 0.
} ExportOptions;

int export_option_count(void);
const OptionInfo *export_option_at(int index);
const OptionInfo *export_option_find(const char *name);  // NULL when there is none.

// `value` is ignored for a switch.
bool export_options_set(Arena *arena, ExportOptions *options, const char *name, const char *value,
                        Error *error);
// A deep copy, for handing to another thread. It leaves out the figure's marks.
ExportOptions export_options_copy(Arena *arena, const ExportOptions *options);
// Refuses a missing path, an unknown ending, and options that do not go together. Quick.
bool export_options_check(const ExportOptions *options, ExportFormat *format, Error *error);
// In pixels, with the default filled in.
void export_options_size(const ExportOptions *options, int *width, int *height);

// "upsweep export SUBJECT --theme dark -o out/scan.pdf", quoted for a shell. `subject` is already
// quoted: "blelloch -n 16", "--from run.upsweep".
const char *export_command_line(Arena *arena, const char *subject, const ExportOptions *options);
