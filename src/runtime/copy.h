// Copies and fills, with the checks that CUDA makes and those that it leaves out.
#pragma once

#include "runtime/memory.h"

// `rows` runs of `width` bytes, a pitch apart.
typedef struct {
  void *to;
  const void *from;
  size_t to_pitch, from_pitch, width, rows;
  enum cudaMemcpyKind kind;
  cudaStream_t stream;
  bool is_async;
} Copy;

cudaError_t copy_run(Copy copy);
// Warns of copies that were given a count of numbers and left the rest of their arrays behind.
void copy_report_short_ones(void);
