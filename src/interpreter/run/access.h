// Loads, stores and atomics.
#pragma once

#include "interpreter/running.h"

void access_run(const WarpStep *step);
