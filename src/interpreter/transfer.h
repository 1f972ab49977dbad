// Copies and fills.
#pragma once

#include "interpreter/state.h"

void transfer_run(Machine *machine, const Transfer *transfer);
