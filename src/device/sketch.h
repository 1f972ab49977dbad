// A launch plan written down without being run, so that it can be repeated with other kernels.
#pragma once

#include "trace/trace.h"

typedef struct {
  const char *kernel;
  Dim3 grid, block;
  const int *arguments;  // Buffers and ints, as the kernel's parameters are.
} SketchedLaunch;

typedef struct {
  ARRAY(SketchedLaunch) launches;
  const Buffer *buffers;
  int buffer_count;
  IntArray zeroed_buffers;
} Sketch;
