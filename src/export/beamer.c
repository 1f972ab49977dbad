// The pages carry their own title and fill the frame, so it compiles whatever script the title is
// in. Where --parts leaves the title out of them, it becomes the frame's title instead.
#include "export/beamer.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>
#include <zlib.h>

#include "base/text.h"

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

static bool copy_pages(Job *job, PendingFile *pages, const char *path) {
  FileContents contents;
  if (!file_finish(pages, job->error) ||
      !file_read(job->arena, pages->temporary_path, INT_MAX / 2, &contents, job->error))
    return false;
  PendingFile *copy = job_begin_file(job, path);
  if (copy) fwrite(contents.bytes, 1, contents.size, copy->stream);
  return copy && file_finish(copy, job->error);
}

static void write_frame(const Job *job, const char *pages_name, FILE *stream) {
  bool titled = job->options->has_parts && !(job->options->parts & PART_TITLE);
  fprintf(stream,
          "%% A Beamer frame from upsweep, with an overlay for each step. \\input it, and keep\n"
          "%% %s beside it.\n"
          "\\edef\\upsweeppages{\\ifdefined\\CurrentFilePath\n"
          "  \\ifx\\CurrentFilePath\\empty\\else\\CurrentFilePath/\\fi\\fi %s}\n"
          "\\begin{frame}%s\n",
          pages_name, pages_name, titled ? "" : "[plain]");
  if (titled) fprintf(stream, "  \\frametitle{%s}\n", escaped(job->arena, job->title));
  const char *size = titled ? "width=\\linewidth,height=0.78\\textheight"
                            : "width=\\paperwidth,height=\\paperheight";
  // A box of no height, so that a page as large as the paper overfills nothing.
  fputs(titled ? "  \\centering\n"
               : "  \\nointerlineskip\\vbox to 0pt{\\vss\\makebox[\\linewidth]{%\n",
        stream);
  for (int page = 1; page <= job->count; page++)
    fprintf(stream, "  \\includegraphics<%d>[page=%d,%s,keepaspectratio]{\\upsweeppages}%%\n", page,
            page, size);
  fprintf(stream, "%s\\end{frame}\n", titled ? "" : "  }\\vss}\n");
}

bool beamer_export(Job *job, PendingFile *pages) {
  Arena *arena = job->arena;
  const char *name = file_base_name(job->stem), *plain = plain_name(arena, name);
  const char *pages_name = arena_printf(arena, "%s%s", plain, job->ending);
  PendingFile *frame = job_begin_file(job, arena_printf(arena, "%s.tex", job->stem));
  if (!frame) return false;
  write_frame(job, pages_name, frame->stream);
  int folder_length = (int)(name - job->stem);
  return plain == name ||
         copy_pages(job, pages,
                    arena_printf(arena, "%.*s%s", folder_length, job->stem, pages_name));
}
