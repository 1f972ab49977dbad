// Our own CUDA runtime, for a child process that runs a user's host code. There is one a process.
#pragma once

#include "interpreter/machine.h"

enum { RUNTIME_DEFAULT_MEBIBYTES = 4096 };

// What another process can see of the run, in memory that both share. It is written in ways that
// cannot fail, so it holds even when the host code has ruined the heap.
typedef struct {
  Progress progress;         // Cancel it and send process_interrupt to have `stop` called.
  atomic_bool is_computing;  // The device is at work, and not the host code.
  atomic_bool is_stopping;
  bool has_timed;   // The program asked for the time between events.
  SourceLine line;  // Where it stopped.
  // The crash that stopped it, if the message is not empty.
  FindingKind kind;
  char message[768];
} RuntimeWatch;

typedef struct {
  Machine *machine;
  const Compiled *compiled;
  int64_t memory_limit;  // Of the device, in bytes; 0 for the default.
  int most_launches;     // After which it is a timeout; 0 for no limit.
  // Of the processor's time in host code, after which it is a timeout; 0 for no limit.
  double host_seconds;
  bool uses_gpu;  // Each launch that is safe also runs on the GPU, and is compared.
  // Called when the host code cannot go on, and must not return. `refusal` is NULL after a crash
  // or a timeout, whose fault the machine then has, and after exit(); `status` is the program's.
  void (*stop)(const Error *refusal, int status);
  // The rest may be NULL. This one stands in for `stop` after exit(), and returns, so that the
  // program's files are flushed.
  void (*exiting)(void);
  RuntimeWatch *watch;
  // Told of results as the host gets them: each copy back, and managed arrays when their life ends.
  void (*handed_back)(const Region *region, int64_t offset, int64_t size, SourceLine line);
} RuntimeOptions;

// For CompileOptions.runtime_calls.
NameArray runtime_call_names(Arena *arena);
// For MachineOptions. As on a GPU, the text is written when the host next waits.
void runtime_print(const char *text, size_t size);
void runtime_complain(const char *line);
// Whether there is a GPU for `uses_gpu`. If not, a machine error says why.
bool runtime_find_gpu(Error *error);

// Catches the host code's crashes from now on, and loads its library, if it has one.
bool runtime_open(const RuntimeOptions *options, Error *error);
// A function of the library, or NULL.
void (*runtime_function(const char *name))(void);
// After machine_reset: forgets allocations, streams, errors and the time spent.
void runtime_reset(void);
// What <<<>>> does on the default stream, with CUDA's checks of the shape.
void runtime_launch(const MachineLaunch *launch);
// Call it before machine_trace. Returns the GPU's name if any launch ran on it, or NULL.
const char *runtime_finish(void);
