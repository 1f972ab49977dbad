// A sketched launch on a GPU build that records nothing.
#pragma once

#include "base/text.h"
#include "device/gpu_builds.h"
#include "device/sketch.h"
#include "recorder/record.h"

// Bound beforehand, so that timing a launch does not time a search.
typedef struct {
  void *kernel;
  Dim3 grid, block;
  void *values[MAX_KERNEL_ARGUMENTS];
} PlainLaunch;

// `memory` has each buffer's address, and a null pointer at NO_BUFFER.
static inline bool plain_launch_bind(GpuBuild build, const SketchedLaunch *launch, void **memory,
                                     PlainLaunch *bound, Error *error) {
  const KernelEntry *entry = CATALOG_KERNELS;
  while (!text_equal(entry->name, launch->kernel)) entry++;
  *bound = (PlainLaunch){gpu_kernel(build, entry->name, error), launch->grid, launch->block, {0}};
  for (int i = 0; entry->parameters[i]; i++)
    bound->values[i] = entry->parameters[i] == 'i' ? (void *)&launch->arguments[i]
                                                   : (void *)&memory[launch->arguments[i]];
  return bound->kernel;
}

static inline bool plain_launch_start(const PlainLaunch *launch, Error *error) {
  return gpu_launch(launch->kernel, launch->grid, launch->block, launch->values, error);
}
