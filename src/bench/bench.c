#include "bench/bench.h"

#include "device/device.h"

#ifdef UPSWEEP_HAS_CUDA
#include "bench/gpu/ladder.h"
#endif

const char *bench_absence(void) {
  return device_gpu()->available ? NULL : device_gpu()->absence;
}

bool bench_run(Arena *arena, int largest_n, Progress *progress, BenchResults *results,
               Error *error) {
#ifdef UPSWEEP_HAS_CUDA
  if (device_gpu()->available) return ladder_measure(arena, largest_n, progress, results, error);
#else
  (void)arena, (void)largest_n, (void)progress, (void)results;
#endif
  return error_set(
      error, ERROR_MACHINE,
      "bench needs an NVIDIA GPU, and %s; the window's Benchmarks screen shows recorded results",
      device_gpu()->absence);
}
