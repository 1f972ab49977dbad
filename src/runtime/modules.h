// The kernels and variables that the host code's library registers as it loads.
#pragma once

#include "runtime/call.h"

typedef struct {
  const void *stub;  // The host function that stands for it.
  int module;
  const char *symbol;
  const Kernel *kernel;
  int most_dynamic_shared;  // From cudaFuncSetAttribute, or -1.
  int carveout;
} Function;

cudaError_t modules_find_function(const void *stub, Function **function);
cudaError_t modules_find_variable(const void *symbol, Region **variable);
// The compute capability that a module was compiled for: 75 for 7.5.
int modules_target(int module);

void modules_reset(void);
// After cudaDeviceReset, variables have their first values again when they are next needed.
void modules_outdate_variables(void);
void modules_renew_variables(void);
