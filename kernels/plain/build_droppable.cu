// The plain build again, with a __syncthreads() that can be skipped. It is never timed.

#define UPSWEEP_PLAIN
#define RECORDER_NAMESPACE droppable_gpu

static __constant__ int dropped_line;

static __device__ __forceinline__ void barrier_unless_dropped(int line) {
  if (line != dropped_line) __syncthreads();
}

#define __syncthreads() barrier_unless_dropped(__LINE__)

#include "kernel_sources.inc"
#include "plain/plain_kernels.h"
#include "recorder/registry.cuh"

const KernelEntry DROPPABLE_KERNELS[] = {
#include "kernel_entries.inc"
    {}};

const void *droppable_line_symbol(void) {
  return &dropped_line;
}
