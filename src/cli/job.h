// Long work in the foreground. Between job_begin and job_end, Ctrl-C cancels the job so that it can
// clean up, and a terminal shows how far it has come. One job runs at a time.
#pragma once

#include "base/progress.h"

Progress *job_begin(const char *label);
// Takes the meter off the terminal, before a user's program prints there.
void job_make_way(void);
void job_end(void);
// If a signal cancelled a job, ends the program by that signal, which stops a calling script too.
void job_exit_if_interrupted(void);
