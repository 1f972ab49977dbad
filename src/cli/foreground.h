// Long work in the foreground. Between foreground_begin and foreground_end, Ctrl-C cancels the job
// so that it can clean up, and a terminal shows how far it has come. One job runs at a time.
#pragma once

#include "base/progress.h"

Progress *foreground_begin(const char *label);
// Takes the meter off the terminal, before a user's program prints there.
void foreground_make_way(void);
void foreground_end(void);
// If a signal cancelled a job, ends the program by that signal, which stops a calling script too.
void foreground_exit_if_interrupted(void);
