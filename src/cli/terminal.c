#include "cli/terminal.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/integers.h"
#include "base/platform/console.h"
#include "base/platform/environment.h"
#include "base/text.h"
#include "input/document.h"

static bool has_styles;
static int columns = 100;
static bool uses_stderr;

static FILE *report(void) {
  return uses_stderr ? stderr : stdout;
}

static bool takes_styles(FILE *stream) {
  const char *kind = environment_variable("TERM");
  return console_is_terminal(stream) && !environment_variable("NO_COLOR") && kind &&
         !text_equal(kind, "dumb");
}

void terminal_open(void) {
  if (!console_open()) exit(ERROR_MACHINE);
  has_styles = takes_styles(stdout);
  if (console_columns()) columns = int_max(console_columns(), 40);
}

void terminal_report_on_stderr(void) {
  fflush(stdout);
  uses_stderr = true;
  has_styles = takes_styles(stderr);
}

bool terminal_flush(Error *error) {
  if (fflush(stdout) == 0 && !ferror(stdout)) return true;
  return error_set(error, ERROR_MACHINE, "cannot write to standard output: %s",
                   strerror(errno ? errno : EIO));
}

int terminal_columns(void) {
  return columns;
}

bool terminal_has_styles(void) {
  return has_styles;
}

int terminal_print(Style style, const char *format, ...) {
  static const char *const codes[] = {[STYLE_STRONG] = "1",
                                      [STYLE_FAINT] = "2",
                                      [STYLE_GOOD] = "1;32",
                                      [STYLE_BAD] = "1;31",
                                      [STYLE_UNSURE] = "1;33"};
  bool styled = has_styles && style != STYLE_PLAIN;
  if (styled) fprintf(report(), "\033[%sm", codes[style]);
  va_list arguments;
  va_start(arguments, format);
  int bytes = vfprintf(report(), format, arguments);
  va_end(arguments);
  if (styled) fprintf(report(), "\033[0m");
  return bytes;
}

int terminal_width_of(const char *text) {
  return document_characters(text, text + strlen(text));
}

void terminal_print_padded(Style style, const char *text, int width) {
  terminal_print(style, "%s", text);
  fprintf(report(), "%*s", int_max(0, width - terminal_width_of(text)), "");
}

void terminal_print_wrapped(const char *text, int indent) {
  int limit = int_min(columns, 100), column = indent;
  while (*text) {
    int length = (int)strcspn(text, " \n"), width = document_characters(text, text + length);
    if (column > indent && (column + 1 + width > limit || text[-1] == '\n')) {
      fprintf(report(), "\n%*s", indent, "");
      column = indent;
    }
    if (column > indent) column += fprintf(report(), " ");
    fprintf(report(), "%.*s", length, text);
    column += width;
    text += length + (text[length] != '\0');
  }
  fprintf(report(), "\n");
}

void terminal_message(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("upsweep: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
}

void terminal_point_at(Arena *arena, NumbersSource source, const Error *error) {
  ErrorExcerpt excerpt;
  if (!source.text || !document_excerpt(arena, source.text, source.size, error, &excerpt)) return;
  fprintf(stderr, "  %s\n  %*s", excerpt.text, excerpt.before, "");
  for (int i = 0; i < excerpt.length; i++) fputc('^', stderr);
  fputc('\n', stderr);
}
