// The program's allocations, and what a pointer points to.
#pragma once

#include "runtime/call.h"

typedef enum { MEMORY_DEVICE, MEMORY_MANAGED, MEMORY_PINNED, MEMORY_REGISTERED } MemoryKind;

// A copy whose count of bytes is the array's count of numbers. It is told only at the end, since it
// is right when other copies move the rest.
typedef struct {
  SourceLine line;
  const char *call;
  int64_t size;
  bool is_excused;
} ShortCopy;

// What the runtime knows of a Region.
typedef struct {
  MemoryKind kind;
  const char *call;  // That made it; NULL for a variable, or what a kernel or upsweep allocated.
  bool owns_pages;   // Nothing else lies in them.
  bool has_closing_page;  // After them.
  bool is_written;
  bool was_reset;  // cudaDeviceReset freed it.
  unsigned flags;
  ShortCopy copy_in, copy_out;
} Allocation;

// Where a pointer points. `region` is NULL for ordinary host memory, and may have been freed.
typedef struct {
  void *pointer;
  Region *region;
  int64_t offset;
} Place;

typedef struct {
  ARRAY(Allocation) allocations;  // By Region.number.
  ARRAY(Region *) mapped;
  int64_t used;
} AllocationTable;

extern AllocationTable allocation_table;

size_t whole_pages(int64_t size);                     // Rounds it up.
Allocation *memory_allocation(const Region *region);  // Good until the next allocation.
Place memory_place(const void *pointer);
// The managed or pinned array, live or freed, in whose pages or closing page `address` lies.
Region *memory_mapped_near(uint64_t address, int64_t *offset);

// Fails unless the place is ordinary host memory or has `size` bytes of a live array after it.
cudaError_t memory_check_fit(Place place, uint64_t size);
// "d_in (allocated on line 12)", which it mentions.
const char *memory_text(const Region *region);
// What follows "is": "host memory", "a null pointer" or "device memory, d_in (allocated ...)".
const char *memory_place_text(Place place);
