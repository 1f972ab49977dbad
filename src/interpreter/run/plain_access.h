// The usual load or store: four bytes a lane, all in one array, in bounds and set.
#pragma once

#include "interpreter/running.h"

// Does what access_run would, or else returns false and changes nothing. `active` is all ones in
// each of the step's lanes. The block must not be recorded or watched.
bool plain_access_run(const WarpStep *step, const uint64_t *active);
