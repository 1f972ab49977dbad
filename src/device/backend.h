// What the CPU and the GPU each provide: memory, and one launch.
#pragma once

#include <stddef.h>

#include "base/error.h"
#include "base/progress.h"
#include "recorder/record.h"
#include "trace/trace.h"

typedef struct {
  const KernelEntry *kernel;
  int blocks, threads;
  Dim3 grid, block;  // The same, by their sides.
  void **arguments;  // A pointer to each.
  Recorder recorder;
  Schedule schedule;
  uint64_t schedule_seed;
  Progress *progress;
  double progress_from, progress_to;  // This launch's share of the run.
} LaunchRequest;

// `state` is the back end's own, for one run.
typedef struct {
  void *(*open)(Error *error);
  void (*close)(void *state);
  void *(*allocate)(size_t size, Error *error);  // Zeroed.
  void (*release)(void *memory, size_t size);
  bool (*clear)(void *memory, size_t size, Error *error);
  bool (*upload)(void *memory, const void *host, size_t size, Error *error);
  bool (*download)(void *host, const void *memory, size_t size, Error *error);
  // Returns when the launch has ended.
  bool (*launch)(void *state, LaunchRequest *request, Error *error);
  void *(*allocate_unset)(size_t size, Error *error);  // With any contents. May be NULL.
} DeviceBackend;

const DeviceBackend *cpu_backend(void);
const DeviceBackend *cuda_backend(void);
