#include "bench/gpu/testbed.h"

#include <string.h>

#include "base/integers.h"
#include "base/random.h"
#include "bench/gpu/serial.h"
#include "device/device.h"
#include "yardstick/yardstick.h"

enum {
  LEAST_CAPACITY = 1 << 17,  // Room for the awkward sizes.
  MOST_CAPACITY = 1 << 28,
  MEMORY_ARRAYS = 3,
  ARRAYS_AT_ONCE = 12,    // Ours, and the three of the catalog's pack with their sums.
  SPARE_BYTES = 1 << 25,  // For CUB's histogram, however small its input.
  EQUAL_BYTE = 7,
  SPOILED_BYTE = 0xAA,
  LARGEST_SERIAL_PRODUCT = 1 << 20,  // A larger one would take the CPU a minute.
};

bool runtime_succeeded(cudaError_t status, Error *error) {
  return status == cudaSuccess ||
         error_set(error, ERROR_MACHINE, "CUDA failed: %s", cudaGetErrorString(status));
}

static bool find_capacity(int largest_n, Testbed *bench, Error *error) {
  size_t free_bytes = 0, total_bytes = 0;
  int l2_bytes = 0;
  if (!CUDA_CALL(error, cuMemGetInfo_v2, &free_bytes, &total_bytes) ||
      !CUDA_CALL(error, cuDeviceGetAttribute, &l2_bytes, CUDA_L2_BYTES, cuda_driver(error)->device))
    return false;
  bench->l2_bytes = l2_bytes;
  bench->capacity = LEAST_CAPACITY;
  while (bench->capacity <= int_min(largest_n, MOST_CAPACITY) / 2 &&
         (size_t)bench->capacity * 2 * sizeof(int) * ARRAYS_AT_ONCE < free_bytes)
    bench->capacity *= 2;
  return true;
}

static int factor_cells(const Testbed *bench) {
  return int_min(bench->capacity, BENCH_FAMILIES[BENCH_PRODUCT].largest_n);
}

static void fill_host(Arena *arena, Testbed *bench) {
  size_t size = (size_t)bench->capacity * sizeof(int);
  unsigned *bits = arena_alloc(arena, size);
  float *factors = ARENA_ARRAY(arena, float, 2 * factor_cells(bench));
  Random random = {1};
  for (int i = 0; i < bench->capacity; i++) bits[i] = (unsigned)random_next(&random);
  for (int i = 0; i < 2 * factor_cells(bench); i++)
    factors[i] = (float)(random_next(&random) % 7) + 1;
  bench->host = (Arrays){bits, factors, memset(arena_alloc(arena, size), EQUAL_BYTE, size),
                         arena_alloc(arena, size), arena_alloc(arena, size)};
}

bool testbed_open(Arena *arena, int largest_n, Testbed *bench, Error *error) {
  *bench = (Testbed){0};
  if (!find_capacity(largest_n, bench, error)) return false;
  fill_host(arena, bench);
  size_t size = (size_t)bench->capacity * sizeof(int);
  size_t factors = 2 * (size_t)factor_cells(bench) * sizeof(float);
  bench->memory_size = MEMORY_ARRAYS * size + SPARE_BYTES;
  bench->tuned = (TunedScratch){.size = tuned_scratch_size(bench->capacity),
                                .multiprocessors = device_gpu()->multiprocessors};
  Arrays *device = &bench->device;
  return CUDA_CALL(error, cuMemAlloc_v2, &device->random, size) &&
         CUDA_CALL(error, cuMemAlloc_v2, &device->factors, factors) &&
         CUDA_CALL(error, cuMemAlloc_v2, &device->equal, size) &&
         CUDA_CALL(error, cuMemAlloc_v2, &device->out, size) &&
         CUDA_CALL(error, cuMemAlloc_v2, &device->memory, bench->memory_size) &&
         CUDA_CALL(error, cuMemAlloc_v2, &bench->expected, size) &&
         CUDA_CALL(error, cuMemAlloc_v2, &bench->count, sizeof(int)) &&
         CUDA_CALL(error, cuMemAlloc_v2, &bench->tuned.memory, bench->tuned.size) &&
         CUDA_CALL(error, cuMemcpyHtoD_v2, device->random, bench->host.random, size) &&
         CUDA_CALL(error, cuMemcpyHtoD_v2, device->factors, bench->host.factors, factors) &&
         cuda_fill(device->equal, EQUAL_BYTE, size, error) &&
         cuda_fill(bench->tuned.memory, 0, bench->tuned.size, error) &&
         CUDA_CALL(error, cuEventCreate, &bench->start, 0) &&
         CUDA_CALL(error, cuEventCreate, &bench->stop, 0);
}

void testbed_close(Testbed *bench) {
  const Arrays *device = &bench->device;
  void *memory[] = {device->random, device->factors, device->equal, device->out,
                    device->memory, bench->expected, bench->count,  bench->tuned.memory};
  for (int i = 0; i < COUNT_OF(memory); i++) cuda_free(memory[i]);
  if (bench->start) cuda_driver(&(Error){0})->cuEventDestroy_v2(bench->start);
  if (bench->stop) cuda_driver(&(Error){0})->cuEventDestroy_v2(bench->stop);
}

Work testbed_work(Testbed *bench, Work problem, bool on_host, bool all_equal) {
  const Arrays *arrays = on_host ? &bench->host : &bench->device;
  problem.in = problem.family == BENCH_PRODUCT ? arrays->factors
               : all_equal                     ? arrays->equal
                                               : arrays->random;
  problem.with = (const float *)arrays->factors + factor_cells(bench);
  problem.out = arrays->out;
  problem.memory = arrays->memory;
  problem.memory_size = bench->memory_size;
  problem.count = bench->count;
  problem.tuned = &bench->tuned;
  return problem;
}

bool testbed_expect(Testbed *bench, Work problem, bool all_equal, Error *error) {
  if (problem.family == BENCH_PRODUCT && problem.n > LARGEST_SERIAL_PRODUCT) {
    Work work = testbed_work(bench, problem, false, false);
    bench->expected_count = work.n;
    return runtime_succeeded(
        yardstick_product(work.in, work.with, bench->expected, work.rows, work.columns), error);
  }
  Work work = testbed_work(bench, problem, true, all_equal);
  bench->expected_count = serial_run(&work);
  return CUDA_CALL(error, cuMemcpyHtoD_v2, bench->expected, work.out,
                   (size_t)bench->expected_count * sizeof(int));
}

bool testbed_spoil(const Testbed *bench, Error *error) {
  return cuda_fill(bench->device.out, SPOILED_BYTE, (size_t)bench->expected_count * sizeof(int),
                   error);
}

bool testbed_verify(const Testbed *bench, Error *error) {
  int count = bench->expected_count, first = count;
  if (!CUDA_CALL(error, cuMemcpyHtoD_v2, bench->count, &first, sizeof first) ||
      !runtime_succeeded(yardstick_compare(bench->device.out, bench->expected, count, bench->count),
                         error) ||
      !CUDA_CALL(error, cuMemcpyDtoH_v2, &first, bench->count, sizeof first))
    return false;
  return first == count ||
         error_set(error, ERROR_MACHINE, "output %d differs from the serial loop's", first);
}
