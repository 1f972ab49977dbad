#include "runtime/gpu/driver.h"

#include <string.h>

#include "base/platform/clock.h"
#include "base/platform/library.h"
#include "runtime/device.h"

// A launch that the interpreter has finished takes a GPU far less.
enum { MOST_SECONDS = 10 };
enum { NOT_READY = 600, DYNAMIC_SHARED_ATTRIBUTE = 8 };

#define SHAPE unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned
#define FUNCTIONS(X)                                                    \
  X(cuInit, (unsigned))                                                 \
  X(cuGetErrorName, (int, const char **))                               \
  X(cuDeviceGet, (int *, int))                                          \
  X(cuDeviceGetName, (char *, int, int))                                \
  X(cuDevicePrimaryCtxRetain, (void **, int))                           \
  X(cuCtxSetCurrent, (void *))                                          \
  X(cuCtxSynchronize, (void))                                           \
  X(cuModuleLoadData, (void **, const void *))                          \
  X(cuModuleGetFunction, (void **, void *, const char *))               \
  X(cuModuleGetGlobal_v2, (uint64_t *, size_t *, void *, const char *)) \
  X(cuFuncSetAttribute, (void *, int, int))                             \
  X(cuMemAlloc_v2, (uint64_t *, size_t))                                \
  X(cuMemFree_v2, (uint64_t))                                           \
  X(cuMemcpyHtoD_v2, (uint64_t, const void *, size_t))                  \
  X(cuMemcpyDtoH_v2, (void *, uint64_t, size_t))                        \
  X(cuLaunchKernel, (void *, SHAPE, void *, void *const *, void **))    \
  X(cuLaunchCooperativeKernel, (void *, SHAPE, void *, void *const *))  \
  X(cuEventCreate, (void **, unsigned))                                 \
  X(cuEventRecord, (void *, void *))                                    \
  X(cuEventQuery, (void *))                                             \
  X(cuEventElapsedTime, (float *, void *, void *))

// NOLINTNEXTLINE(bugprone-macro-parentheses): these are parts of a declaration.
#define DECLARE(name, parameters) static int(*name) parameters;
FUNCTIONS(DECLARE)

static const char *failure;
static bool is_hung;
static int device;
static char device_name[256];
static void *context, *started, *ended;

static bool succeeds(int status) {
  if (status && cuGetErrorName(status, &failure) != 0) failure = "an unknown error";
  return !status;
}

#define TRY(call) (!failure && succeeds(call))

static void find(void *variable, const char *name) {
  LibraryFunction function = failure ? NULL : library_function("libcuda.so.1", name, &(Error){0});
  if (!function) failure = "NVIDIA's driver is not installed";
  memcpy(variable, &function, sizeof function);
}

const char *driver_device_name(void) {
  if (!cuInit && !failure) {
#define FIND(name, parameters) find(&(name), #name);
    FUNCTIONS(FIND)
  }
  bool is_named = *device_name || (TRY(cuInit(0)) && TRY(cuDeviceGet(&device, 0)) &&
                                   TRY(cuDeviceGetName(device_name, sizeof device_name, device)));
  return is_named ? device_name : NULL;
}

// Each host thread that launches must make the context its own.
bool driver_open(void) {
  return driver_device_name() && (context || TRY(cuDevicePrimaryCtxRetain(&context, device))) &&
         TRY(cuCtxSetCurrent(context)) &&
         (ended || (TRY(cuEventCreate(&started, 0)) && TRY(cuEventCreate(&ended, 0))));
}

const char *driver_failure(void) {
  return failure;
}

bool driver_recover(void) {
  if (ended && !is_hung && cuCtxSynchronize() == 0) failure = NULL;
  return !failure;
}

void *driver_load(const char *ptx) {
  void *module = NULL;
  return TRY(cuModuleLoadData(&module, ptx)) ? module : NULL;
}

uint64_t driver_variable(void *module, const char *symbol) {
  uint64_t address = 0;
  return !failure && cuModuleGetGlobal_v2(&address, NULL, module, symbol) == 0 ? address : 0;
}

uint64_t driver_allocate(size_t size) {
  uint64_t address = 0;
  return TRY(cuMemAlloc_v2(&address, size)) ? address : 0;
}

void driver_free(uint64_t address) {
  if (address && !is_hung) cuMemFree_v2(address);
}

bool driver_upload(uint64_t to, const void *from, size_t size) {
  return TRY(cuMemcpyHtoD_v2(to, from, size));
}

bool driver_download(void *to, uint64_t from, size_t size) {
  return TRY(cuMemcpyDtoH_v2(to, from, size));
}

static bool start(void *function, const MachineLaunch *launch) {
  Dim3 grid = launch->grid, block = launch->block;
  unsigned shared = (unsigned)launch->shared_bytes;
  if (launch->is_cooperative)
    return TRY(cuLaunchCooperativeKernel(function, grid.x, grid.y, grid.z, block.x, block.y,
                                         block.z, shared, NULL, launch->arguments));
  return TRY(cuLaunchKernel(function, grid.x, grid.y, grid.z, block.x, block.y, block.z, shared,
                            NULL, launch->arguments, NULL));
}

bool driver_launch(void *module, const MachineLaunch *launch, const Progress *progress,
                   double *seconds) {
  void *function = NULL;
  bool needs_more_shared =
      launch->kernel->shared_bytes + launch->shared_bytes > DEVICE_SHARED_A_BLOCK;
  if (!TRY(cuModuleGetFunction(&function, module, launch->kernel->symbol)) ||
      (needs_more_shared &&
       !TRY(cuFuncSetAttribute(function, DYNAMIC_SHARED_ATTRIBUTE, (int)launch->shared_bytes))) ||
      !TRY(cuEventRecord(started, NULL)) || !start(function, launch) ||
      !TRY(cuEventRecord(ended, NULL)))
    return false;
  double deadline = clock_seconds() + MOST_SECONDS;
  int status;
  while ((status = cuEventQuery(ended)) == NOT_READY) {
    is_hung = clock_seconds() > deadline || progress_cancelled(progress);
    if (is_hung) {
      failure = "it did not end";
      return false;
    }
    clock_sleep(50e-6);
  }
  float milliseconds = 0;
  if (!TRY(status) || !TRY(cuEventElapsedTime(&milliseconds, started, ended))) return false;
  *seconds = milliseconds * 1e-3;
  return true;
}
