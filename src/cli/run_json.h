// A run as JSON; docs/json.md lists the fields.
#pragma once

#include "analysis/analysis.h"
#include "cli/json.h"

// Writes the run's members and leaves the object open for more. To report other findings, pass a
// copy of the Analysis that holds them.
void run_json_write(JsonWriter *writer, const Analysis *analysis);
// The same without the arrays and the steps.
void run_json_write_brief(JsonWriter *writer, const Analysis *analysis);
