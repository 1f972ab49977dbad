// Every kernel, traced, for the CPU.

#include "kernel_sources.inc"
#include "recorder/registry.cuh"

const KernelEntry CPU_KERNELS[] = {
#include "kernel_entries.inc"
    {}};
