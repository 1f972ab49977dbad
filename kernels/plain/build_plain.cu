// Every kernel, with nothing recorded, for the GPU.

#define UPSWEEP_PLAIN
#include "recorder/c_names.cuh"

// T is int, except in the files that `bench` times on other data.
#define TIMED_ON(type, file)  \
  namespace plain_gpu::file { \
  using T = type;             \
  }
TIMED_ON(float, fusion_matmul_cu)
TIMED_ON(float, tiles_matmul_tiled_cu)
TIMED_ON(unsigned char, move_histogram_cu)
TIMED_ON(unsigned char, move_histogram_private_cu)
TIMED_ON(unsigned, move_bitonic_sort_cu)
TIMED_ON(unsigned, move_bitonic_global_cu)

#include "kernel_sources.inc"
