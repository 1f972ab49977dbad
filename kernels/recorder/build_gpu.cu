// Every kernel, traced, for the GPU.

#include "kernel_sources.inc"
#include "recorder/registry.cuh"

const KernelEntry CUDA_KERNELS[] = {
#include "kernel_entries.inc"
    {}};

const void *cuda_recorder_symbol(void) {
  return &traced_gpu::launch_recorder;
}
