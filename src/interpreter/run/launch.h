// One launch, from its arguments to its report.
#pragma once

#include "interpreter/state.h"

// The result is in `machine->outcome`.
void launch_run(Machine *machine, LinkedKernel *linked, const MachineLaunch *launch);
