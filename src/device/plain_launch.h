// A sketched launch on a build that records nothing. Only for a build with CUDA.
#pragma once

#include "base/text.h"
#include "device/cuda_call.h"
#include "device/sketch.h"
#include "recorder/record.h"

// Bound beforehand, so that timing a launch does not time a search.
typedef struct {
  const void *function;
  dim3 grid, block;
  void *values[MAX_KERNEL_ARGUMENTS];
} PlainLaunch;

// `memory` has each buffer's address, and a null pointer at NO_BUFFER.
static inline PlainLaunch plain_launch_bind(const KernelEntry *kernels,
                                            const SketchedLaunch *launch, int **memory) {
  const KernelEntry *kernel = kernels;
  while (!text_equal(kernel->name, launch->kernel)) kernel++;
  PlainLaunch bound = {kernel->function,
                       {launch->grid.x, launch->grid.y, 1},
                       {launch->block.x, launch->block.y, 1},
                       {0}};
  for (int i = 0; kernel->parameters[i]; i++)
    bound.values[i] = kernel->parameters[i] == 'i' ? (void *)&launch->arguments[i]
                                                   : (void *)&memory[launch->arguments[i]];
  return bound;
}

static inline bool plain_launch_start(PlainLaunch *launch, Error *error) {
  return CUDA_CALL(error, cudaLaunchKernel, launch->function, launch->grid, launch->block,
                   launch->values, 0, 0);
}
