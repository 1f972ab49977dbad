// The records of a saved run. Files outlive this code: add a field only at the end of its record,
// where zero means what its absence meant. Any other change, including a new enum value that an
// older reader would refuse, needs a new version in saved_run.c.
#pragma once

#include "trace/codec.h"
#include "trace/trace.h"

// Writes `trace` or fills it in, as the codec is set. What is read has not been validated.
void run_records_code(Codec *codec, Trace *trace);
