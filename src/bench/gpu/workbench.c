#include "bench/gpu/workbench.h"

#include <string.h>

#include "base/random.h"
#include "bench/bench.h"
#include "device/device.h"
#include "yardstick/yardstick.h"

// The input, the output, the expected output, and the pack's three arrays with their sums.
enum { ARRAYS_AT_ONCE = 7 };

static bool find_capacity(int largest_n, Workbench *bench, Error *error) {
  size_t free_bytes, total_bytes;
  int l2_bytes;
  if (!CUDA_CALL(error, cudaMemGetInfo, &free_bytes, &total_bytes) ||
      !CUDA_CALL(error, cudaDeviceGetAttribute, &l2_bytes, cudaDevAttrL2CacheSize, 0))
    return false;
  bench->l2_bytes = l2_bytes;
  bench->capacity = BENCH_SMALLEST_N;
  while (bench->capacity <= largest_n / 2 &&
         (size_t)bench->capacity * 2 * sizeof(int) * ARRAYS_AT_ONCE < free_bytes)
    bench->capacity *= 2;
  return true;
}

static bool allocate_scratch(Workbench *bench, Error *error) {
  int n = bench->capacity;
  size_t sizes[3];
  if (!CUDA_CALL(error, yardstick_reduce, NULL, &sizes[0], NULL, NULL, n) ||
      !CUDA_CALL(error, yardstick_scan, NULL, &sizes[1], NULL, NULL, n) ||
      !CUDA_CALL(error, yardstick_pack_odd, NULL, &sizes[2], NULL, NULL, NULL, n))
    return false;
  bench->cub_scratch_size = sizes[0] + sizes[1] + sizes[2];
  bench->tuned = (TunedScratch){.size = tuned_scratch_size(n),
                                .multiprocessors = device_gpu()->multiprocessors};
  return CUDA_CALL(error, cudaMalloc, &bench->cub_scratch, bench->cub_scratch_size) &&
         CUDA_CALL(error, cudaMalloc, &bench->tuned.memory, bench->tuned.size) &&
         CUDA_CALL(error, cudaMemset, bench->tuned.memory, 0, bench->tuned.size);
}

bool workbench_open(Arena *arena, int largest_n, Workbench *bench, Error *error) {
  *bench = (Workbench){0};
  if (!find_capacity(largest_n, bench, error)) return false;
  bench->host_in = ARENA_ARRAY(arena, int, bench->capacity);
  bench->host_out = ARENA_ARRAY(arena, int, bench->capacity);
  Random random = {1};
  for (int i = 0; i < bench->capacity; i++) bench->host_in[i] = (int32_t)random_next(&random);

  size_t size = (size_t)bench->capacity * sizeof(int);
  return CUDA_CALL(error, cudaMalloc, (void **)&bench->in, size) &&
         CUDA_CALL(error, cudaMalloc, (void **)&bench->out, size) &&
         CUDA_CALL(error, cudaMalloc, (void **)&bench->expected, size) &&
         CUDA_CALL(error, cudaMalloc, (void **)&bench->count, sizeof(int)) &&
         CUDA_CALL(error, cudaMemcpy, bench->in, bench->host_in, size, cudaMemcpyHostToDevice) &&
         CUDA_CALL(error, cudaEventCreate, &bench->start) &&
         CUDA_CALL(error, cudaEventCreate, &bench->stop) && allocate_scratch(bench, error);
}

void workbench_close(Workbench *bench) {
  void *memory[] = {bench->in,    bench->out,         bench->expected,
                    bench->count, bench->cub_scratch, bench->tuned.memory};
  for (int i = 0; i < COUNT_OF(memory); i++) cuda_check_freed(cudaFree(memory[i]));
  if (bench->start) cuda_check_freed(cudaEventDestroy(bench->start));
  if (bench->stop) cuda_check_freed(cudaEventDestroy(bench->stop));
}

int workbench_serial(const Workbench *bench, BenchFamily family, int n, bool exclusive) {
  const unsigned *in = (const unsigned *)bench->host_in;
  unsigned *out = (unsigned *)bench->host_out, sum = 0;
  int kept = 0;
  switch (family) {
    case BENCH_REDUCE:
      for (int i = 0; i < n; i++) sum += in[i];
      out[0] = sum;
      return 1;
    case BENCH_SCAN:
      out[0] = 0;
      for (int i = exclusive; i < n; i++) out[i] = sum += in[i - exclusive];
      return n;
    case BENCH_PACK:
      // With no branch, which random data would mispredict half the time.
      for (int i = 0; i < n; i++) {
        out[kept] = in[i];
        kept += (int)(in[i] & 1);
      }
      return kept;
    default: memcpy(out, in, (size_t)n * sizeof *in); return n;
  }
}

bool workbench_verify(const Workbench *bench, int count, Error *error) {
  int first = count;
  if (!CUDA_CALL(error, cudaMemcpy, bench->count, &first, sizeof first, cudaMemcpyHostToDevice) ||
      !CUDA_CALL(error, yardstick_compare, bench->out, bench->expected, count, bench->count) ||
      !CUDA_CALL(error, cudaMemcpy, &first, bench->count, sizeof first, cudaMemcpyDeviceToHost))
    return false;
  return first == count ||
         error_set(error, ERROR_MACHINE, "output %d differs from the serial loop's", first);
}
