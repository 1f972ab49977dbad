// The verdict on a solution, for a person to read and as JSON.
#pragma once

#include "cli/json.h"
#include "exercise/judge.h"

// `source` is the solution's file, for quoting its lines; its text may be NULL.
void judgement_report_findings(Arena *arena, const Judgement *judgement, SourceFile source);
void judgement_report(Arena *arena, const Judgement *judgement, SourceFile source, bool full);
// Leaves the object open for more.
void judgement_json_write(JsonWriter *writer, const Judgement *judgement);
