// Where a function keeps the source's variables, from its debug information.
#pragma once

#include "ptx/decoder.h"

// Names the code's registers, and lists its variables and inlined calls. Call it once the body is
// read, and before any instruction is taken out.
void places_find(Decoder *decoder, const PtxFunction *function);
