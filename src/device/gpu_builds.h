// The catalog's kernels as nvcc compiled them for the GPU. They are built into the program.
#pragma once

#include "base/error.h"
#include "trace/trace.h"

typedef enum {
  GPU_TRACED,
  GPU_PLAIN,      // Nothing is recorded. Only this one is ever timed.
  GPU_DROPPABLE,  // The same, skipping the __syncthreads() on the line in `dropped_line`.
  GPU_BUILD_COUNT
} GpuBuild;

// The CUDA that compiled them, such as 13000; 0 if the program was built without it.
int gpu_builds_version(void);
// NULL on failure. A build is loaded when it is first wanted.
void *gpu_kernel(GpuBuild build, const char *name, Error *error);
bool gpu_set_variable(GpuBuild build, const char *name, const void *value, size_t size,
                      Error *error);
// Queues it on the default stream. `arguments` has a pointer to each.
bool gpu_launch(void *kernel, Dim3 grid, Dim3 block, void *const *arguments, Error *error);
