// Our own CUDA runtime, for a child process that runs a user's host code. There is one a process.
#pragma once

#include "interpreter/machine.h"

typedef struct {
  Machine *machine;
  const Compiled *compiled;
  int64_t memory_limit;  // Of the device, in bytes; 0 for the default.
  int most_launches;     // After which it is a timeout; 0 for no limit.
  bool uses_gpu;         // Each launch that is safe also runs on the GPU, and is compared.
  // Called when the host code cannot go on, and must not return. `refusal` is NULL after a crash
  // or a timeout, whose fault the machine then has; `status` is the program's.
  void (*stop)(const Error *refusal, int status);
} RuntimeOptions;

// For CompileOptions.runtime_calls.
NameArray runtime_call_names(Arena *arena);

// Catches the host code's crashes from now on, and loads its library, if it has one.
bool runtime_open(const RuntimeOptions *options, Error *error);
// A function of the library, or NULL.
void (*runtime_function(const char *name))(void);
// After machine_reset: forgets allocations, streams and errors.
void runtime_reset(void);
// What <<<>>> does on the default stream, with CUDA's checks of the shape.
void runtime_launch(const MachineLaunch *launch);
// Call it before machine_trace. Returns the GPU's name if any launch ran on it, or NULL.
const char *runtime_finish(void);
