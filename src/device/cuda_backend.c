// The GPU as a device.
#include <stdlib.h>

#include "base/platform/clock.h"
#include "base/platform/thread.h"
#include "device/backend.h"
#include "device/cuda_driver.h"
#include "device/gpu_builds.h"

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
  } else if (!CUDA_CALL(error, cuMemHostAlloc, (void **)&run->cancelled, sizeof *run->cancelled,
                        CUDA_HOST_MAPPED)) {
    free(run);
    return NULL;
  }
  return run;
}

static void cuda_close(void *state) {
  CudaRun *run = state;
  cuda_free(run->thread_memory);
  cuda_driver(&(Error){0})->cuMemFreeHost(run->cancelled);
  free(run);
}

static bool cuda_clear(void *memory, size_t size, Error *error) {
  return cuda_fill(memory, 0, size, error);
}

static void cuda_release(void *memory, size_t size) {
  (void)size;
  cuda_free(memory);
}

static void *cuda_allocate(size_t size, Error *error) {
  void *memory = NULL;
  if (!CUDA_CALL(error, cuMemAlloc_v2, &memory, size)) return NULL;
  if (cuda_clear(memory, size, error)) return memory;
  cuda_release(memory, size);
  return NULL;
}

static bool cuda_upload(void *memory, const void *host, size_t size, Error *error) {
  return CUDA_CALL(error, cuMemcpyHtoD_v2, memory, host, size);
}

static bool cuda_download(void *host, const void *memory, size_t size, Error *error) {
  return CUDA_CALL(error, cuMemcpyDtoH_v2, host, memory, size);
}

static bool give_threads_memory(CudaRun *run, LaunchRequest *request, Error *error) {
  Recorder *recorder = &request->recorder;
  size_t threads = (size_t)request->blocks * (size_t)request->threads;
  size_t clocks = threads * sizeof(ThreadClock);
  size_t notes = recorder->with_events ? threads * sizeof(ThreadNotes) : 0;
  size_t size = clocks + notes + (size_t)request->blocks * sizeof(BlockState);
  if (size > run->thread_memory_size) {
    cuda_free(run->thread_memory);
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
  int status;
  while ((status = cuda_driver(error)->cuStreamQuery(NULL)) == CUDA_NOT_READY) {
    *(volatile uint32_t *)run->cancelled = progress_cancelled(request->progress);
    if (clock_seconds() - start > 0.002) clock_sleep(0.0005);
  }
  if (!cuda_succeeded(status, request->kernel->name, error)) return false;
  return !progress_cancelled(request->progress) || error_cancelled(error);
}

static bool start_grid(const LaunchRequest *request, Error *error) {
  void *kernel = gpu_kernel(GPU_TRACED, request->kernel->name, error);
  return kernel &&
         gpu_set_variable(GPU_TRACED, "launch_recorder", &request->recorder, sizeof(Recorder),
                          error) &&
         gpu_launch(kernel, request->grid, request->block, request->arguments, error);
}

static bool cuda_launch(void *state, LaunchRequest *request, Error *error) {
  CudaRun *run = state;
  Recorder *recorder = &request->recorder;
  progress_report(request->progress, request->progress_from);
  *run->cancelled = 0;

  mutex_lock(&launch_lock);
  bool ran = give_threads_memory(run, request, error) &&
             CUDA_CALL(error, cuMemHostGetDevicePointer_v2, (void **)&recorder->cancelled,
                       run->cancelled, 0) &&
             start_grid(request, error) && wait_for_launch(run, request, error);
  mutex_unlock(&launch_lock);
  return ran;
}

const DeviceBackend *cuda_backend(void) {
  static const DeviceBackend backend = {cuda_open,     cuda_close,  cuda_allocate,
                                        cuda_release,  cuda_clear,  cuda_upload,
                                        cuda_download, cuda_launch, NULL};
  return &backend;
}
