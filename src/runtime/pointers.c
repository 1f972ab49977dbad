// Questions about pointers, and hints about managed memory. A hint changes only where a GPU keeps
// the pages, so here it is checked and has nothing more to do.
#include "runtime/device.h"
#include "runtime/memory.h"
#include "runtime/streams.h"

static cudaError_t find_mapped(const void *pointer, Place *place) {
  *place = memory_place(pointer);
  if (place->region && place->region->kind == REGION_MAPPED) return memory_check_fit(*place, 0);
  return call_fail(cudaErrorInvalidValue, "needs pinned memory, but its pointer is %s",
                   memory_place_text(*place));
}

static cudaError_t cudaHostGetDevicePointer(void **result, void *pointer, unsigned flags) {
  BEGIN_DEVICE_CALL;
  Place place;
  RETURN_IF_ERROR(call_need(result));
  RETURN_IF_ERROR(call_need_flags(flags, 0));
  RETURN_IF_ERROR(find_mapped(pointer, &place));
  *result = pointer;
  return cudaSuccess;
}

static cudaError_t cudaHostGetFlags(unsigned *flags, void *pointer) {
  BEGIN_DEVICE_CALL;
  Place place;
  RETURN_IF_ERROR(call_need(flags));
  RETURN_IF_ERROR(find_mapped(pointer, &place));
  *flags = memory_allocation(place.region)->flags | cudaHostAllocMapped;
  return cudaSuccess;
}

static cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *result,
                                            const void *pointer) {
  static const enum cudaMemoryType types[] = {cudaMemoryTypeDevice, cudaMemoryTypeManaged,
                                              cudaMemoryTypeHost, cudaMemoryTypeHost};
  BEGIN_DEVICE_CALL;
  RETURN_IF_ERROR(call_need(result));
  Place place = memory_place(pointer);
  bool is_known =
      place.region && place.region->bytes && (uint64_t)place.offset < (uint64_t)place.region->size;
  result->type =
      is_known ? types[memory_allocation(place.region)->kind] : cudaMemoryTypeUnregistered;
  result->device = is_known ? 0 : cudaInvalidDeviceId;
  result->devicePointer = is_known ? place.pointer : NULL;
  result->hostPointer = result->type == cudaMemoryTypeDevice ? NULL : place.pointer;
  return cudaSuccess;
}

static cudaError_t check_managed(const void *pointer, size_t size) {
  Place place = memory_place(pointer);
  if (!place.region || memory_allocation(place.region)->kind != MEMORY_MANAGED)
    return call_fail(cudaErrorInvalidValue, "needs managed memory, but its pointer is %s",
                     memory_place_text(place));
  return memory_check_fit(place, size);
}

static cudaError_t check_hint(const void *pointer, size_t size, struct cudaMemLocation location) {
  RETURN_IF_ERROR(check_managed(pointer, size));
  if (size == 0) return call_fail(cudaErrorInvalidValue, "is given 0 bytes");
  return location.type == cudaMemLocationTypeDevice ? device_check(location.id) : cudaSuccess;
}

static cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size,
                                        struct cudaMemLocation location, unsigned flags,
                                        cudaStream_t stream) {
  BEGIN_DEVICE_CALL;
  StreamQueue *queue;
  RETURN_IF_ERROR(streams_find(stream, &queue));
  RETURN_IF_ERROR(call_need_flags(flags, 0));
  order_begin(queue, NULL);
  return check_hint(pointer, size, location);
}

static cudaError_t cudaMemAdvise(const void *pointer, size_t size, enum cudaMemoryAdvise advice,
                                 struct cudaMemLocation location) {
  BEGIN_DEVICE_CALL;
  if (advice < cudaMemAdviseSetReadMostly || advice > cudaMemAdviseUnsetAccessedBy)
    return call_fail(cudaErrorInvalidValue, "is given advice that CUDA does not have");
  bool needs_location =
      advice == cudaMemAdviseSetPreferredLocation || advice >= cudaMemAdviseSetAccessedBy;
  return check_hint(pointer, size, needs_location ? location : (struct cudaMemLocation){0});
}

static cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer, size_t size,
                                            unsigned flags) {
  BEGIN_DEVICE_CALL;
  StreamQueue *queue;
  RETURN_IF_ERROR(streams_find(stream, &queue));
  RETURN_IF_ERROR(
      call_need_flags(flags, cudaMemAttachGlobal | cudaMemAttachHost | cudaMemAttachSingle));
  return check_managed(pointer, size);
}

const RuntimeCall POINTER_CALLS[] = {
    CALL(cudaHostGetDevicePointer),
    CALL(cudaHostGetFlags),
    CALL(cudaPointerGetAttributes),
    CALL(cudaMemPrefetchAsync),
    CALL(cudaMemAdvise),
    CALL(cudaStreamAttachMemAsync),
    {0},
};
