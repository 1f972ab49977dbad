// One table says, for each flag, how its value is read into ExportOptions and written back out.
// The figure's own flags follow it, and are passed on to figure/options.
#include "export/options.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/shell.h"
#include "base/text.h"
#include "trace/saved_run.h"

const char *const EXPORT_FORMAT_NAMES[EXPORT_FORMAT_COUNT] = {"png",  "svg", "pdf", "pptx",
                                                              "html", "mp4", "gif"};
static const char *const ASPECT_NAMES[] = {NULL, "16:9", "4:3"};

enum { SHORTEST_SIDE = 64 };
static const double SLOWEST = 0.1, FASTEST = 10;

typedef struct FlagRow FlagRow;

// One flag being read or written.
typedef struct {
  Arena *arena;
  ExportOptions *options;
  const FlagRow *row;
  Error *error;
} Flag;

struct FlagRow {
  OptionInfo info;
  bool (*read)(Flag flag, const char *value);
  const char *(*write)(Flag flag);  // NULL when the flag was not given; "" for a switch that was.
  size_t offset;                    // Of a string's or a switch's field.
};

static void *field_of(Flag flag) {
  return (char *)flag.options + flag.row->offset;
}

static bool refuse(Flag flag, const char *value, const char *wanted) {
  return option_refuse(flag.row->info.name, value, wanted, flag.error);
}

// Moves past the digits at `*text`. -1 if there are none, or too many.
static int take_number(const char **text) {
  size_t digits = strspn(*text, "0123456789");
  if (digits == 0 || digits > 9) return -1;
  int number = (int)strtol(*text, NULL, 10);
  *text += digits;
  return number;
}

static bool read_string(Flag flag, const char *value) {
  *(const char **)field_of(flag) = *value ? arena_strdup(flag.arena, value) : NULL;
  return true;
}

static const char *write_string(Flag flag) {
  return *(const char **)field_of(flag);
}

static bool read_switch(Flag flag, const char *value) {
  (void)value;
  *(bool *)field_of(flag) = true;
  return true;
}

static const char *write_switch(Flag flag) {
  return *(bool *)field_of(flag) ? "" : NULL;
}

static bool read_theme(Flag flag, const char *value) {
  return theme_load(flag.arena, value, flag.error) && read_string(flag, value);
}

static bool is_side(int pixels) {
  return pixels >= SHORTEST_SIDE && pixels <= EXPORT_LONGEST_SIDE;
}

static bool read_size(Flag flag, const char *value) {
  const char *rest = value;
  int width = take_number(&rest), height = -1;
  if (tolower((unsigned char)*rest) == 'x') {
    rest++;
    height = take_number(&rest);
  }
  if (*rest || !is_side(width) || !is_side(height))
    return refuse(flag, value,
                  arena_printf(flag.arena, "a width and height from %d to %d, such as 1920x1080",
                               SHORTEST_SIDE, EXPORT_LONGEST_SIDE));
  flag.options->width = width;
  flag.options->height = height;
  return true;
}

static const char *write_size(Flag flag) {
  const ExportOptions *options = flag.options;
  return options->width ? arena_printf(flag.arena, "%dx%d", options->width, options->height) : NULL;
}

static bool read_aspect(Flag flag, const char *value) {
  int aspect = text_find_name(value, ASPECT_NAMES, COUNT_OF(ASPECT_NAMES));
  if (aspect < 0) return refuse(flag, value, "16:9 or 4:3");
  flag.options->aspect = (Aspect)aspect;
  return true;
}

static const char *write_aspect(Flag flag) {
  return ASPECT_NAMES[flag.options->aspect];
}

static bool read_steps(Flag flag, const char *value) {
  const char *rest = value;
  int first = take_number(&rest), last = first;
  if (*rest == '-') {
    rest++;
    last = take_number(&rest);
  }
  if (*rest || first < 0 || (last >= 0 && last < first))
    return refuse(flag, value, "a step or a rising range, such as 3, 2-5 or 4-");
  flag.options->has_steps = true;
  flag.options->first_step = first;
  flag.options->last_step = last;
  return true;
}

static const char *write_steps(Flag flag) {
  int first = flag.options->first_step, last = flag.options->last_step;
  if (!flag.options->has_steps) return NULL;
  if (last < 0) return arena_printf(flag.arena, "%d-", first);
  return arena_printf(flag.arena, first == last ? "%d" : "%d-%d", first, last);
}

static bool read_parts(Flag flag, const char *value) {
  if (!slide_parts_parse(value, &flag.options->parts, flag.error)) return false;
  flag.options->has_parts = true;
  return true;
}

static const char *write_parts(Flag flag) {
  return flag.options->has_parts ? slide_parts_text(flag.arena, flag.options->parts) : NULL;
}

static bool read_speed(Flag flag, const char *value) {
  char *end;
  double speed = strtod(value, &end);
  if (*end || !(speed >= SLOWEST && speed <= FASTEST))
    return refuse(flag, value,
                  arena_printf(flag.arena, "a number from %g to %g", SLOWEST, FASTEST));
  flag.options->speed = speed;
  return true;
}

static const char *write_speed(Flag flag) {
  double speed = flag.options->speed;
  return speed != 0 && speed != 1 ? arena_printf(flag.arena, "%g", speed) : NULL;
}

#define STRING(field) read_string, write_string, offsetof(ExportOptions, field)
#define SWITCH(field) read_switch, write_switch, offsetof(ExportOptions, field)

static const FlagRow ROWS[] = {
    {{"o", "PATH", "the file to write: .pdf .pptx .html .gif .mp4, or one a step: .png .svg"},
     STRING(path)},
    {{"size", "WxH", "in pixels, up to 8192 a side; 1920x1080 by default"},
     read_size,
     write_size,
     0},
    {{"aspect", "16:9|4:3", "the shape of the slide"}, read_aspect, write_aspect, 0},
    {{"theme", "NAME", "light, dark, print or a .theme file"},
     read_theme,
     write_string,
     offsetof(ExportOptions, theme)},
    {{"steps", "A-B", "only these steps; A alone, or A- for the rest"}, read_steps, write_steps, 0},
    {{"parts", "LIST", "some of title,code,counters,caption,key; or all, or none"},
     read_parts,
     write_parts,
     0},
    {{"title", "TEXT", "in place of the algorithm's name"}, STRING(title)},
    {{"hall", NULL, "show one step at a time if the numbers would be too small for a hall"},
     SWITCH(hall)},
    {{"transparent", NULL, "no background (.png, .svg, .pdf)"}, SWITCH(transparent)},
    {{"beamer", NULL, "also write a Beamer frame that overlays the pages (.pdf)"}, SWITCH(beamer)},
    {{"worksheet", NULL, "blank the computed cells, and also write an answer key (.pdf)"},
     SWITCH(worksheet)},
    {{"speed", "X", "the pace of a video, from 0.1 to 10 (.mp4, .gif)"},
     read_speed,
     write_speed,
     0},
};

int export_option_count(void) {
  return COUNT_OF(ROWS) + figure_option_count();
}

const OptionInfo *export_option_at(int index) {
  return index < COUNT_OF(ROWS) ? &ROWS[index].info : figure_option_at(index - COUNT_OF(ROWS));
}

const OptionInfo *export_option_find(const char *name) {
  for (int i = 0; i < export_option_count(); i++)
    if (text_equal(export_option_at(i)->name, name)) return export_option_at(i);
  return NULL;
}

bool export_options_set(Arena *arena, ExportOptions *options, const char *name, const char *value,
                        Error *error) {
  for (const FlagRow *row = ROWS; row < ROWS + COUNT_OF(ROWS); row++)
    if (text_equal(row->info.name, name))
      return row->read((Flag){arena, options, row, error}, value ? value : "");
  return figure_options_set(&options->figure, name, value, error);
}

ExportOptions export_options_copy(Arena *arena, const ExportOptions *options) {
  ExportOptions copy = *options;
  copy.path = arena_strdup(arena, options->path);
  copy.theme = arena_strdup(arena, options->theme);
  copy.title = arena_strdup(arena, options->title);
  copy.figure.marks = NULL;
  copy.figure.mark_count = 0;
  return copy;
}

void export_options_size(const ExportOptions *options, int *width, int *height) {
  *width = options->width ? options->width : options->aspect == ASPECT_4_3 ? 1440 : 1920;
  *height = options->width ? options->height : 1080;
}

static bool find_format(const char *path, ExportFormat *format, Error *error) {
  static const char ENDINGS[] = ".png, .svg, .pdf, .pptx, .html, .mp4 or .gif";
  if (!path || !*path)
    return error_set(error, ERROR_INPUT, "give a file to write with -o, ending in %s", ENDINGS);
  const char *name = file_base_name(path), *dot = strrchr(name, '.');
  int found = dot ? text_find_name(dot + 1, EXPORT_FORMAT_NAMES, EXPORT_FORMAT_COUNT) : -1;
  if (text_ends_with(name, SAVED_RUN_ENDING))
    return error_set(error, ERROR_INPUT,
                     "export writes pictures: save a run with `upsweep run ALGO --save %s`", path);
  if (found < 0)
    return error_set(error, ERROR_INPUT, "cannot tell the format of %s: end its name in %s", path,
                     ENDINGS);
  if (dot == name) return error_set(error, ERROR_INPUT, "%s needs a name before its ending", path);
  *format = (ExportFormat)found;
  return true;
}

static bool fits_aspect(const ExportOptions *options) {
  if (!options->width || options->aspect == ASPECT_DEFAULT) return true;
  double ratio = options->aspect == ASPECT_4_3 ? 4.0 / 3 : 16.0 / 9;
  return fabs(options->width / ratio - options->height) <= 1;
}

static const char *conflict_of(const ExportOptions *options, ExportFormat format) {
  bool is_pdf = format == EXPORT_PDF, is_video = format == EXPORT_MP4 || format == EXPORT_GIF;
  if (options->beamer && !is_pdf) return "--beamer needs a .pdf file";
  if (options->worksheet && !is_pdf) return "--worksheet needs a .pdf file";
  if (options->worksheet && options->beamer) return "--worksheet and --beamer do not go together";
  if (options->transparent && !is_pdf && format != EXPORT_PNG && format != EXPORT_SVG)
    return "--transparent needs a .png, .svg or .pdf file";
  if (options->speed != 0 && options->speed != 1 && !is_video)
    return "--speed needs a .mp4 or .gif file";
  if (format == EXPORT_MP4 && (options->width % 2 || options->height % 2))
    return "an MP4 needs a --size of even width and height";
  return fits_aspect(options) ? NULL : "--size and --aspect disagree: give one of them";
}

bool export_options_check(const ExportOptions *options, ExportFormat *format, Error *error) {
  if (!find_format(options->path, format, error)) return false;
  const char *conflict = conflict_of(options, *format);
  return !conflict || error_set(error, ERROR_INPUT, "%s", conflict);
}

const char *export_command_line(Arena *arena, const char *subject, const ExportOptions *options) {
  Text line = {.arena = arena};
  text_printf(&line, "upsweep export %s%s", subject, figure_options_flags(arena, &options->figure));
  ExportOptions shown = *options;
  // From 1, because the path reads best at the end.
  for (const FlagRow *row = ROWS + 1; row < ROWS + COUNT_OF(ROWS); row++) {
    const char *value = row->write((Flag){arena, &shown, row, NULL});
    if (value) text_printf(&line, " --%s", row->info.name);
    if (value && row->info.value) text_printf(&line, " %s", shell_quote(arena, value));
  }
  if (options->path) text_printf(&line, " -o %s", shell_quote(arena, options->path));
  return text_string(&line);
}
