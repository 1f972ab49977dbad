// The runtime speaks CUDA 13. This is compiled against an older Toolkit's own headers, and adapts
// the calls that have changed since.
#include <cuda_runtime_api.h>
#include <string.h>

namespace current {
#include "../cuda/device_properties.h"

struct Location {
  int type, id;
};

static Location location_of(int device) {
  return device == cudaCpuDeviceId ? Location{2, 0} : Location{1, device};
}

// Weak, as the runtime need not have them all.
extern "C" {
[[gnu::weak]] cudaError_t upsweep_cudaGetDeviceProperties(cudaDeviceProp *, int);
[[gnu::weak]] cudaError_t upsweep_cudaMemPrefetchAsync(const void *, size_t, Location, unsigned,
                                                       cudaStream_t);
[[gnu::weak]] cudaError_t upsweep_cudaMemAdvise(const void *, size_t, cudaMemoryAdvise, Location);
}
}  // namespace current

// The first overload is chosen if this Toolkit has the field.
#define DEFINE_COPY(Type, name, dimensions)                             \
  template <class Old>                                                  \
  static auto copy_##name(Old *to, const current::cudaDeviceProp *from) \
      ->decltype(void(to->name)) {                                      \
    static_assert(sizeof to->name == sizeof from->name);                \
    memcpy(&to->name, &from->name, sizeof to->name);                    \
  }                                                                     \
  static void copy_##name(const void *, const void *) {}
UPSWEEP_DEVICE_PROPERTIES(DEFINE_COPY)

// CUDA 12's header renames this to cudaGetDeviceProperties_v2.
cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device) {
  current::cudaDeviceProp given;
  cudaError_t status = upsweep_cudaGetDeviceProperties(properties ? &given : nullptr, device);
  if (status != cudaSuccess) return status;
  memset(properties, 0, sizeof *properties);
#define COPY(Type, name, dimensions) copy_##name(properties, &given);
  UPSWEEP_DEVICE_PROPERTIES(COPY)
  return cudaSuccess;
}

cudaError_t cudaMemPrefetchAsync(const void *memory, size_t size, int device, cudaStream_t stream) {
  return upsweep_cudaMemPrefetchAsync(memory, size, current::location_of(device), 0, stream);
}

cudaError_t cudaMemAdvise(const void *memory, size_t size, cudaMemoryAdvise advice, int device) {
  return upsweep_cudaMemAdvise(memory, size, advice, current::location_of(device));
}
