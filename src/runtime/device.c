#include "runtime/device.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/memory.h"
#include "runtime/modules.h"
#include "runtime/streams.h"

// One number, as cudaDeviceGetAttribute names it and as cudaDeviceProp holds it.
typedef struct {
  enum cudaDeviceAttr attribute;
  int value;
  size_t offset, size;
} DeviceProperty;

#define FACT(attribute, field, value)                                      \
  {                                                                        \
    cudaDevAttr##attribute, value, offsetof(struct cudaDeviceProp, field), \
        sizeof((struct cudaDeviceProp *)0)->field                          \
  }

// All others are 0, which for a feature, such as textures, says that the device lacks it.
static const DeviceProperty FACTS[] = {
    FACT(MaxThreadsPerBlock, maxThreadsPerBlock, MAX_BLOCK_THREADS),
    FACT(MaxBlockDimX, maxThreadsDim[0], MAX_BLOCK_THREADS),
    FACT(MaxBlockDimY, maxThreadsDim[1], MAX_BLOCK_THREADS),
    FACT(MaxBlockDimZ, maxThreadsDim[2], DEVICE_MOST_BLOCK_Z),
    FACT(MaxGridDimX, maxGridSize[0], DEVICE_MOST_GRID_X),
    FACT(MaxGridDimY, maxGridSize[1], DEVICE_MOST_GRID_YZ),
    FACT(MaxGridDimZ, maxGridSize[2], DEVICE_MOST_GRID_YZ),
    FACT(MaxSharedMemoryPerBlock, sharedMemPerBlock, DEVICE_SHARED_A_BLOCK),
    FACT(MaxSharedMemoryPerBlockOptin, sharedMemPerBlockOptin, DEVICE_SHARED_ON_REQUEST),
    FACT(MaxSharedMemoryPerMultiprocessor, sharedMemPerMultiprocessor, DEVICE_SHARED_A_PROCESSOR),
    FACT(ReservedSharedMemoryPerBlock, reservedSharedMemPerBlock, DEVICE_SHARED_RESERVED),
    FACT(MultiProcessorCount, multiProcessorCount, DEVICE_PROCESSORS),
    FACT(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor, DEVICE_THREADS_A_PROCESSOR),
    FACT(MaxBlocksPerMultiprocessor, maxBlocksPerMultiProcessor, DEVICE_BLOCKS_A_PROCESSOR),
    FACT(WarpSize, warpSize, WARP_LANES),
    FACT(ComputeCapabilityMajor, major, 8),
    FACT(TotalConstantMemory, totalConstMem, 65536),
    FACT(MaxPitch, memPitch, INT32_MAX),
    FACT(MaxRegistersPerBlock, regsPerBlock, 65536),
    FACT(MaxRegistersPerMultiprocessor, regsPerMultiprocessor, 65536),
    FACT(ClockRate, clockRate, 1000000),
    FACT(MemoryClockRate, memoryClockRate, 1000000),
    FACT(GlobalMemoryBusWidth, memoryBusWidth, 256),
    FACT(L2CacheSize, l2CacheSize, 4 << 20),
    FACT(SingleToDoublePrecisionPerfRatio, singleToDoublePrecisionPerfRatio, 2),
    FACT(AsyncEngineCount, asyncEngineCount, 2),
    FACT(GpuOverlap, deviceOverlap, 1),
    FACT(CanMapHostMemory, canMapHostMemory, 1),
    FACT(ConcurrentKernels, concurrentKernels, 1),
    FACT(UnifiedAddressing, unifiedAddressing, 1),
    FACT(StreamPrioritiesSupported, streamPrioritiesSupported, 1),
    FACT(GlobalL1CacheSupported, globalL1CacheSupported, 1),
    FACT(LocalL1CacheSupported, localL1CacheSupported, 1),
    FACT(ManagedMemory, managedMemory, 1),
    FACT(ConcurrentManagedAccess, concurrentManagedAccess, 1),
    FACT(ComputePreemptionSupported, computePreemptionSupported, 1),
    FACT(CanUseHostPointerForRegisteredMem, canUseHostPointerForRegisteredMem, 1),
    FACT(CooperativeLaunch, cooperativeLaunch, 1),
    FACT(HostRegisterSupported, hostRegisterSupported, 1),
    FACT(MemoryPoolsSupported, memoryPoolsSupported, 1),
    FACT(TextureAlignment, textureAlignment, 512),
    FACT(TexturePitchAlignment, texturePitchAlignment, 32),
    FACT(SurfaceAlignment, surfaceAlignment, 512),
};

static const size_t FIRST_LIMITS[] = {
    [cudaLimitStackSize] = 1024,           [cudaLimitPrintfFifoSize] = 8650752,
    [cudaLimitMallocHeapSize] = 8 << 20,   [cudaLimitDevRuntimePendingLaunchCount] = 2048,
    [cudaLimitMaxL2FetchGranularity] = 64, [cudaLimitPersistingL2CacheSize] = 0,
};

// These tune a GPU, and change no result. They are kept so that the program can read them back.
static struct {
  size_t limits[COUNT_OF(FIRST_LIMITS)];
  unsigned flags;
  enum cudaFuncCache cache;
} settings;

void device_reset(void) {
  memset(&settings, 0, sizeof settings);
  memcpy(settings.limits, FIRST_LIMITS, sizeof FIRST_LIMITS);
}

cudaError_t device_check(int device) {
  if (device == 0) return cudaSuccess;
  return call_fail(cudaErrorInvalidDevice,
                   "names device %d, but there is only one here, which is device 0", device);
}

int device_cuda_version(void) {
  const char *compiler = runtime.options.compiled->compiler;
  if (!text_starts_with(compiler, "nvcc ")) return 13000;
  char *rest;
  long major = strtol(compiler + strlen("nvcc "), &rest, 10);
  return (int)(major * 1000 + (*rest ? strtol(rest + 1, NULL, 10) * 10 : 0));
}

static void note_emulation(void) {
  if (strstr(line_source(call_line()), runtime.call))
    machine_add_note(runtime.machine,
                     "The device's properties are those of an emulated GPU, not of one in this "
                     "computer.");
}

static cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device) {
  BEGIN_CALL;
  RETURN_IF_ERROR(call_need(properties));
  RETURN_IF_ERROR(device_check(device));
  *properties = (struct cudaDeviceProp){.name = "upsweep CPU emulation",
                                        .totalGlobalMem = (size_t)memory_capacity()};
  for (int i = 0; i < COUNT_OF(FACTS); i++) {
    size_t wide = (size_t)FACTS[i].value;
    memcpy((char *)properties + FACTS[i].offset,
           FACTS[i].size == sizeof wide ? (const void *)&wide : &FACTS[i].value, FACTS[i].size);
  }
  note_emulation();
  return cudaSuccess;
}

static cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device) {
  BEGIN_CALL;
  RETURN_IF_ERROR(call_need(value));
  RETURN_IF_ERROR(device_check(device));
  if (attribute < cudaDevAttrMaxThreadsPerBlock ||
      attribute > cudaDevAttrOnlyPartialHostNativeAtomicSupported)
    return call_fail(cudaErrorInvalidValue, "asks for attribute %d, which CUDA does not have",
                     attribute);
  *value = 0;
  for (int i = 0; i < COUNT_OF(FACTS); i++)
    if (FACTS[i].attribute == attribute) *value = FACTS[i].value;
  note_emulation();
  return cudaSuccess;
}

static cudaError_t answer(int *result, int value) {
  RETURN_IF_ERROR(call_need(result));
  *result = value;
  return cudaSuccess;
}

static cudaError_t cudaGetDeviceCount(int *count) {
  BEGIN_CALL;
  return answer(count, 1);
}

static cudaError_t cudaGetDevice(int *device) {
  BEGIN_CALL;
  return answer(device, 0);
}

static cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *wishes) {
  BEGIN_CALL;
  RETURN_IF_ERROR(call_need(wishes));
  return answer(device, 0);
}

static cudaError_t cudaSetDevice(int device) {
  BEGIN_CALL;
  return device_check(device);
}

static cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer) {
  BEGIN_CALL;
  RETURN_IF_ERROR(device_check(device));
  RETURN_IF_ERROR(device_check(peer));
  return answer(can, 0);
}

static cudaError_t cudaRuntimeGetVersion(int *version) {
  BEGIN_CALL;
  return answer(version, device_cuda_version());
}

static cudaError_t cudaDeviceSynchronize(void) {
  BEGIN_DEVICE_CALL;
  StreamQueue *queue;
  RETURN_IF_ERROR(streams_find(NULL, &queue));
  return order_wait_for_all();
}

static cudaError_t cudaDeviceReset(void) {
  BEGIN_CALL;
  // Only a new process can use a GPU on which a kernel has failed.
  if (order_wait_for_all()) {
    runtime.spoiled = cudaErrorDevicesUnavailable;
    call_forget_error();
  }
  memory_free_all();
  streams_destroy_all();
  modules_outdate_variables();
  device_reset();
  return cudaSuccess;
}

static cudaError_t check_limit(enum cudaLimit limit) {
  if ((unsigned)limit < COUNT_OF(FIRST_LIMITS) && limit != cudaLimitDevRuntimeSyncDepth)
    return cudaSuccess;
  call_fail(cudaErrorUnsupportedLimit, "names a limit that today's GPUs do not have");
  return cudaErrorUnsupportedLimit;
}

static cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value) {
  BEGIN_DEVICE_CALL;
  RETURN_IF_ERROR(check_limit(limit));
  settings.limits[limit] = value;
  if (limit <= cudaLimitMallocHeapSize)
    machine_add_note(runtime.machine,
                     "cudaDeviceSetLimit does not change the emulated device's room for stacks, "
                     "printf and malloc.");
  return cudaSuccess;
}

static cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit) {
  BEGIN_DEVICE_CALL;
  RETURN_IF_ERROR(call_need(value));
  RETURN_IF_ERROR(check_limit(limit));
  *value = settings.limits[limit];
  return cudaSuccess;
}

static cudaError_t cudaSetDeviceFlags(unsigned flags) {
  BEGIN_CALL;
  RETURN_IF_ERROR(call_need_flags(flags, cudaDeviceMask));
  settings.flags = flags;
  return cudaSuccess;
}

static cudaError_t cudaGetDeviceFlags(int *flags) {
  BEGIN_CALL;
  return answer(flags, (int)(settings.flags | cudaDeviceMapHost));
}

static cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache cache) {
  BEGIN_DEVICE_CALL;
  RETURN_IF_ERROR(call_need_flags(cache, cudaFuncCachePreferEqual));
  settings.cache = cache;
  return cudaSuccess;
}

static cudaError_t cudaDeviceGetCacheConfig(int *cache) {
  BEGIN_DEVICE_CALL;
  return answer(cache, (int)settings.cache);
}

// Banks have had four bytes since compute capability 5.0, whatever is asked for.
static cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig banks) {
  BEGIN_DEVICE_CALL;
  return call_need_flags(banks, cudaSharedMemBankSizeFourByte | cudaSharedMemBankSizeEightByte);
}

static cudaError_t cudaDeviceGetSharedMemConfig(int *banks) {
  BEGIN_DEVICE_CALL;
  return answer(banks, cudaSharedMemBankSizeFourByte);
}

// As in CUDA when no profiler is running.
static cudaError_t switch_profiler(void) {
  return cudaSuccess;
}

const RuntimeCall DEVICE_CALLS[] = {
    CALL(cudaGetDeviceProperties),
    CALL(cudaDeviceGetAttribute),
    CALL(cudaGetDeviceCount),
    CALL(cudaGetDevice),
    CALL(cudaChooseDevice),
    CALL(cudaSetDevice),
    CALL(cudaDeviceCanAccessPeer),
    CALL(cudaRuntimeGetVersion),
    CALL_AS("cudaDriverGetVersion", cudaRuntimeGetVersion),
    CALL(cudaDeviceSynchronize),
    CALL_AS("cudaThreadSynchronize", cudaDeviceSynchronize),
    CALL(cudaDeviceReset),
    CALL_AS("cudaThreadExit", cudaDeviceReset),
    CALL(cudaDeviceSetLimit),
    CALL(cudaDeviceGetLimit),
    CALL(cudaSetDeviceFlags),
    CALL(cudaGetDeviceFlags),
    CALL(cudaDeviceSetCacheConfig),
    CALL(cudaDeviceGetCacheConfig),
    CALL(cudaDeviceSetSharedMemConfig),
    CALL(cudaDeviceGetSharedMemConfig),
    CALL_AS("cudaProfilerStart", switch_profiler),
    CALL_AS("cudaProfilerStop", switch_profiler),
    {0},
};
