// The standard streams, and the signals by which a person or a script stops the program.
#pragma once

#include <stdbool.h>
#include <stdio.h>

// Keeps a file that is opened later from taking the place of a closed standard stream, and makes
// a limit on file sizes an error, as a full disk is.
bool console_open(void);
bool console_is_terminal(FILE *stream);
int console_columns(void);  // Of standard output; 0 if it is no terminal.

// What standard input has ready, without waiting: the count of bytes, or -1 at its end.
int console_read_ready(char *bytes, int most);

// Ctrl-C, kill and a hang-up call `handler` in place of ending the program. One that was ignored,
// as by nohup, stays so.
void console_catch_stops(void (*handler)(int signal));
void console_release_stops(void);
// Ends the program as `signal` would have, which stops a calling script too. Safe in `handler`.
void console_end_by(int signal);
