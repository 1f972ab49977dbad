#include "runtime/memory.h"

#include <string.h>

#include "base/address.h"
#include "base/platform/pages.h"
#include "runtime/heap.h"
#include "runtime/labels.h"
#include "runtime/order.h"
#include "runtime/streams.h"

// No GPU has more, so a larger request is the program's mistake and not our limit.
#define LARGEST_GPU_BYTES ((uint64_t)256 << 30)
// Each gap costs the process two of its 65,000 mappings.
enum { PITCH_UNIT = 512, MOST_GAPS = 8192 };
// A gap grows with its array, since a check's worker has few addresses to spare.
enum { GAP_TIMES_SIZE = 4, LEAST_GAP = 256 << 10, WIDEST_GAP = 256 << 20 };

void memory_reset(void) {
  memset(&allocation_table, 0, sizeof allocation_table);
}

int64_t memory_capacity(void) {
  int64_t limit = runtime.options.memory_limit;
  return limit ? limit : (int64_t)RUNTIME_DEFAULT_MEBIBYTES << 20;
}

bool memory_has_mapped(void) {
  return allocation_table.mapped.count > 0;
}

static _Noreturn void refuse_size(size_t size) {
  call_refuse(
      "asks for %s%s, but the emulated device holds %s MiB. --memory-limit MIB gives it more",
      bytes_text(size),
      allocation_table.used ? arena_printf(runtime.scratch, " with %s in use",
                                           bytes_text((uint64_t)allocation_table.used))
                            : "",
      text_grouped(runtime.scratch, memory_capacity() >> 20));
}

// Closed pages follow, at which the host's overruns stop. They go on for long enough that a
// kernel's stray index does not land in the next array, where it would pass for right.
static void *new_pages(int64_t size) {
  size_t gap = LEAST_GAP +
               whole_pages(size < WIDEST_GAP / GAP_TIMES_SIZE ? GAP_TIMES_SIZE * size : WIDEST_GAP);
  char *pages = allocation_table.mapped.count < MOST_GAPS
                    ? pages_reserve_apart(whole_pages(size), gap)
                    : pages_reserve(whole_pages(size) + pages_size());
  if (!pages)
    call_refuse("asks for %s, which this machine cannot give", bytes_text((uint64_t)size));
  return pages;
}

static Region *add_region(Allocation allocation, int64_t size, void *mapped) {
  Region *region = machine_allocate(runtime.machine, size, mapped, labels_next(), call_line());
  if (!region && machine_region_count(runtime.machine) >= MACHINE_MOST_REGIONS)
    call_refuse("makes one allocation too many: upsweep follows %s in a run, freed ones too",
                text_grouped(runtime.scratch, MACHINE_MOST_REGIONS));
  if (!region) call_refuse("asks for %s, which upsweep cannot give", bytes_text((uint64_t)size));
  allocation.call = runtime.call;
  *memory_allocation(region) = allocation;
  if (mapped) ARRAY_PUSH(runtime.arena, allocation_table.mapped, region);
  return region;
}

void memory_map_variable(Region *variable, void *storage) {
  machine_map_variable(runtime.machine, variable, storage ? storage : new_pages(variable->size));
  *memory_allocation(variable) =
      (Allocation){.kind = MEMORY_MANAGED,
                   .owns_pages = address_of(variable->bytes) % pages_size() == 0,
                   .has_closing_page = !storage};
  ARRAY_PUSH(runtime.arena, allocation_table.mapped, variable);
}

static cudaError_t allocate(void **result, size_t size, MemoryKind kind, unsigned flags) {
  if (!result)
    return call_fail(cudaErrorInvalidValue,
                     "is given a null pointer where it needs the address of a pointer, as in &p");
  *result = NULL;
  if (size == 0) return cudaSuccess;
  if (size > LARGEST_GPU_BYTES)
    return call_fail(cudaErrorMemoryAllocation, "asks for %s, which no GPU has", bytes_text(size));
  bool is_counted = kind != MEMORY_PINNED, is_mapped = kind != MEMORY_DEVICE;
  if (is_counted && (int64_t)size > memory_capacity() - allocation_table.used) refuse_size(size);
  if (is_counted) allocation_table.used += (int64_t)size;
  Allocation allocation = {
      .kind = kind, .owns_pages = is_mapped, .has_closing_page = is_mapped, .flags = flags};
  *result = pointer_at(
      add_region(allocation, (int64_t)size, is_mapped ? new_pages((int64_t)size) : NULL)->address);
  return cudaSuccess;
}

static void hand_back_if_managed(const Region *region) {
  const Allocation *allocation = memory_allocation(region);
  if (runtime.options.handed_back && region->bytes && allocation->kind == MEMORY_MANAGED &&
      allocation->is_written)
    runtime.options.handed_back(region, 0, region->size, region->allocated);
}

void memory_hand_back_managed(void) {
  for (int i = 0; i < allocation_table.mapped.count; i++)
    hand_back_if_managed(allocation_table.mapped.items[i]);
}

static void release(Region *region) {
  const Allocation *allocation = memory_allocation(region);
  void *bytes = region->bytes;
  hand_back_if_managed(region);
  order_forget(region);
  if (allocation->call && allocation->kind <= MEMORY_MANAGED) allocation_table.used -= region->size;
  machine_release(runtime.machine, region, call_line());
  if (allocation->owns_pages) pages_retire(bytes, whole_pages(region->size));
}

void memory_free_all(void) {
  for (int i = 0; i < machine_region_count(runtime.machine); i++) {
    Region *region = machine_region(runtime.machine, i);
    if (!region->bytes || region->symbol) continue;
    memory_allocation(region)->was_reset = true;
    release(region);
  }
}

// Fails unless the pointer is one that the call can free.
static cudaError_t check_freeing(Place place, bool frees_pinned) {
  const Region *region = place.region;
  if (!region)
    return call_fail(
        cudaErrorInvalidValue, "is given %s%s",
        heap_holds(place.pointer) ? "memory from malloc or new" : "a pointer that is ",
        heap_holds(place.pointer) ? ", which needs free or delete" : memory_place_text(place));
  if (!region->bytes) {
    call_mention(region->freed);
    const char *why = "";
    if (memory_allocation(region)->was_reset)
      why = ", by cudaDeviceReset";
    else if (lines_equal(region->freed, call_line()))
      why =
          ". If that line is in a destructor, look for a copy of the object, such as one that is "
          "passed to a kernel by value";
    return call_fail(cudaErrorInvalidValue, "frees %s, which %s has freed already%s",
                     memory_text(region), line_text(region->freed), why);
  }
  static const char *const freed_by[] = {"cudaFree", "cudaFree", "cudaFreeHost",
                                         "cudaHostUnregister"};
  MemoryKind kind = memory_allocation(region)->kind;
  if (region->symbol)
    return call_fail(cudaErrorInvalidValue, "is given the variable %s, which cannot be freed",
                     region->name);
  if (frees_pinned ? kind != MEMORY_PINNED : kind > MEMORY_MANAGED)
    return call_fail(cudaErrorInvalidValue, "is given %s, which needs %s", memory_place_text(place),
                     freed_by[kind]);
  if (place.offset)
    return call_fail(cudaErrorInvalidValue, "is given a pointer to byte %s of %s, not to its start",
                     text_grouped(runtime.scratch, place.offset), memory_text(region));
  return cudaSuccess;
}

static cudaError_t wait_and_free(void *pointer, bool frees_pinned) {
  if (!pointer) return cudaSuccess;
  Place place = memory_place(pointer);
  RETURN_IF_ERROR(check_freeing(place, frees_pinned));
  RETURN_IF_ERROR(order_wait_for_all());
  release(place.region);
  return cudaSuccess;
}

static cudaError_t cudaMalloc(void **result, size_t size) {
  BEGIN_DEVICE_CALL;
  return allocate(result, size, MEMORY_DEVICE, 0);
}

static cudaError_t cudaMallocManaged(void **result, size_t size, unsigned flags) {
  BEGIN_DEVICE_CALL;
  if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost)
    return call_fail(cudaErrorInvalidValue,
                     "is given flags other than cudaMemAttachGlobal or cudaMemAttachHost");
  return allocate(result, size, MEMORY_MANAGED, flags);
}

static cudaError_t cudaMallocHost(void **result, size_t size) {
  BEGIN_DEVICE_CALL;
  return allocate(result, size, MEMORY_PINNED, 0);
}

static cudaError_t cudaHostAlloc(void **result, size_t size, unsigned flags) {
  BEGIN_DEVICE_CALL;
  RETURN_IF_ERROR(call_need_flags(
      flags, cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined));
  return allocate(result, size, MEMORY_PINNED, flags);
}

static size_t product(size_t a, size_t b) {
  size_t result;
  return __builtin_mul_overflow(a, b, &result) ? INT64_MAX : result;
}

static cudaError_t cudaMallocPitch(void **result, size_t *pitch, size_t width, size_t height) {
  BEGIN_DEVICE_CALL;
  RETURN_IF_ERROR(call_need(pitch));
  *pitch = product(width / PITCH_UNIT + (width % PITCH_UNIT != 0), PITCH_UNIT);
  return allocate(result, product(*pitch, height), MEMORY_DEVICE, 0);
}

static cudaError_t cudaMalloc3D(struct cudaPitchedPtr *result, struct cudaExtent extent) {
  BEGIN_DEVICE_CALL;
  RETURN_IF_ERROR(call_need(result));
  result->xsize = extent.width;
  result->ysize = extent.height;
  return cudaMallocPitch(&result->ptr, &result->pitch, extent.width,
                         product(extent.height, extent.depth));
}

static cudaError_t cudaMallocAsync(void **result, size_t size, cudaStream_t stream) {
  BEGIN_DEVICE_CALL;
  StreamQueue *queue;
  RETURN_IF_ERROR(streams_find(stream, &queue));
  order_begin(queue, NULL);
  return allocate(result, size, MEMORY_DEVICE, 0);
}

static cudaError_t cudaFree(void *pointer) {
  BEGIN_DEVICE_CALL;
  return wait_and_free(pointer, false);
}

static cudaError_t cudaFreeHost(void *pointer) {
  BEGIN_DEVICE_CALL;
  return wait_and_free(pointer, true);
}

static cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream) {
  BEGIN_DEVICE_CALL;
  StreamQueue *queue;
  RETURN_IF_ERROR(streams_find(stream, &queue));
  if (!pointer) return cudaSuccess;
  Place place = memory_place(pointer);
  RETURN_IF_ERROR(check_freeing(place, false));
  order_begin(queue, NULL);
  Footprint whole = {.region = place.region, .end = place.region->size, .touches = TOUCH_WRITE};
  order_use(queue, (Use){.footprint = whole, .name = runtime.call});
  release(place.region);
  return cudaSuccess;
}

static cudaError_t cudaHostRegister(void *pointer, size_t size, unsigned flags) {
  BEGIN_DEVICE_CALL;
  RETURN_IF_ERROR(call_need_flags(flags, cudaHostRegisterPortable | cudaHostRegisterMapped |
                                             cudaHostRegisterIoMemory | cudaHostRegisterReadOnly));
  Place first = memory_place(pointer),
        last = memory_place(pointer_at(address_of(pointer) + size - 1));
  if (!pointer || !size || size > LARGEST_GPU_BYTES)
    return call_fail(cudaErrorInvalidValue, "is given %s",
                     pointer ? bytes_text(size) : "a null pointer");
  Place known = first.region ? first : last;
  if (known.region)
    return call_fail(memory_allocation(known.region)->kind == MEMORY_REGISTERED
                         ? cudaErrorHostMemoryAlreadyRegistered
                         : cudaErrorInvalidValue,
                     "is given %s", memory_place_text(known));
  if (heap_check_fit(pointer, size))
    add_region((Allocation){.kind = MEMORY_REGISTERED, .flags = flags}, (int64_t)size, pointer);
  return cudaSuccess;
}

static cudaError_t cudaHostUnregister(void *pointer) {
  BEGIN_DEVICE_CALL;
  Place place = memory_place(pointer);
  if (!place.region || place.offset || memory_allocation(place.region)->kind != MEMORY_REGISTERED)
    return call_fail(cudaErrorHostMemoryNotRegistered,
                     "is given a pointer that cudaHostRegister was not given");
  RETURN_IF_ERROR(order_wait_for_all());
  release(place.region);
  return cudaSuccess;
}

static cudaError_t cudaMemGetInfo(size_t *available, size_t *total) {
  BEGIN_DEVICE_CALL;
  if (available) *available = (size_t)(memory_capacity() - allocation_table.used);
  if (total) *total = (size_t)memory_capacity();
  return cudaSuccess;
}

const RuntimeCall MEMORY_CALLS[] = {
    CALL(cudaMalloc),       CALL(cudaMallocManaged),
    CALL(cudaMallocHost),   CALL(cudaHostAlloc),
    CALL(cudaMallocPitch),  CALL(cudaMalloc3D),
    CALL(cudaMallocAsync),  CALL(cudaFree),
    CALL(cudaFreeHost),     CALL(cudaFreeAsync),
    CALL(cudaHostRegister), CALL(cudaHostUnregister),
    CALL(cudaMemGetInfo),   {0},
};
