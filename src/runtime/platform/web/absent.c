// A browser runs no user's program. These are all that is asked before that is found out.
#include "runtime/runtime.h"

NameArray runtime_call_names(Arena *arena) {
  (void)arena;
  return (NameArray){0};
}

bool runtime_find_gpu(Error *error) {
  return error_set(error, ERROR_MACHINE, "a browser cannot use a CUDA GPU");
}
