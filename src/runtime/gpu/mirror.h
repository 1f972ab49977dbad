// A copy on the GPU of the arrays that one launch uses. They lie at other addresses there, so the
// pointers in them and in the launch's arguments are translated.
#pragma once

#include "interpreter/machine.h"

typedef struct {
  Arena *arena;
  // Both by Region.number: its bytes before the launch, and its address on the GPU or 0.
  unsigned char **before;
  uint64_t *addresses;
  int count;
  uint64_t allocation;
} Mirror;

// Keeps the bytes of every live array. Call it before the launch.
Mirror mirror_begin(Arena *arena);
// Whether the launch is given, or leaves in memory, the address of a function, which cannot be
// translated.
bool mirror_holds_functions(const Mirror *mirror, const MachineLaunch *launch,
                            const LaunchOutcome *outcome);
// Puts on the GPU what the launch used, for one of the driver's modules, and returns the launch as
// it must be made there. Look to driver_failure for whether it worked.
MachineLaunch mirror_place(Mirror *mirror, void *module, const MachineLaunch *launch,
                           const LaunchOutcome *outcome);
// These bytes of the region as the GPU should hold them.
const unsigned char *mirror_translated(const Mirror *mirror, const Region *region,
                                       const unsigned char *bytes);
