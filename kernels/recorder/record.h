// The memory that the recorder shares with the host. Compiled as C, C++ and CUDA.
#pragma once

#include <stdalign.h>

#include "trace/event.h"

// A cell. The tag's top two bits are its ValueType. The rest name the event that made it or, in a
// run that is only counted, hold the level of the last atomic on it. All zeros is "unwritten".
typedef struct {
  alignas(8) uint32_t bits;
  uint32_t tag;
} Word;

enum {
  TAG_TYPE_SHIFT = 30,
  TAG_NOTE_MASK = (1 << TAG_TYPE_SHIFT) - 1,
  GUARD_CELLS = 4096,  // On each side of a buffer: an access there is recorded, and not made.
  MAX_KERNEL_ARGUMENTS = 16,
  MAX_NAMED = 12,  // Shared arrays and registers that one thread has named at a time.
  MAX_LABELS = 32,
  LABEL_SIZE = 32,
};

// An Event as the device writes it: narrower, and with the ids of other records for `a` and `b`.
typedef struct {
  uint32_t a, b, bits;
  int32_t index;
  uint32_t thread, sequence, interval, level;
  int16_t buffer;
  uint16_t line;
  uint8_t kind, op, type, flags;
} EventRecord;

// A string of the kernel's, copied to where the host can read it. An event names the shared array
// or register with label L as buffer -1 - L.
typedef struct {
  unsigned long long key;  // The string's address on the device.
  int32_t length;          // Of the shared array; 0 for a register.
  int32_t columns;         // In each of its rows, if it is a tile.
  char text[LABEL_SIZE];
} Label;

typedef struct {
  const Word *cells;
  int32_t length;
  int16_t buffer;
  int16_t is_register;
} CellRange;

// Zeroed before each launch, as are the next three.
typedef struct {
  uint32_t level, interval;
} ThreadClock;

typedef struct {
  uint32_t sequence, named_count;
  CellRange named[MAX_NAMED];
} ThreadNotes;

typedef struct {
  uint32_t level;
  uint32_t arrived[2];  // At even and odd barriers, so that one can be reset while the other fills.
  uint32_t record;      // The current barrier's, counted from 1; 0 when there was no room.
  uint32_t ticket;      // The last that it took, counted from 1.
} BlockState;

typedef struct {
  uint32_t events, barriers, snapshot_words;  // Asked for: more than the capacity on overflow.
  uint32_t most_barriers, wrapped_line;
  uint32_t out_of_levels, out_of_names;
  Label labels[MAX_LABELS];
} Tally;

// The snapshot holds the arrays one after another, from `first_word`.
typedef struct {
  uint32_t block, ordinal, line, other_line, arrived;
  uint32_t first_word, array_count;
  uint32_t ticket;  // As in BlockState.
  int16_t arrays[MAX_NAMED];
} BarrierRecord;

// Constant during a launch.
typedef struct {
  uint32_t with_events;
  uint32_t op, type, banks, dropped_line;
  uint32_t base_level;  // The span of the launches before.
  uint32_t first_id;    // Of this launch's events.
  uint32_t level_capacity, event_capacity, barrier_capacity, snapshot_capacity;
  uint32_t *work_at_level;
  Tally *tally;
  EventRecord *events;
  BarrierRecord *barriers;
  Word *snapshots;
  // For the whole grid, on the GPU. The CPU keeps its own, for one block at a time.
  ThreadClock *clocks;
  ThreadNotes *notes;
  BlockState *blocks;
  const volatile uint32_t *cancelled;
  uint32_t global_count;
  CellRange globals[MAX_KERNEL_ARGUMENTS];
} Recorder;

typedef struct {
  const char *name, *path;
  // A letter for each parameter: r for a buffer that is only read, w for any other, i for an int.
  const char *parameters;
  void (*call)(void *const *values);  // On the CPU: one thread, given pointers to the arguments.
} KernelEntry;

#ifdef __cplusplus
extern "C" {
#endif

// Ended by an entry whose name is NULL.
extern const KernelEntry CATALOG_KERNELS[];

#ifdef __cplusplus
}
#endif
