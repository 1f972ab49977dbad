// One thing that a thread did. The recorder uses these names on the device, so this header is also
// compiled as CUDA and includes nothing of the project. Saved runs hold the numbers: add at the
// end.
#pragma once

#include <stdint.h>

// The first three are all that the catalog uses.
typedef enum {
  VALUE_NONE,
  VALUE_I32,
  VALUE_F32,
  VALUE_I8,
  VALUE_U8,
  VALUE_I16,
  VALUE_U16,
  VALUE_U32,
  VALUE_I64,
  VALUE_U64,
  VALUE_F16,
  VALUE_BF16,
  VALUE_F64,
  VALUE_TYPE_COUNT
} ValueType;

// The first six are the choices of --op; the rest come from C operators applied to data.
typedef enum {
  OP_ADD,
  OP_MUL,
  OP_MAX,
  OP_MIN,
  OP_LAST,
  OP_SUB,
  OP_DIV,
  OP_MOD,
  OP_AND,
  OP_OR,
  OP_XOR,
  OP_SHIFT_LEFT,
  OP_SHIFT_RIGHT,
  OP_LESS,
  OP_LESS_EQUAL,
  OP_GREATER,
  OP_GREATER_EQUAL,
  OP_EQUAL,
  OP_NOT_EQUAL,
  OP_CALL,  // Label `buffer` is its name or sign, such as "sqrtf" or "<<". `b` may be 0.
  OP_COUNT
} Op;

enum { OP_CHOICE_COUNT = OP_SUB + 1, WARP_LANES = 32, MAX_BLOCK_THREADS = 1024 };

typedef enum {
  EVENT_LOAD,      // Of a cell; `a` is the store that it saw, or 0 for the cell's first contents.
  EVENT_STORE,     // Of `a` into a cell; `b` is the store that it replaced.
  EVENT_OP,        // `a` op `b`: one unit of work.
  EVENT_CONSTANT,  // A plain number used as data.
  EVENT_IDENTITY,  // identity().
  EVENT_ADDRESS,   // `a` was used as an index.
  EVENT_TEST,      // `a` decided a branch.
  EVENT_WARP,      // A shuffle, ballot or __syncwarp: `bits` is its mask, `index` the lane read.
  EVENT_PHASE,     // Labels `buffer` and `index` (or -1) are its name and unit, `bits` its number.
  EVENT_KIND_COUNT
} EventKind;

typedef enum {
  EVENT_ATOMIC = 1,
  EVENT_RELEASE = 2,
  EVENT_ACQUIRE = 4,
  EVENT_WRAPPED = 8,         // An integer result did not fit.
  EVENT_OUT_OF_BOUNDS = 16,  // The access was not made.
  EVENT_INACTIVE_LANE = 32,  // A shuffle read a lane that took no part.
  // An operation that is not work, such as a conversion. It has level 0, and stands for `a` with a
  // new value.
  EVENT_DERIVED = 64,
} EventFlag;

enum { EVENT_LAST_LINE = (1 << 20) - 1, EVENT_MOST_SOURCES = 1 << 12 };

typedef struct {
  uint64_t bits;      // The value loaded, stored or made, as in a Value.
  uint32_t a, b;      // Earlier events, by position in the trace; 0 for none.
  int32_t index;      // The cell in `buffer`.
  uint32_t thread;    // In the grid: block * threads a block + thread in the block.
  uint32_t sequence;  // In its thread's program order.
  uint32_t interval;  // Barriers that its thread had passed in this launch.
  uint32_t level;     // An operation's level; for other events, that of the latest before them.
  int32_t buffer;
  uint32_t line : 20, source : 12;  // The line is of Trace.sources[source].
  uint8_t kind, op, type, flags;    // EventKind, Op, ValueType, EventFlag
} Event;
