// Programs include this for its clock. As with nvcc's defaults, OpenMP's pragmas are ignored, so
// there is one thread.
#pragma once

#include <time.h>

static __inline__ double omp_get_wtime(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

#define omp_get_thread_num() 0
#define omp_get_num_threads() 1
#define omp_get_max_threads() 1
#define omp_get_num_procs() 1
#define omp_set_num_threads(count) ((void)(count))
