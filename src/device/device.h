// Which back ends this machine has.
#pragma once

#include "base/error.h"
#include "trace/trace.h"

typedef struct {
  bool built_with_cuda;
  bool available;
  char name[256];     // "NVIDIA H100 80GB HBM3"
  char absence[256];  // Why there is none: "no NVIDIA driver was found".
  int major, minor, multiprocessors;
  int driver_version, runtime_version;  // As CUDA numbers them: 13000 is 13.0.
  size_t memory_bytes;
} GpuInfo;

// Looks once. The first call can take a second or more, so a window makes it on a worker.
const GpuInfo *device_gpu(void);
// "13.0" for 13000.
const char *device_version_text(Arena *arena, int version);
// As a trace names it: the GPU's model, or "CPU emulation".
const char *device_name(Backend backend);
// Settles BACKEND_AUTO. BACKEND_CUDA with no GPU is a machine error.
bool device_choose(Backend wanted, Backend *chosen, Error *error);
