// The arrays in global and shared memory, and their addresses.
//
// An address is a tag in its top four bits, the array's number in the next twenty, and an offset
// that starts half way through the last forty. So an index that strays by less than 512 GB still
// tells which array it was meant for, and no address is one that the host could follow.
#pragma once

#include <string.h>

#include <stdatomic.h>

#include "interpreter/requests.h"

typedef enum { TAG_HOST, TAG_GLOBAL, TAG_SHARED, TAG_LOCAL, TAG_FUNCTION } AddressTag;

enum { MOST_NUMBERS = MACHINE_MOST_REGIONS, MOST_SHARED_VARIABLES = 1 << 12 };

static inline uint64_t address_make(AddressTag tag, int number) {
  return (uint64_t)tag << 60 | (uint64_t)number << 40 | UINT64_C(1) << 39;
}

static inline AddressTag address_tag(uint64_t address) {
  return (AddressTag)(address >> 60);
}

static inline int address_number(uint64_t address) {
  return (int)(address >> 40) & (MOST_NUMBERS - 1);
}

static inline int64_t address_offset(uint64_t address) {
  return (int64_t)(address & ((UINT64_C(1) << 40) - 1)) - (INT64_C(1) << 39);
}

// Within shared memory an address has 32 bits: twelve of number, and twenty of offset.
static inline uint64_t address_from_shared(uint64_t narrow) {
  return address_make(TAG_SHARED, (int)((uint32_t)narrow >> 20)) + (narrow & 0xFFFFF) - 0x80000;
}

static inline uint64_t address_to_shared(uint64_t address) {
  return (uint32_t)(((uint64_t)address_number(address) << 20) + 0x80000 +
                    (uint64_t)address_offset(address));
}

// What one byte holds.
enum {
  BYTE_UNSET,
  BYTE_DATA,
  BYTE_PLAIN,    // In local memory: a value that is not data, such as an index.
  BYTE_GARBAGE,  // It was written with a value that was never set; its origin says which.
};

// An access as the search for races remembers it: a stamp, and below it ten bits of thread.
typedef uint32_t Visit;

typedef struct {
  Visit write, reads[2];
} ShadowCell;

// One for each four bytes of an array that is used through atomics or as a flag.
typedef struct {
  Visit atomics[2];
  uint32_t level;
  uint32_t to_device, to_block;  // The releases that a reader would acquire.
  uint32_t block;                // Whose the second is.
} SyncCell;

// A warp's reads of four bytes from a shared array.
typedef struct {
  Visit first, met;
  uint32_t lanes;
  uint16_t words[WARP_LANES];
} PendingRead;

// Most reads of a shared array are never followed by a write before the next barrier, which makes
// them of no account. So they are only listed, and go into its cells if a write does come.
typedef struct {
  Visit last_write, since;  // The second is the time of the barrier that the list began at.
  int count, capacity;
  PendingRead *items;
} PendingReads;

typedef struct {
  Region region;
  int place;          // A global array's number, or the complement of a shared one's in its kernel.
  bool is_single;     // A variable that is not an array.
  bool is_from_heap;  // A kernel allocated it, so the host cannot use it.
  unsigned char *states;  // Of each byte; NULL if all are set.
  bool is_all_set;        // In shared memory, as was found in the interval before `looked_at`.
  uint32_t looked_at;
  uint32_t *origins;  // In shared memory, for each byte: its garbage, if it is that.

  ShadowCell *shadow;  // One for each 2^shadow_shift bytes.
  int shadow_shift;
  PendingReads pending;
  _Atomic(SyncCell *) sync;

  const char *alias;  // What the kernel that is running calls it, or NULL.
  bool is_named, is_described, is_copied_out;
  BufferRole role;
  ValueType first_type;                    // Of its first access.
  SourceLine filled_line;                  // Of the last copy or fill, which went from its start
  int64_t filled_bytes;                    // this far.
  bool was_set;                            // That was a fill.
  SourceLine written_line;                 // Of the last launch that wrote to it,
  int64_t written_bytes, written_threads;  // where its writes ended, and how many threads it had.
  ARRAY(int64_t) drawn_words;  // The offsets of the eight-byte words that drawn stores are in.
} Area;

typedef struct {
  Arena *arena;
  ARRAY(Area *) all, mapped;
} Areas;

static inline bool area_is_shared(const Area *area) {
  return area->place < 0;
}

// NULL when there is no memory. With `mapped`, the bytes are the host's.
Area *areas_add(Areas *areas, RegionKind kind, int64_t size, void *mapped);
void areas_map(Areas *areas, Area *area, void *bytes);
void area_release(Area *area);
// The one that the address is in or has strayed from, or NULL.
Area *areas_find(const Areas *areas, uint64_t address);
void area_free_checks(Area *area);
void area_mark_set(Area *area, int64_t offset, int64_t size);
SyncCell *area_sync_cell(Area *area, int64_t offset);
// For a variable of this declared type.
void area_set_type(Area *area, const Type *type);
// Its elements' type, as declared or else as it was first used. Never NULL.
const Type *area_element(const Area *area);
const Type *number_type(ValueType type);
// Zeroed memory for free(). Running out of it ends the program, as it does for an arena.
void *zeroed(size_t count, size_t size) __attribute__((returns_nonnull));

// Whether the bytes all have values. `size` is at most 8.
static inline bool area_is_set(const Area *area, int64_t offset, int size) {
  static const uint64_t ALL_SET = UINT64_C(0x0101010101010101) * BYTE_DATA;
  return !area->states || memcmp(area->states + offset, &ALL_SET, (size_t)size) == 0;
}
