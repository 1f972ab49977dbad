// The cause of a wrong answer, and the smallest case that has one, as text and as JSON.
#pragma once

#include "analysis/analysis.h"
#include "catalog/smaller.h"
#include "cli/json.h"

// Each does nothing if there is none.
void why_report_print(Arena *arena, const Analysis *analysis);
void why_report_write(JsonWriter *writer, const Analysis *analysis, json_t *cell);
void why_report_print_smaller(Arena *arena, SmallerCase smaller);
void why_report_write_smaller(JsonWriter *writer, SmallerCase smaller);
