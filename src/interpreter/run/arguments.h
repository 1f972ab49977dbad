// A launch's arguments give its arrays their names and types.
#pragma once

#include "interpreter/running.h"

// Fills in `given` and `shared`.
void arguments_bind(Run *run);
void arguments_unbind(Run *run);
