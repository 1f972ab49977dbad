#include "runtime/gpu/mirror.h"

#include <string.h>

#include "runtime/allocations.h"
#include "runtime/gpu/driver.h"

enum { ALIGNMENT = 256 };

Mirror mirror_begin(Arena *arena) {
  int count = machine_region_count(runtime.machine);
  Mirror mirror = {arena, ARENA_ARRAY(arena, unsigned char *, count),
                   ARENA_ARRAY(arena, uint64_t, count), count, 0};
  for (int i = 0; i < count; i++) {
    const Region *region = machine_region(runtime.machine, i);
    if (region->bytes) mirror.before[i] = arena_copy(arena, region->bytes, (size_t)region->size);
  }
  return mirror;
}

static bool may_hold_pointers(const Type *type) {
  if (!type || type->kind == TYPE_UNKNOWN || type->kind == TYPE_POINTER) return true;
  if (type->kind == TYPE_ARRAY) return may_hold_pointers(type->element);
  for (int i = 0; i < type->fields.count; i++)
    if (may_hold_pointers(type->fields.items[i].type)) return true;
  return false;
}

// A word that is not known to be a pointer counts as one only if it points into an array.
static unsigned char *translate(const Mirror *mirror, const void *bytes, int64_t size,
                                bool is_pointer) {
  unsigned char *copy = arena_copy(mirror->arena, bytes, (size_t)size);
  for (int64_t at = 0; at + (int64_t)sizeof(uint64_t) <= size; at += sizeof(uint64_t)) {
    uint64_t word;
    int64_t offset;
    memcpy(&word, copy + at, sizeof word);
    const Region *region = machine_region_at(runtime.machine, word, &offset);
    if (!region || region->number >= mirror->count || !mirror->addresses[region->number] ||
        (!is_pointer && (offset < 0 || offset > region->size)))
      continue;
    word = mirror->addresses[region->number] + (uint64_t)offset;
    memcpy(copy + at, &word, sizeof word);
  }
  return copy;
}

const unsigned char *mirror_translated(const Mirror *mirror, const Region *region,
                                       const unsigned char *bytes) {
  return may_hold_pointers(region->element) ? translate(mirror, bytes, region->size, false) : bytes;
}

// Types are no guide here: nvcc describes a table of virtual functions as integers.
static bool has_function(const void *bytes, int64_t size) {
  for (int64_t at = 0; bytes && at + (int64_t)sizeof(uint64_t) <= size; at += sizeof(uint64_t)) {
    uint64_t word;
    memcpy(&word, (const char *)bytes + at, sizeof word);
    if (machine_is_function(runtime.machine, word)) return true;
  }
  return false;
}

// A table of functions that is as the compiler left it, such as a class's virtual ones. The GPU's
// own copy has the right addresses.
static bool is_fixed_table(const Footprint *footprint, const Kernel *kernel) {
  const Region *region = footprint->region;
  return region->symbol && region->module == kernel->module && footprint->touches == TOUCH_READ &&
         !memory_allocation(region)->is_written && has_function(region->bytes, region->size);
}

bool mirror_holds_functions(const Mirror *mirror, const MachineLaunch *launch,
                            const LaunchOutcome *outcome) {
  const Kernel *kernel = launch->kernel;
  for (int i = 0; i < kernel->parameter_count; i++)
    if (has_function(launch->arguments[i], kernel->parameters[i].size)) return true;
  for (int i = 0; i < outcome->footprints.count; i++) {
    const Region *region = outcome->footprints.items[i].region;
    if (!is_fixed_table(&outcome->footprints.items[i], kernel) &&
        (has_function(mirror->before[region->number], region->size) ||
         has_function(region->bytes, region->size)))
      return true;
  }
  return false;
}

static size_t room_for(const Region *region) {
  return ((size_t)region->size / ALIGNMENT + 1) * ALIGNMENT;
}

static void give_addresses(Mirror *mirror, void *module, const Kernel *kernel,
                           const LaunchOutcome *outcome) {
  size_t total = ALIGNMENT;
  for (int i = 0; i < outcome->footprints.count; i++)
    total += room_for(outcome->footprints.items[i].region);
  if (!mirror->allocation) mirror->allocation = driver_allocate(total);
  uint64_t next = mirror->allocation;
  for (int i = 0; i < outcome->footprints.count; i++) {
    const Region *region = outcome->footprints.items[i].region;
    uint64_t own = region->symbol && region->module == kernel->module
                       ? driver_variable(module, region->symbol)
                       : 0;
    mirror->addresses[region->number] = own ? own : next;
    next += room_for(region);
  }
}

MachineLaunch mirror_place(Mirror *mirror, void *module, const MachineLaunch *launch,
                           const LaunchOutcome *outcome) {
  const Kernel *kernel = launch->kernel;
  give_addresses(mirror, module, kernel, outcome);
  for (int i = 0; i < outcome->footprints.count; i++) {
    const Region *region = outcome->footprints.items[i].region;
    if (is_fixed_table(&outcome->footprints.items[i], kernel)) continue;
    driver_upload(mirror->addresses[region->number],
                  mirror_translated(mirror, region, mirror->before[region->number]),
                  (size_t)region->size);
  }
  void **arguments = ARENA_ARRAY(mirror->arena, void *, kernel->parameter_count);
  for (int i = 0; i < kernel->parameter_count; i++)
    arguments[i] = translate(mirror, launch->arguments[i], kernel->parameters[i].size,
                             kernel->parameters[i].type->kind == TYPE_POINTER);
  MachineLaunch placed = *launch;
  placed.arguments = arguments;
  return placed;
}
