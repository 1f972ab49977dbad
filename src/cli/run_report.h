// A run for a person to read, in parts that commands put together.
#pragma once

#include "analysis/analysis.h"

// What was run, and on which device.
void run_report_heading(Arena *arena, const Trace *trace);
void run_report_counters(Arena *arena, const Analysis *analysis);
// The output, and whether it is the serial answer. Unless `full`, a long one is cut short.
void run_report_verdict(Arena *arena, const Analysis *analysis, bool full);
void run_report_findings(Arena *arena, const FindingArray *findings);
