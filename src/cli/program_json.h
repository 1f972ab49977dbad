// The members that a run's JSON has when it is of a user's program.
#pragma once

#include "cli/json.h"
#include "trace/trace.h"

// "compiler", "program", "launches", "blocks", "blocks_checked", "verdict" and "notes".
void program_json_write(JsonWriter *writer, const Trace *trace);
// "indices", if the steps have only some cells of an array.
void program_json_write_indices(JsonWriter *writer, const Trace *trace);
// Gives a finding its "lines", and the "file" and "files" that they are in.
void program_json_add_lines(json_t *finding, const Trace *trace, const Fault *fault);
