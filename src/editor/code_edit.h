// Editing that knows that the text is C: indentation, comments and brackets. And finding.
// Each change is one step of undo, and returns false if the text would be too long.
#pragma once

#include "editor/text_edit.h"

// As the text has it: a tab, or two or four spaces.
const char *code_indent_unit(const char *text);

// A closing brace at the start of a line goes under the line that opened it.
bool code_type(TextEdit *edit, const char *text);
// With its line ends as the text has them, and plain spaces for a web page's no-break ones.
bool code_paste(TextEdit *edit, const char *text);
bool code_break_line(TextEdit *edit);
// Moves the selected lines in (1) or out (-1). In with no selection is to the next stop.
bool code_indent(TextEdit *edit, int direction);
bool code_toggle_comment(TextEdit *edit);

// Where Backspace erases to: among the spaces that begin a line, the last stop.
int code_erase_target(const TextEdit *edit);
// Where Home goes: to the line's first word or, from there, to its start.
int code_home(const TextEdit *edit);

// The partner of the bracket at `position`, or -1. Those in comments and strings have none.
int code_matching_bracket(const char *text, int position);
// Where the comment or quotation that holds `position` starts, or else `position`. The functions
// here read from the start of the text, which may be cut there.
int code_piece_start(const char *text, int position);
bool code_is_in_block_comment(const char *text, int position);

// The first place at or after `from` (1), or the last before it (-1), going round the ends and
// ignoring case. -1 if there is none.
int code_find(const char *text, const char *sought, int from, int direction);
// How many places start before `position`.
int code_count_found(const char *text, const char *sought, int position);
