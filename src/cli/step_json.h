// A run's steps as JSON. They are most of what `run --json` prints.
#pragma once

#include "analysis/analysis.h"
#include "cli/json.h"

void step_json_write_all(JsonWriter *writer, const Analysis *analysis);
json_t *step_json_cell(const Trace *trace, Cell cell);  // ["s@2", 5]
json_t *step_json_memory(const MemoryCounters *memory);
