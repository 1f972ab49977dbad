// Gives each kernel that follows its plain name, by which the driver finds it.
#pragma once

#undef __global__
#define __global__ extern "C" __attribute__((global))
