// The pages carry their own title and fill the frame, so it compiles whatever script the title is
// in. Where --parts leaves the title out of them, it becomes the frame's title instead.
#include "export/beamer.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>
#include <zlib.h>

#include "base/utf8.h"
#include "export/markup.h"
#include "figure/direction.h"
#include "figure/paragraph.h"
#include "paint/fonts.h"
#include "paint/lettering.h"

static const char *escaped(Arena *arena, const char *text) {
  // \symbol is safe even where babel has made the character active.
  static const char *const COMMANDS[128] = {['\\'] = "\\textbackslash{}",
                                            ['~'] = "\\textasciitilde{}",
                                            ['^'] = "\\textasciicircum{}",
                                            ['<'] = "\\textless{}",
                                            ['>'] = "\\textgreater{}",
                                            ['|'] = "\\textbar{}",
                                            ['"'] = "\\texttt{\\symbol{34}}",
                                            ['\n'] = " ",
                                            ['\r'] = " "};
  Text result = {.arena = arena};
  for (; *text; text++) {
    unsigned char byte = (unsigned char)*text;
    if (byte < COUNT_OF(COMMANDS) && COMMANDS[byte])
      text_append(&result, COMMANDS[byte]);
    else
      text_printf(&result, strchr("#$%&_{}", byte) ? "\\%c" : "%c", byte);
  }
  return text_string(&result);
}

// TeX cannot open a file with some characters in its name, such as ", however they are written. For
// such a name this gives a plain one, with a checksum to keep two of them apart.
static const char *plain_name(Arena *arena, const char *name) {
  Text plain = {.arena = arena};
  for (const char *next = name; *next; next++)
    if (isalnum((unsigned char)*next) || *next == '-' || *next == '_')
      text_append_bytes(&plain, next, 1);
  if (text_equal(text_string(&plain), name)) return name;
  return arena_printf(arena, "%.100s-%08lx", plain.length ? plain.bytes : "pages",
                      crc32_z(0, (const Bytef *)name, strlen(name)));
}

static bool copy_pages(ExportJob *job, PendingFile *pages, const char *path) {
  FileContents contents;
  if (!file_finish(pages, job->error) ||
      !file_read(job->arena, pages->temporary_path, INT_MAX / 2, &contents, job->error))
    return false;
  PendingFile *copy = export_job_begin_file(job, path);
  if (copy) fwrite(contents.bytes, 1, contents.size, copy->stream);
  return copy && file_finish(copy, job->error);
}

// Whether LaTeX can set it with no fonts or packages but its own.
static bool is_latin(const char *text) {
  while (*text) {
    uint32_t character = utf8_next(&text);
    if (character > U'ž' && (character < U'–' || character > U'…')) return false;
  }
  return true;
}

// Defines \upsweeptitle, which takes the size and colour of the theme's titles.
static const char *drawn_title(Arena *arena, const char *title) {
  enum { SIZE = 1000 };
  Text commands = {.arena = arena};
  bool right_to_left = direction_of(title) == RIGHT_TO_LEFT;
  cairo_path_t *path = lettering_outline(arena, title, FONT_REGULAR, SIZE, right_to_left);
  for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
    const cairo_path_data_t *step = &path->data[i];
    text_append(&commands, step->header.type == CAIRO_PATH_MOVE_TO    ? "\n    \\M"
                           : step->header.type == CAIRO_PATH_LINE_TO  ? "\\L"
                           : step->header.type == CAIRO_PATH_CURVE_TO ? "\\C"
                                                                      : "\\pgfpathclose");
    for (int p = 1; p < step->header.length; p++)
      text_printf(&commands, "(%.3f,%.3f)", step[p].point.x / SIZE, -step[p].point.y / SIZE);
  }
  cairo_path_destroy(path);
  float width = 1 + fonts_measure(title, FONT_REGULAR, 1);
  return markup_template(
      arena, "beamer-drawn-title.tex",
      VALUES("title", escaped(arena, title), "width", arena_printf(arena, "%.3f", width), "inverse",
             arena_printf(arena, "%.5f", 1 / width), "align",
             right_to_left ? "\\hspace*{0pt plus 1filll}" : "", "path", text_string(&commands)));
}

// \includegraphics drops a page's links, so unseen ones are laid over it. The unit is its width.
static const char *links_over(Arena *arena, const Scene *scene) {
  Text links = {.arena = arena};
  for (int i = 0; i < scene->shapes.count; i++) {
    const Shape *shape = &scene->shapes.items[i];
    Rect at = shape->bounds;
    if (!shape->text_style.link) continue;
    text_printf(&links, "%%\n      \\put(%.4f,%.4f){\\href{", at.x / scene->width,
                (scene->height - rect_bottom(at)) / scene->width);
    for (const char *next = shape->text_style.link; *next; next++)
      text_printf(&links,
                  strchr("%#&_", *next) ? "\\%c"
                  : *next == '~'        ? "\\string%c"
                                        : "%c",
                  *next);
    text_printf(&links, "}{\\phantom{\\rule{%.4f\\unitlength}{%.4f\\unitlength}}}}",
                at.width / scene->width, at.height / scene->width);
  }
  return text_string(&links);
}

// pdfLaTeX stops at a sign that it has no font for.
static const char *note_text(Arena *arena, const char *notes) {
  static const char *const SIGNS[] = {"−", "≤", "≥", "⌈", "⌉", "⌊", "⌋",
                                      "∑", "⊕", "→", "≈", "Θ", "\n"};
  static const char *const TEX[] = {"$-$",        "$\\le$",     "$\\ge$",  "$\\lceil$", "$\\rceil$",
                                    "$\\lfloor$", "$\\rfloor$", "$\\sum$", "$\\oplus$", "$\\to$",
                                    "$\\approx$", "$\\Theta$",  "\\par "};
  Text text = {.arena = arena};
  for (const char *at = utf8_repaired(arena, notes), *start = at; *at; start = at) {
    uint32_t character = utf8_next(&at);
    const char *sign = arena_strndup(arena, start, (size_t)(at - start));
    int known = text_find_name(sign, SIGNS, COUNT_OF(SIGNS));
    if (known >= 0 || is_latin(sign))
      text_append(&text, known >= 0 ? TEX[known] : escaped(arena, sign));
    else if (character >= U'₀' && character <= U'₉')
      text_printf(&text, "${}_%u$", (unsigned)(character - U'₀'));
    else if (character == U'⁰' || (character >= U'⁴' && character <= U'⁹'))
      text_printf(&text, "${}^%u$", (unsigned)(character - U'⁰'));
    else
      text_printf(&text, "\\ifdefined\\Uchar %s\\else[U+%04X]\\fi{}", sign, (unsigned)character);
  }
  return text_string(&text);
}

static void append_overlay(Text *overlays, const ExportJob *job, int page) {
  Arena *arena = arena_new();
  Frame frame = export_job_frame(job, arena, page - 1, 1);
  const char *links = links_over(arena, frame.scene);
  text_printf(overlays, "%s    \\only<%d>{", page > 1 ? "\n" : "", page);
  if (*links)
    text_printf(overlays,
                "\\sbox0{\\upsweeppage{%d}}\\unitlength=\\wd0 "
                "\\rlap{\\usebox0}\\begin{picture}(1,0)%s\\end{picture}}%%",
                page, links);
  else
    text_printf(overlays, "\\upsweeppage{%d}}%%", page);
  if (job->options->notes && *frame.notes)
    text_printf(overlays, "\n    \\note<%d>{%s}%%", page, note_text(arena, frame.notes));
  arena_free(arena);
}

static void write_frame(const ExportJob *job, const char *pages_name, FILE *stream) {
  Arena *arena = job->arena;
  bool titled = job->options->has_parts && !(job->options->parts & PART_TITLE);
  bool is_drawn = titled && !is_latin(job->title);
  const char *drawn = paragraph_shorten(arena, fonts_measure, job->title, FONT_REGULAR, 1, 60);
  Text overlays = {.arena = arena};
  for (int page = 1; page <= job->count; page++) append_overlay(&overlays, job, page);
  fputs(markup_template(
            arena, titled ? "beamer-titled.tex" : "beamer-plain.tex",
            VALUES("start", markup_template(arena, "beamer-start.tex", VALUES("pages", pages_name)),
                   "drawn-title", is_drawn ? drawn_title(arena, drawn) : "", "title",
                   is_drawn ? "\\protect\\upsweeptitle" : escaped(arena, job->title), "overlays",
                   text_string(&overlays))),
        stream);
}

bool beamer_export(ExportJob *job, PendingFile *pages) {
  Arena *arena = job->arena;
  const char *name = file_base_name(job->stem), *plain = plain_name(arena, name);
  const char *pages_name = arena_printf(arena, "%s%s", plain, job->ending);
  PendingFile *frame = export_job_begin_file(job, export_job_companion(job));
  if (!frame) return false;
  write_frame(job, pages_name, frame->stream);
  int folder_length = (int)(name - job->stem);
  return plain == name ||
         copy_pages(job, pages,
                    arena_printf(arena, "%.*s%s", folder_length, job->stem, pages_name));
}
