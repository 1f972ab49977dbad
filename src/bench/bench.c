#include "bench/bench.h"

#include "device/device.h"

#ifdef UPSWEEP_HAS_CUDA
#include "bench/gpu/ladder.h"
#endif

const char *bench_absence(void) {
  if (!device_gpu()->available) return device_gpu()->absence;
#ifdef UPSWEEP_HAS_CUDA
  return NULL;
#else
  return "only the Linux build has NVIDIA's libraries to compare with";
#endif
}

bool bench_run(Arena *arena, BenchRequest request, Progress *progress, BenchResults *results,
               Error *error) {
#ifdef UPSWEEP_HAS_CUDA
  if (!bench_absence()) return ladder_measure(arena, request, progress, results, error);
#else
  (void)arena, (void)request, (void)progress, (void)results;
#endif
  return error_set(
      error, ERROR_MACHINE,
      "bench needs an NVIDIA GPU, and %s; the window's Benchmarks screen shows recorded results",
      bench_absence());
}
