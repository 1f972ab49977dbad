// The table of formats, and which options go with each. To add one, write its writer and give it a
// row in format.c.
#pragma once

#include "options/option.h"

typedef enum {
  FORMAT_SERIES = 1 << 0,       // It writes a file for each step.
  FORMAT_TRANSPARENT = 1 << 1,  // It takes --transparent,
  FORMAT_PAPER = 1 << 2,        // --beamer and --worksheet,
  FORMAT_VIDEO = 1 << 3,        // or --speed.
  FORMAT_EVEN_SIDES = 1 << 4,
  FORMAT_NOTES = 1 << 5,  // It has a place of its own for the speaker's notes.
} FormatAbilities;

struct ExportJob;

typedef struct {
  const char *ending;  // Without its dot.
  const char *title;
  const char *summary, *summary_of_one;  // The second is for a single picture, and may be NULL.
  FormatAbilities abilities;
  bool (*write)(struct ExportJob *job);
} ExportFormat;

enum { EXPORT_MOST_FORMATS = 16 };

int export_format_count(void);
const ExportFormat *export_format_at(int index);
// The index of the format that a path's ending names, or -1.
int export_format_of(const char *path);

// NULL for a missing path, an unknown ending, and options that do not go together. Quick.
const ExportFormat *export_options_check(const ExportOptions *options, Error *error);
// "upsweep export SUBJECT --theme dark -o out/scan.pdf", quoted for a shell. `subject` is already
// quoted: "blelloch -n 16", "--from run.upsweep".
const char *export_command_line(Arena *arena, const char *subject, const ExportOptions *options);
