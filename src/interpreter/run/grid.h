// Runs a launch's blocks. Those that are checked run first, on one processor, while the time for
// checking lasts; the rest run on all.
#pragma once

#include "interpreter/running.h"

typedef ARRAY(Worker *) WorkerArray;

// Returns the workers that took part. Each has an arena for the caller to free.
WorkerArray grid_run(Run *run);
