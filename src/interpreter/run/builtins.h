// printf, assert, malloc and free in a kernel, and the instructions that end a launch.
#pragma once

#include "interpreter/running.h"

void builtin_run(const WarpStep *step);
