// What the files of the watch share.
#pragma once

#include "interpreter/running.h"
#include "trace/thread_record.h"

// What one instruction means to someone who steps by line.
typedef struct {
  int inlined;        // As in a VariablePlace.
  int entered;        // The same, for the outermost inlined call that begins here.
  bool begins_line;   // For a lane that comes from another line.
  bool has_effect;    // It is worth a stop even in the middle of a line.
  bool repeats_line;  // It closes a loop that is all on one line.
  bool only_carries;  // It moves variables between their own registers, which sets none of them.
} InstructionPlan;

// One number or pointer of a variable.
typedef struct {
  const char *name;
  const VariablePlace *place;
  OrdinalRange life;  // From its declaration to the end of its scope.
  ValueType type;
  bool is_pointer;
  int offset;  // In the variable.
  int shift;   // Its bits are this far up in its register.
  bool is_in_frame;
} Leaf;

typedef struct {
  const Code *code;
  InstructionPlan *instructions;
  int *depths;  // Of the code itself, which is 0, and of each inlined call.
  ARRAY(Leaf) leaves;
  IntArray *leaves_in;  // For each register.
} CodePlan;

// One leaf in one warp, as the log last had it.
typedef struct {
  uint64_t bits[WARP_LANES];
  int holders[WARP_LANES];  // One more than the register that was written last.
  uint32_t present, set;
} LeafLanes;

// A function at one depth of calls. A thread is in it at most once at a time.
typedef struct {
  const CodePlan *plan;
  int depth, first_variable;
  LeafLanes *warps[MAX_BLOCK_THREADS / WARP_LANES];  // Each has all the leaves, or is NULL.
  // While a stop is being made: where its lanes are in this function. NULL if they are not in it.
  const Context *context;
  int ordinal, inlined_depth;
} Activation;

typedef struct {
  const Context *context;  // One of the user's functions.
  SourceLine line;
  int inlined;
} LanePlace;

typedef struct {
  LanePlace places[WARP_LANES];
  int last_stops[WARP_LANES];  // One more than each.
  int passes[WARP_LANES];      // Of the chosen line.
  uint32_t ended;
  int open;  // One more than the stop that is under way.
} WarpWatch;

// A fault that a watched thread met.
typedef struct {
  FindingKind kind;
  SourceLine line;
  int64_t block;
  int thread, stop;
} Sighting;

typedef struct MachineWatch {
  Arena *arena;
  ThreadRecord record;
  ARRAY(ThreadLog *) logs;
  ARRAY(IntArray *) places;   // For each log, the Area.place of each of its arrays.
  ARRAY(Sighting) sightings;  // Of this launch.
  NameTable plans;
  int entries;  // In the logs that nobody chose.
} MachineWatch;

typedef struct BlockWatch {
  MachineWatch *watch;
  Arena *scratch;  // Until the block ends.
  ThreadLog *log;
  IntArray *places;
  ARRAY(const Area *) areas;  // Of the log's arrays.
  bool is_chosen;
  int most_entries;
  SourceLine only_line;  // Line 0 to keep every stop.
  int only_pass;
  WarpWatch *warps;
  ARRAY(Activation *) activations;
  NameTable sites, cells, pointers;
  int first_unread;  // The first access whose value is not yet known.
} BlockWatch;

static inline int watch_warp_number(const WarpStep *step) {
  return step->warp->first_thread / WARP_LANES;
}

// A name for a table whose keys are numbers.
static inline Name watch_key(const void *bytes, size_t size, int scope) {
  return (Name){bytes, (int)size, scope};
}

// One more than the number that was kept under `key`, or 0.
static inline int watch_find(const NameTable *table, Name key) {
  const int *number = names_find(table, key);
  return number ? *number + 1 : 0;
}

static inline void watch_keep(Arena *arena, NameTable *table, Name key, int number) {
  key.text = arena_copy(arena, key.text, (size_t)key.length);
  names_put(arena, table, key, arena_copy(arena, &number, sizeof number));
}
