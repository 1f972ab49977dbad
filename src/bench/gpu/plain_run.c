#include "bench/gpu/plain_run.h"

#include "device/cuda_driver.h"
#include "device/plain_launch.h"
#include "device/recording.h"

struct PlainRun {
  Arena *arena;
  Sketch sketch;
  void **memory;  // Of each buffer, after a null pointer for NO_BUFFER.
  PlainLaunch *launches;
};

PlainRun *plain_run_new(Arena *arena, const Algorithm *algorithm, RunOptions options,
                        const Work *work) {
  options.n = work->n;
  PlainRun *run = ARENA_NEW(arena, PlainRun);
  run->arena = arena;
  run->sketch =
      catalog_sketch(arena, algorithm, &options, bench_is_table(work->family) ? work->rows : 0);
  run->memory = ARENA_ARRAY(arena, void *, run->sketch.buffer_count + 1) - NO_BUFFER;
  run->launches = ARENA_ARRAY(arena, PlainLaunch, run->sketch.launches.count);
  return run;
}

static bool is_own(const Buffer *buffer) {
  return buffer->role != ROLE_INPUT && buffer->role != ROLE_WITH && buffer->role != ROLE_OUTPUT;
}

static size_t size_of(const PlainRun *run, int buffer) {
  return (size_t)run->sketch.buffers[buffer].length * sizeof(int);
}

bool plain_run_open(PlainRun *run, const Work *work, Error *error) {
  for (int i = 0; i < run->sketch.buffer_count; i++) {
    const Buffer *buffer = &run->sketch.buffers[i];
    // With add, all that the host ever fills a buffer with is zeros.
    if (buffer->initial) ARRAY_PUSH(run->arena, run->sketch.zeroed_buffers, i);
    if (!is_own(buffer))
      run->memory[i] = buffer->role == ROLE_OUTPUT
                           ? work->out
                           : (void *)(buffer->role == ROLE_INPUT ? work->in : work->with);
    else if (!CUDA_CALL(error, cuMemAlloc_v2, &run->memory[i], size_of(run, i)))
      return false;
  }
  for (int i = 0; i < run->sketch.launches.count; i++)
    if (!plain_launch_bind(GPU_PLAIN, &run->sketch.launches.items[i], run->memory,
                           &run->launches[i], error))
      return false;
  return true;
}

void plain_run_close(PlainRun *run) {
  for (int i = 0; i < run->sketch.buffer_count; i++)
    if (is_own(&run->sketch.buffers[i])) cuda_free(run->memory[i]);
}

bool plain_run_launch(const PlainRun *run, Error *error) {
  for (int i = 0; i < run->sketch.zeroed_buffers.count; i++) {
    int buffer = run->sketch.zeroed_buffers.items[i];
    if (!cuda_fill(run->memory[buffer], 0, size_of(run, buffer), error)) return false;
  }
  for (int i = 0; i < run->sketch.launches.count; i++)
    if (!plain_launch_start(&run->launches[i], error)) return false;
  return true;
}

bool plain_run_occupancy(const PlainRun *run, int *blocks, Error *error) {
  return CUDA_CALL(error, cuOccupancyMaxActiveBlocksPerMultiprocessor, blocks,
                   run->launches[0].kernel, (int)dim3_count(run->launches[0].block), 0);
}
