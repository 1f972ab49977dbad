#include "runtime/allocations.h"

#include "base/address.h"
#include "base/platform/pages.h"
#include "runtime/host_stack.h"

AllocationTable allocation_table;

size_t whole_pages(int64_t size) {
  return ((size_t)size + pages_size() - 1) / pages_size() * pages_size();
}

Allocation *memory_allocation(const Region *region) {
  while (allocation_table.allocations.count <= region->number)
    ARRAY_PUSH(runtime.arena, allocation_table.allocations, (Allocation){0});
  return &allocation_table.allocations.items[region->number];
}

Place memory_place(const void *pointer) {
  Place place = {.pointer = pointer_at(address_of(pointer))};
  Region *region = machine_region_at(runtime.machine, address_of(pointer), &place.offset);
  // Around a mapped array, and in its place once it is unregistered, lies ordinary host memory.
  bool is_ordinary = region && region->kind == REGION_MAPPED &&
                     (place.offset < 0 || place.offset >= region->size ||
                      (!region->bytes && !memory_allocation(region)->owns_pages));
  place.region = is_ordinary ? NULL : region;
  return place;
}

Region *memory_mapped_near(uint64_t address, int64_t *offset) {
  for (int i = allocation_table.mapped.count - 1; i >= 0; i--) {
    Region *region = allocation_table.mapped.items[i];
    const Allocation *allocation = memory_allocation(region);
    uint64_t reach = allocation->owns_pages ? whole_pages(region->size) +
                                                  (allocation->has_closing_page ? pages_size() : 0)
                     : region->bytes ? (uint64_t)region->size
                                     : 0;
    *offset = (int64_t)(address - region->address);
    if (address - region->address < reach) return region;
  }
  return NULL;
}

const char *memory_text(const Region *region) {
  if (region->symbol || !region->allocated.line) return region->name;
  call_mention(region->allocated);
  return arena_printf(runtime.scratch, "%s (allocated on %s)", region->name,
                      line_text(region->allocated));
}

const char *memory_place_text(Place place) {
  static const char *const kinds[] = {"device", "managed", "pinned host", "registered host"};
  if (place.region)
    return arena_printf(runtime.scratch, "the %s array %s",
                        kinds[memory_allocation(place.region)->kind], memory_text(place.region));
  if (!place.pointer) return "a null pointer";
  void *held = host_stack_word(place.pointer);
  Place inner = memory_place(held);
  if (inner.region && inner.offset == 0)
    return arena_printf(runtime.scratch, "the address of the pointer to %s, not the pointer itself",
                        memory_text(inner.region));
  return "not memory that CUDA allocated";
}

cudaError_t memory_check_fit(Place place, uint64_t size) {
  const Region *region = place.region;
  if (!region) return cudaSuccess;
  if (!region->bytes) {
    call_mention(region->freed);
    return call_fail(cudaErrorInvalidValue, "uses %s after it was freed on %s", memory_text(region),
                     line_text(region->freed));
  }
  if (place.offset >= 0 && place.offset <= region->size &&
      size <= (uint64_t)(region->size - place.offset))
    return cudaSuccess;
  bool is_counted =
      !place.offset && (size == (uint64_t)region->size * 4 || size == (uint64_t)region->size * 8);
  return call_fail(
      cudaErrorInvalidValue, "covers %s%s of %s, which has only %s%s", bytes_text(size),
      place.offset ? arena_printf(runtime.scratch, " from byte %s",
                                  text_grouped(runtime.scratch, place.offset))
                   : "",
      memory_text(region), bytes_text((uint64_t)region->size),
      is_counted ? ": the allocation may have been given a count of numbers, not of bytes" : "");
}
