// What exists only while a launch runs.
#pragma once

#include "base/random.h"
#include "interpreter/state.h"

#define ALL_LANES UINT32_MAX
// NOLINTBEGIN(bugprone-macro-parentheses): `lane` is declared here.
#define FOR_LANES(lane, lanes)                                                                   \
  for (uint32_t rest_##lane = (lanes), lane; rest_##lane && (lane = first_lane(rest_##lane), 1); \
       rest_##lane &= rest_##lane - 1)
// NOLINTEND(bugprone-macro-parentheses)

static inline uint32_t first_lane(uint32_t lanes) {
  return (uint32_t)__builtin_ctz(lanes);
}

static inline int count_lanes(uint32_t lanes) {
  return __builtin_popcount(lanes);
}

static inline uint32_t with_lanes(uint32_t old, uint32_t lanes, uint32_t bits) {
  return (old & ~lanes) | (bits & lanes);
}

// A function, as reached by one path of calls.
typedef struct Context {
  const Code *code;
  struct Context *caller, *callees, *next;
  int call_pc, depth;
  int register_base, frame_base, first_local;
  SourceLine line;  // The nearest of the user's on the path.
  uint8_t traits;   // For a library's function, those of the user's call that led to it.
  bool is_recursive;
  int users;  // The lanes that are in it.
} Context;

typedef enum { STRAND_READY, STRAND_PARKED, STRAND_AT_EXCHANGE, STRAND_AT_BARRIER } StrandState;

// Lanes of a warp that are at the same instruction.
typedef struct {
  Context *context;
  int pc;
  uint32_t lanes;
  StrandState state;
} Strand;

// The releases, as order.c numbers them, that a thread has acquired, has seen in a flag but not
// yet acquired by a fence, and would pass on through a flag. The pairs are by scope.
enum { SCOPE_BLOCK, SCOPE_DEVICE };

typedef struct {
  uint32_t acquired, seen[2], offered[2];
} Knowledge;

// When lanes last met: all of them, and each pair where only some did.
typedef struct {
  Visit all, pairs[WARP_LANES][WARP_LANES];
  bool has_pairs;
} Meetings;

typedef struct {
  Register *registers;
  void *register_memory;  // The same, before it is aligned.
  int register_count;
  uint32_t gone;      // Lanes that have ended or never were.
  uint32_t returned;  // Those that took a `return`.
  uint32_t carry;
  int first_thread;
  int strand_count;
  Strand strands[WARP_LANES];

  // Each lane's level, before the work that `working` have all done since.
  uint32_t levels[WARP_LANES], working, work;

  int64_t laps;
  uint64_t polled, last_polled;  // Hashes of the flags read in this lap and the one before.
  uint64_t thread_index[3][WARP_LANES];

  // Local memory: `stack_size` bytes for each lane, with a state and an event or garbage for each.
  unsigned char *stack, *stack_states;
  uint32_t *stack_origins;
  int stack_size;

  Knowledge knowledge[WARP_LANES];
  Meetings met, synced;  // At any exchange, and at a __syncwarp().
} Warp;

typedef enum { GARBAGE_CELL, GARBAGE_LOCAL, GARBAGE_LANE } GarbageKind;

// Where a value that was never set came from.
typedef struct {
  GarbageKind kind;
  const Area *area;
  const char *name;  // Of a local variable.
  const Type *type;
  int64_t offset;  // Or the lane.
  Actor reader;
  uint32_t interval;
} Garbage;

typedef struct {
  int64_t number;
  Dim3 index;
  Warp *warps;
  Area *shared;
  uint32_t interval;
  int barrier_line;
  bool waits_for_grid;
  bool is_checked, is_recorded;
  struct BlockWatch *watch;  // NULL unless its threads' variables are being kept.
  int drawn;                 // Among its launch's recorded blocks.
  ARRAY(Garbage) garbage;
  int bad_accesses;

  int order_number, order_generation;  // See order.c.
  Visit barrier_time;
  bool has_knowledge, has_cooperated;
} Block;

// A kernel's argument, or a field of one.
typedef struct {
  const char *name;
  uint64_t bits;
  bool is_pointer;
} Given;

typedef struct Claims Claims;

typedef struct {
  Machine *machine;
  const MachineLaunch *launch;
  LinkedKernel *linked;
  bool is_library;
  int threads, warps;
  int64_t blocks;
  uint32_t base_level;
  Area *shared;  // What each block's are made from.
  ARRAY(Given) given;
  ARRAY(unsigned char *) marks;  // By region.
  int activity, event_limit;     // Where it is recorded, or -1, and how far the events may go.
  bool is_drawing_done;
  atomic_int stopped;  // StopCause
  atomic_bool has_fault, is_unsafe;
  Claims *claims;  // NULL unless blocks are being checked on all cores.
  atomic_bool is_doubted;
} Run;

// What a store replaced.
typedef struct {
  Area *area;
  int64_t offset;
  int size;
  uint64_t bits, states;
} Overwritten;

// One variable in one frame.
typedef struct {
  const Code *code;
  const Local *local;
  int frame_base;
} PlacedLocal;

typedef struct {
  int64_t work, global_reads, global_writes, changes, checked;
  uint32_t level, barriers;
  ARRAY(int64_t) level_steps;  // How much more work each level has than the one before.
} WorkerCounts;

// One processor's share of a launch.
typedef struct {
  Run *run;
  Arena *arena;
  Order *order;  // The machine's or, under claims, its own.
  Context *kernel, *spare_contexts;
  ARRAY(PlacedLocal) locals;  // By the number in their address.
  ARRAY(Footprint) footprints;
  WorkerCounts tally;
  int new_faults;
  bool keeps_undo, is_replaying;
  ARRAY(Overwritten) undo;
  Random random;
} Worker;

// An instruction, and the lanes that run it.
typedef struct {
  Worker *worker;
  Block *block;
  Warp *warp;
  Context *context;
  Register *registers, *constants;
  const Instruction *instruction;
  uint32_t lanes;
} WarpStep;

static inline WarpStep step_at(Worker *worker, Block *block, Warp *warp, const Strand *strand) {
  const Code *code = strand->context->code;
  return (WarpStep){worker,
                    block,
                    warp,
                    strand->context,
                    warp->registers + strand->context->register_base,
                    code->constant_registers,
                    &code->instructions.items[strand->pc],
                    strand->lanes};
}

static inline Register *step_register(const WarpStep *step, Operand operand) {
  return operand >= 0 ? step->registers + operand : step->constants + ~operand;
}

static inline Register *step_operand(const WarpStep *step, int position) {
  return step_register(step, step->instruction->operands[position]);
}

static inline Register *step_result(const WarpStep *step, int position) {
  return step->registers + step->instruction->results[position];
}

static inline SourceLine step_line(const WarpStep *step) {
  return step->instruction->line.line ? step->instruction->line : step->context->line;
}

static inline Actor step_actor(const WarpStep *step, uint32_t lane) {
  return (Actor){step->block->number, step->warp->first_thread + (int)lane, step_line(step),
                 step->instruction->opcode == DO_ST || step->instruction->opcode == DO_ATOM};
}

static inline Machine *step_machine(const WarpStep *step) {
  return step->worker->run->machine;
}

// For a value that is neither data nor unset.
static inline void register_set(Register *row, uint32_t lane, uint64_t bits) {
  row->values[lane] = bits;
  row->data &= ~(1U << lane);
  row->unset &= ~(1U << lane);
}

// What one lane of a register holds.
typedef struct {
  uint64_t bits;
  bool is_data;
  uint32_t event, garbage;  // The second is 0 if the value is set.
} Held;

static inline Held register_get(const Register *row, uint32_t lane) {
  bool is_data = row->data >> lane & 1;
  return (Held){row->values[lane], is_data, is_data ? row->events[lane] : 0,
                row->unset >> lane & 1 ? row->garbage[lane] : 0};
}

static inline void register_put(Register *row, uint32_t lane, Held held) {
  row->values[lane] = held.bits;
  row->data = with_lanes(row->data, 1U << lane, held.is_data ? ALL_LANES : 0);
  row->unset = with_lanes(row->unset, 1U << lane, held.garbage ? ALL_LANES : 0);
  row->events[lane] = held.event;
  row->garbage[lane] = held.garbage;
}

static inline void run_stop(Run *run, StopCause cause) {
  int running = STOPPED_NOT;
  atomic_compare_exchange_strong(&run->stopped, &running, cause);
}

// Under claims: something needs a closer look, so all the workers stop.
static inline void run_doubt(Run *run) {
  run->is_doubted = true;
  run_stop(run, STOPPED_CANCELLED);
}

static inline ValueType ptx_value_type(PtxType type) {
  static const uint8_t TYPES[PTX_TYPE_COUNT] = {
      VALUE_I64, VALUE_I32, VALUE_U8,   VALUE_U16, VALUE_I32, VALUE_I64, VALUE_U8,
      VALUE_U16, VALUE_U32, VALUE_U64,  VALUE_I8,  VALUE_I16, VALUE_I32, VALUE_I64,
      VALUE_F16, VALUE_U32, VALUE_BF16, VALUE_U32, VALUE_F32, VALUE_F32, VALUE_F64};
  return TYPES[type];
}
