#include "export/format.h"

#include <math.h>
#include <string.h>

#include "base/ending.h"
#include "export/export_job.h"
#include "trace/saved_run.h"

// clang-format off
static const ExportFormat FORMATS[] = {
    {"png", "PNG", "A picture for each step", "A picture", FORMAT_SERIES | FORMAT_TRANSPARENT, png_export},
    {"svg", "SVG", "A vector drawing for each step", "A vector drawing, with selectable text",
     FORMAT_SERIES | FORMAT_TRANSPARENT, svg_export},
    {"pdf", "PDF", "A page for each step, with selectable text", "A vector drawing, with selectable text",
     FORMAT_PAPER | FORMAT_TRANSPARENT, pdf_export},
    {"pptx", "PPTX", "PowerPoint slides with editable shapes", NULL, FORMAT_NOTES, pptx_export},
    {"html", "HTML", "One offline page that steps by keys and buttons", NULL, FORMAT_NOTES, html_export},
    {"mp4", "MP4", "The animation as a video; needs ffmpeg", NULL, FORMAT_VIDEO | FORMAT_EVEN_SIDES, mp4_export},
    {"gif", "GIF", "The animation as a GIF; needs ffmpeg", NULL, FORMAT_VIDEO, gif_export},
};
// clang-format on

_Static_assert(COUNT_OF(FORMATS) <= EXPORT_MOST_FORMATS, "lists of formats have room for them all");

int export_format_count(void) {
  return COUNT_OF(FORMATS);
}

const ExportFormat *export_format_at(int index) {
  return &FORMATS[index];
}

int export_format_of(const char *path) {
  const char *dot = strrchr(file_base_name(path), '.');
  for (int i = 0; dot && i < COUNT_OF(FORMATS); i++)
    if (text_find_name(dot + 1, &FORMATS[i].ending, 1) == 0) return i;
  return -1;
}

// ".png, .svg or .pdf".
static const char *endings_with(Arena *arena, FormatAbilities abilities) {
  NameArray endings = {0};
  for (int i = 0; i < COUNT_OF(FORMATS); i++)
    if ((FORMATS[i].abilities & abilities) == abilities)
      ARRAY_PUSH(arena, endings, arena_printf(arena, ".%s", FORMATS[i].ending));
  return text_alternatives(arena, endings.items, endings.count);
}

static bool check_path(Arena *arena, const char *path, Error *error) {
  if (!path || !*path)
    return error_of_option(error, "o", "give a file to write with -o, ending in %s",
                           endings_with(arena, 0));
  if (has_ending(path, SAVED_RUN_ENDING))
    return error_of_option(
        error, "o", "export writes pictures: save a run with `upsweep run ALGO --save %s`", path);
  if (export_format_of(path) < 0)
    return error_of_option(error, "o", "cannot tell the format of %s: end its name in %s", path,
                           endings_with(arena, 0));
  return strrchr(path, '.') != file_base_name(path) ||
         error_of_option(error, "o", "%s needs a name before its ending", path);
}

static bool fits_aspect(const ExportOptions *options) {
  if (!options->width || options->aspect == ASPECT_DEFAULT) return true;
  double ratio = options->aspect == ASPECT_4_3 ? 4.0 / 3 : 16.0 / 9;
  return fabs(options->width / ratio - options->height) <= 1;
}

static bool check_choices(Arena *arena, const ExportOptions *options, const ExportFormat *format,
                          Error *error) {
  static const struct {
    const char *option;
    FormatAbilities needs;
  } NEEDS[] = {{"beamer", FORMAT_PAPER},
               {"worksheet", FORMAT_PAPER},
               {"transparent", FORMAT_TRANSPARENT},
               {"speed", FORMAT_VIDEO}};
  for (int i = 0; i < COUNT_OF(NEEDS); i++)
    if (!(format->abilities & NEEDS[i].needs) &&
        option_text(arena, OPTIONS(options), option_of(OF_EXPORT, NEEDS[i].option)))
      return error_of_option(error, NEEDS[i].option, "--%s needs a %s file", NEEDS[i].option,
                             endings_with(arena, NEEDS[i].needs));
  if (options->worksheet && options->notes)
    return error_of_option(error, "notes", "--worksheet and --notes do not go together");
  if (options->worksheet && options->beamer)
    return error_of_option(error, "beamer", "--worksheet and --beamer do not go together");
  if (format->abilities & FORMAT_EVEN_SIDES && (options->width % 2 || options->height % 2))
    return error_of_option(error, "size", "an %s needs a --size of even width and height",
                           format->title);
  return fits_aspect(options) ||
         error_of_option(error, "size", "--size and --aspect disagree: give one of them");
}

const ExportFormat *export_options_check(const ExportOptions *options, Error *error) {
  Arena *arena = arena_new();
  const ExportFormat *format =
      check_path(arena, options->path, error) ? &FORMATS[export_format_of(options->path)] : NULL;
  if (format && !check_choices(arena, options, format, error)) format = NULL;
  arena_free(arena);
  return format;
}

const char *export_command_line(Arena *arena, const char *subject, const ExportOptions *options) {
  Text line = {.arena = arena};
  text_printf(&line, "upsweep export %s", subject);
  options_append_flags(&line, OPTIONS(&options->figure));
  options_append_flags(&line, OPTIONS(options));
  return text_string(&line);
}
