// The one device that a program sees. Its limits are those of compute capability 8.0.
#pragma once

#include "runtime/call.h"

enum {
  DEVICE_PROCESSORS = 32,
  DEVICE_THREADS_A_PROCESSOR = 2048,
  DEVICE_BLOCKS_A_PROCESSOR = 32,
  DEVICE_SHARED_A_PROCESSOR = 164 << 10,
  DEVICE_SHARED_RESERVED = 1 << 10,  // Of that, for each block.
  DEVICE_SHARED_A_BLOCK = 48 << 10,
  DEVICE_SHARED_ON_REQUEST = DEVICE_SHARED_A_PROCESSOR - DEVICE_SHARED_RESERVED,
  DEVICE_MOST_BLOCK_Z = 64,
  DEVICE_MOST_GRID_X = INT32_MAX,
  DEVICE_MOST_GRID_YZ = 65535,
};

void device_reset(void);
cudaError_t device_check(int device);
int device_cuda_version(void);  // As the compiler's own runtime would give it: 13000 for 13.0.
