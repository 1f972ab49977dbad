// Launching kernels, and questions about them.
#pragma once

#include "runtime/call.h"

void launch_reset(void);
