// Makes one of a case's launches on the emulated device.
#pragma once

#include "exercise/cases.h"
#include "interpreter/machine.h"

// The kernel of that name whose parameters fit the launch. NULL, with the reason, if there is none.
const Kernel *call_find_kernel(Arena *arena, Machine *machine, const CasePlan *plan,
                               const CaseLaunch *launch, Error *error);
// A kernel with an extern __shared__ array gets all that there is, if the launch names no size.
bool call_lends_shared(const Kernel *kernel, const CaseLaunch *launch);
// `regions` has the plan's arrays. NULL if CUDA would refuse the launch, which is then a fault.
const LaunchOutcome *call_launch(Arena *arena, Machine *machine, const Kernel *kernel,
                                 const CaseLaunch *launch, Region *const *regions);
