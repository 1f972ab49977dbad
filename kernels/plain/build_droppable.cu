// The plain build again, with a __syncthreads() that can be skipped. It is never timed.

#define UPSWEEP_PLAIN
#define RECORDER_NAMESPACE droppable_gpu

#include "recorder/c_names.cuh"

__constant__ int dropped_line;

static __device__ __forceinline__ void barrier_unless_dropped(int line) {
  if (line != dropped_line) __syncthreads();
}

#define __syncthreads() barrier_unless_dropped(__LINE__)

#include "kernel_sources.inc"
