#include "bench/gpu/plain_run.h"

#include "device/plain_launch.h"
#include "device/recording.h"
#include "plain/plain_kernels.h"

struct PlainRun {
  Arena *arena;
  Sketch sketch;
  int **memory;  // Of each buffer, after a null pointer for NO_BUFFER.
  PlainLaunch *launches;
};

PlainRun *plain_run_new(Arena *arena, const Algorithm *algorithm, const RunOptions *options) {
  PlainRun *run = ARENA_NEW(arena, PlainRun);
  run->arena = arena;
  run->sketch = catalog_sketch(arena, algorithm, options);
  run->memory = ARENA_ARRAY(arena, int *, run->sketch.buffer_count + 1) - NO_BUFFER;
  run->launches = ARENA_ARRAY(arena, PlainLaunch, run->sketch.launches.count);
  return run;
}

static bool is_own(const Buffer *buffer) {
  return buffer->role != ROLE_INPUT && buffer->role != ROLE_OUTPUT;
}

static size_t size_of(const PlainRun *run, int buffer) {
  return (size_t)run->sketch.buffers[buffer].length * sizeof(int);
}

bool plain_run_open(PlainRun *run, const Workbench *bench, Error *error) {
  for (int i = 0; i < run->sketch.buffer_count; i++) {
    const Buffer *buffer = &run->sketch.buffers[i];
    // With add, all that the host ever fills a buffer with is zeros.
    if (buffer->initial) ARRAY_PUSH(run->arena, run->sketch.zeroed_buffers, i);
    if (!is_own(buffer))
      run->memory[i] = buffer->role == ROLE_INPUT ? bench->in : bench->out;
    else if (!CUDA_CALL(error, cudaMalloc, (void **)&run->memory[i], size_of(run, i)))
      return false;
  }
  for (int i = 0; i < run->sketch.launches.count; i++)
    run->launches[i] =
        plain_launch_bind(PLAIN_KERNELS, &run->sketch.launches.items[i], run->memory);
  return true;
}

void plain_run_close(PlainRun *run) {
  for (int i = 0; i < run->sketch.buffer_count; i++)
    if (is_own(&run->sketch.buffers[i])) cuda_check_freed(cudaFree(run->memory[i]));
}

bool plain_run_launch(const PlainRun *run, Error *error) {
  for (int i = 0; i < run->sketch.zeroed_buffers.count; i++) {
    int buffer = run->sketch.zeroed_buffers.items[i];
    if (!CUDA_CALL(error, cudaMemsetAsync, run->memory[buffer], 0, size_of(run, buffer), 0))
      return false;
  }
  for (int i = 0; i < run->sketch.launches.count; i++)
    if (!plain_launch_start(&run->launches[i], error)) return false;
  return true;
}

bool plain_run_occupancy(const PlainRun *run, int *blocks, Error *error) {
  return CUDA_CALL(error, cudaOccupancyMaxActiveBlocksPerMultiprocessor, blocks,
                   run->launches[0].function, (int)run->launches[0].block.x, 0);
}
