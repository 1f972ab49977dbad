// Every kernel, traced, for the GPU.

#include "recorder/c_names.cuh"

#include "kernel_sources.inc"
