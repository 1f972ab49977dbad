// What the emulated device keeps from one launch to the next.
#pragma once

#include "base/platform/thread.h"
#include "interpreter/link.h"

// A thread at a line. Line 0 is nobody.
typedef struct {
  int64_t block;
  int thread;
  SourceLine line;
  bool writes;
} Actor;

// A fault, with what is needed to find it among the events and to tell its effects from it.
typedef struct {
  Fault fault;
  int64_t launch;  // Counted from 1; 0 for the host's.
  int activity;    // In the timeline, or -1.
  int activities_before;
  bool has_cell, is_too_small;
  int place;  // As in an Area.
  int64_t offset;
  Actor actors[2];
  uint32_t interval;  // Barriers that the first actor had passed,
  int barrier_line;   // and the line of the last.
} Found;

// An assignment to a named variable, a value that a shuffle took from another lane, and one field
// of a load of several. They exist only until the trace is put together.
enum { RAW_ASSIGN = EVENT_KIND_COUNT, RAW_FETCH, RAW_FIELD };

// An event whose `buffer` is still a place and whose cell is still a stretch of bytes.
typedef struct {
  Event event;
  int64_t offset;
  int size;
  const char *name;  // Of an OP_CALL's function, or a RAW_ASSIGN's variable.
} RawEvent;

typedef struct {
  int64_t offset;
  uint64_t bits;
  uint8_t set;  // A bit for each byte that has a value.
} KeptWord;

// Some of the bytes from `first` to `end` of an array, at one moment.
typedef struct {
  const Area *area;
  int64_t first, end;
  ARRAY(KeptWord) words;  // In ascending order.
} Excerpt;

// A launch or a copy, or several that are not drawn.
typedef struct {
  LaunchKind kind;
  const char *name;
  SourceLine line;
  ARRAY(Excerpt) excerpts;  // What it left behind; for a copy to the host, what it took.
  const Area *source;       // Of a copy within the device,
  int64_t shift;            // and how much further into it each byte was.

  const Kernel *kernel;
  Dim3 grid, block;
  Area *shared;  // The kernel's shared arrays, without their bytes.
  int shared_count;
  ARRAY(int64_t) drawn;  // The blocks that were recorded.
  ARRAY(Barrier) barriers;
  int first_event, event_count;
  bool is_cut;  // There was no room for all of those blocks' events.
} Activity;

typedef struct {
  HostEvent event;  // Its `launch` is in the timeline.
  const Area *area;
} HostStep;

typedef struct Order Order;

typedef struct Machine {
  Linker linker;
  MachineOptions options;
  Arena *arena;         // Until the next reset.
  Arena *launch_arena;  // Until the next launch.
  Areas areas;
  int64_t heap_bytes;  // That kernels have allocated.
  Order *order;
  double checking_seconds;

  Mutex mutex;  // While blocks run, it guards the arenas, `found` and the notes.
  ARRAY(Found) found;
  ProgramRecord record;  // It has no faults or host events yet.
  ARRAY(HostStep) host_steps;
  ARRAY(uint32_t) work_at_level;
  ARRAY(Activity) timeline;
  ARRAY(RawEvent) events;  // Item 0 is blank.
  int drawn_launches, redrawn_launches;
  int64_t peak_bytes, live_bytes;

  struct MachineWatch *watch;  // NULL unless options.watch asks for one.

  LaunchOutcome outcome;
  LaunchReport unlisted_report;
} Machine;
