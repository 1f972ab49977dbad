// Every kernel, traced, for the CPU.

#include "kernel_sources.inc"
#include "recorder/registry.cuh"

const KernelEntry CATALOG_KERNELS[] = {
#include "kernel_entries.inc"
    {}};
