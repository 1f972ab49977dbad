// A run of a user's program for a person to read, in parts that commands put together.
#pragma once

#include "analysis/analysis.h"

// What was run and where, each launch, and the counters.
void program_report_launches(Arena *arena, const Analysis *analysis);
// Findings and then warnings, each over the lines of source that take part.
void program_report_findings(Arena *arena, const Analysis *analysis);
// What was found, and what was and was not checked. `has_reference` is whether the answer was.
void program_report_verdict(Arena *arena, const Trace *trace, bool has_reference);
