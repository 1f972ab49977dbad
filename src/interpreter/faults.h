// The faults and notes of a run. Each cause is told once, and its effects not at all.
#pragma once

#include "interpreter/running.h"

// NULL if one of this kind and chief line is known already, or if there are too many.
Found *faults_add(Machine *machine, FindingKind kind, bool is_warning, SourceLine line);
void found_add_line(Found *found, SourceLine line);
void found_set_cell(Found *found, const Area *area, int64_t offset);
// Whether it is only what an earlier fault led to.
bool faults_is_effect(const Machine *machine, const Found *found);
void faults_note(Machine *machine, const char *note);

// For a thread's fault. If it is new, the machine stays locked until report_close.
Found *report_open(const WarpStep *step, FindingKind kind, bool is_warning, Actor actor);
void report_close(const WarpStep *step, Found *found, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
