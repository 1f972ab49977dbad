// Results go to stdout, fitted to the terminal if it is one; messages go to stderr.
#pragma once

#include "options/option.h"

typedef enum { STYLE_PLAIN, STYLE_STRONG, STYLE_FAINT, STYLE_GOOD, STYLE_BAD, STYLE_UNSURE } Style;

void terminal_open(void);
// From now on results go to stderr too, since stdout is a user's program's.
void terminal_report_on_stderr(void);
// Fails if anything written to stdout was lost.
bool terminal_flush(Error *error);

int terminal_columns(void);
// Whether styles show: stdout is a terminal, and NO_COLOR is not set.
bool terminal_has_styles(void);
int terminal_print(Style style, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Ends the line. The cursor is at column `indent`, where later lines begin too.
void terminal_print_wrapped(const char *text, int indent);
// Left-aligned in `width` characters, which printf would count in bytes.
void terminal_print_padded(Style style, const char *text, int width);
int terminal_width_of(const char *text);

// A line on stderr, after the program's name.
void terminal_message(const char *format, ...) __attribute__((format(printf, 1, 2)));
// The line of `source` that `error` is about, with carets under the fault.
void terminal_point_at(Arena *arena, NumbersSource source, const Error *error);
