// Every kernel, with nothing recorded, for the GPU.

#define UPSWEEP_PLAIN
#include "kernel_sources.inc"
#include "plain/plain_kernels.h"
#include "recorder/registry.cuh"

const KernelEntry PLAIN_KERNELS[] = {
#include "kernel_entries.inc"
    {}};
