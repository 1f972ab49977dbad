// The GPU as a device.
#include "base/platform/thread.h"
#include "device/backend.h"

#ifndef UPSWEEP_HAS_CUDA

const DeviceBackend *cuda_backend(void) {
  return 0;
}

#else

#include <stdlib.h>

#include "base/platform/clock.h"
#include "device/cuda_call.h"

typedef struct {
  char *thread_memory;  // Each thread's and block's state; it grows to the largest grid.
  size_t thread_memory_size;
  uint32_t *cancelled;  // Host memory that a running kernel can see.
} CudaRun;

// There is one Recorder in constant memory, so runs take turns to launch.
static Mutex launch_lock = MUTEX_INITIALIZER;

static void *cuda_open(Error *error) {
  CudaRun *run = calloc(1, sizeof *run);
  if (!run) {
    error_set(error, ERROR_MACHINE, "no memory for the CUDA back end");
  } else if (!CUDA_CALL(error, cudaHostAlloc, (void **)&run->cancelled, sizeof *run->cancelled,
                        cudaHostAllocMapped)) {
    free(run);
    return NULL;
  }
  return run;
}

static void cuda_close(void *state) {
  CudaRun *run = state;
  cuda_check_freed(cudaFree(run->thread_memory));
  cuda_check_freed(cudaFreeHost(run->cancelled));
  free(run);
}

static bool cuda_clear(void *memory, size_t size, Error *error) {
  return CUDA_CALL(error, cudaMemset, memory, 0, size);
}

static void cuda_release(void *memory, size_t size) {
  (void)size;
  cuda_check_freed(cudaFree(memory));
}

static void *cuda_allocate(size_t size, Error *error) {
  void *memory = NULL;
  if (!CUDA_CALL(error, cudaMalloc, &memory, size)) return NULL;
  if (cuda_clear(memory, size, error)) return memory;
  cuda_release(memory, size);
  return NULL;
}

static bool cuda_upload(void *memory, const void *host, size_t size, Error *error) {
  return CUDA_CALL(error, cudaMemcpy, memory, host, size, cudaMemcpyHostToDevice);
}

static bool cuda_download(void *host, const void *memory, size_t size, Error *error) {
  return CUDA_CALL(error, cudaMemcpy, host, memory, size, cudaMemcpyDeviceToHost);
}

static bool give_threads_memory(CudaRun *run, LaunchRequest *request, Error *error) {
  Recorder *recorder = &request->recorder;
  size_t threads = (size_t)request->blocks * (size_t)request->threads;
  size_t clocks = threads * sizeof(ThreadClock);
  size_t notes = recorder->with_events ? threads * sizeof(ThreadNotes) : 0;
  size_t size = clocks + notes + (size_t)request->blocks * sizeof(BlockState);
  if (size > run->thread_memory_size) {
    cuda_check_freed(cudaFree(run->thread_memory));
    run->thread_memory = cuda_allocate(size, error);
    run->thread_memory_size = run->thread_memory ? size : 0;
    if (!run->thread_memory) return false;
  }
  recorder->clocks = (ThreadClock *)run->thread_memory;
  recorder->notes = (ThreadNotes *)(run->thread_memory + clocks);
  recorder->blocks = (BlockState *)(run->thread_memory + clocks + notes);
  return cuda_clear(run->thread_memory, size, error);
}

// Polls, so that a cancellation can reach a kernel that runs for seconds.
static bool wait_for_launch(CudaRun *run, const LaunchRequest *request, Error *error) {
  double start = clock_seconds();
  cudaError_t status;
  while ((status = cudaStreamQuery(0)) == cudaErrorNotReady) {
    *(volatile uint32_t *)run->cancelled = progress_cancelled(request->progress);
    if (clock_seconds() - start > 0.002) clock_sleep(0.0005);
  }
  if (!cuda_succeeded(status, request->kernel->name, error)) return false;
  return !progress_cancelled(request->progress) || error_cancelled(error);
}

static bool start_grid(const LaunchRequest *request, Error *error) {
  const KernelEntry *kernel = request->kernel;
  const Recorder *recorder = &request->recorder;
  dim3 grid = {request->grid.x, request->grid.y, 1},
       block = {request->block.x, request->block.y, 1};
  return CUDA_CALL(error, cudaMemcpyToSymbol, cuda_recorder_symbol(), recorder, sizeof *recorder, 0,
                   cudaMemcpyHostToDevice) &&
         CUDA_CALL(error, cudaLaunchKernel, kernel->function, grid, block, request->arguments, 0,
                   0);
}

static bool cuda_launch(void *state, LaunchRequest *request, Error *error) {
  CudaRun *run = state;
  Recorder *recorder = &request->recorder;
  progress_report(request->progress, request->progress_from);
  *run->cancelled = 0;

  mutex_lock(&launch_lock);
  bool ran = give_threads_memory(run, request, error) &&
             CUDA_CALL(error, cudaHostGetDevicePointer, (void **)&recorder->cancelled,
                       run->cancelled, 0) &&
             start_grid(request, error) && wait_for_launch(run, request, error);
  mutex_unlock(&launch_lock);
  return ran;
}

const DeviceBackend *cuda_backend(void) {
  static const DeviceBackend backend = {CUDA_KERNELS, cuda_open,  cuda_close,  cuda_allocate,
                                        cuda_release, cuda_clear, cuda_upload, cuda_download,
                                        cuda_launch,  NULL};
  return &backend;
}

#endif
