// Each family's plain loop on the CPU: a contender, and the answer that the others must give.
#pragma once

#include "bench/gpu/work.h"

// Returns how many 32-bit values it wrote.
int serial_run(const Work *work);
