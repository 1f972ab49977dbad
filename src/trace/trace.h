// The record of one run, as plain data. Every cell, arrow and counter is derived from it.
#pragma once

#include "base/array.h"
#include "trace/program_record.h"
#include "trace/value.h"

// An int or a float in a build that records nothing. Sizes and banks are told in these.
enum { PLAIN_CELL_BYTES = 4 };

enum { SHARED_BANKS = 32 };

// Sizes that fit on a slide, to count and draw with in place of the real ones. Kernels still run,
// and are checked, as on real hardware. 0 is the real size.
typedef struct {
  int warp, banks;
} ToySizes;

typedef enum { SPACE_GLOBAL, SPACE_SHARED, SPACE_REGISTER, SPACE_HOST } MemorySpace;

typedef enum {
  ROLE_SCRATCH,
  ROLE_INPUT,
  ROLE_WITH,  // The second input.
  ROLE_OUTPUT,
  ROLE_HIDDEN,  // Bookkeeping that is not data, such as a ticket counter.
} BufferRole;

// A shared array or a named register is one buffer for a whole launch: its cells are those of
// block 0, then those of block 1, and so on. A register has a cell for each thread.
typedef struct {
  const char *name;
  MemorySpace space;
  BufferRole role;
  int length;
  int block_length;  // Cells a block; 0 in global memory.
  int launch;        // The launch that it lives in; -1 in global memory.
  int rows;          // Above 0 for a table, whose rows may differ in length.
  const int *row_starts;
  const Value *initial;  // What the host put there, or NULL.

  // Of the rest, the catalog's runs have only `shape`. An array of structs is one buffer for each
  // field.
  const char *array, *field;  // "points" and "x", where `name` is "points.x"; else both NULL.
  ValueType type;
  int stride, offset;  // Cell i is at byte offset + i * stride of its array. Stride 0 means 4.
  int shape[2];        // The inner sizes as declared: {17, 0} for tile[16][17].
  // Where only some cells are kept: the true index of each, ascending, and the true length. For a
  // shared array these are of one block. NULL and 0 otherwise.
  const int64_t *indices;
  int64_t whole_length;

  int key_bits;  // Of keys that are sorted bit by bit; else 0.
} Buffer;

// Cells that were copied back from the device.
typedef struct {
  int buffer, first, count;
  const Value *values;
} Snapshot;

// One __syncthreads() that one block passed, with its shared arrays at that moment.
typedef struct {
  int block, ordinal, line;
  int arrived;     // Threads that reached it.
  int other_line;  // Not 0 if some of them waited at a different __syncthreads().
  int first_snapshot, snapshot_count;
  int returned;  // Threads that had left by a return statement, and so are not waited for.
} Barrier;

// All but a kernel are drawn as one step. They have one block of one thread and no barriers, and
// each of their stores takes a load or, where the value came from outside the trace, nothing.
typedef enum {
  LAUNCH_KERNEL,
  LAUNCH_COPY_IN,
  LAUNCH_COPY_OUT,  // Its stores go to a buffer in SPACE_HOST.
  LAUNCH_COPY_ACROSS,
  LAUNCH_FILL,
  LAUNCH_HOST_WRITE,  // To managed or pinned memory.
  LAUNCH_LIBRARY,     // A call of CUB, Thrust or cuBLAS.
  LAUNCH_UNDRAWN,     // What blocks that are not drawn left for those that are.
  LAUNCH_KIND_COUNT
} LaunchKind;

typedef struct {
  const char *kernel;  // Or the call: "cudaMemcpy".
  int source;          // In Trace.sources.
  int blocks, threads;
  int most_barriers;  // In any one block.
  int first_event, event_count;
  int first_barrier, barrier_count;    // Sorted by ordinal, then block.
  int first_snapshot, snapshot_count;  // The global buffers that it could write, afterwards.

  // Zero in older saved runs.
  Dim3 grid, block;
  const char *part;  // The sub-algorithm that it belongs to, such as "scan"; or NULL.
  int key_bit;       // The bit that this part sorts by, from 1; else 0.

  // The rest are zero in the catalog's runs. `blocks` counts only those that are drawn.
  LaunchKind kind;
  SourceLine host_line;
  const int64_t *block_numbers;  // In the grid, of each drawn block; NULL when all are drawn.
} Launch;

typedef struct {
  const char *path, *text;
} SourceFile;

// What a phase of one source file is for, as the rest of a sentence that begins with its name.
typedef struct {
  int source;
  const char *phase, *meaning;
} PhaseMeaning;

// Why a user's kernel did not run to its end.
typedef struct {
  const char *kind;  // A finding's name, such as "timeout"; NULL for a run that did end.
  const char *message;
  int line;
} Interruption;

typedef enum { BACKEND_AUTO, BACKEND_CUDA, BACKEND_CPU } Backend;
typedef enum { SCAN_NATIVE, SCAN_INCLUSIVE, SCAN_EXCLUSIVE } ScanKind;
// The order in which the CPU back end runs threads and blocks. The random one also interrupts a
// thread between its loads and its store.
typedef enum { SCHEDULE_DEFAULT, SCHEDULE_FORWARD, SCHEDULE_REVERSE, SCHEDULE_RANDOM } Schedule;

// What was run, in words and choices, so that a saved run needs no catalog.
typedef struct {
  const char *algorithm;  // "blelloch"
  const char *title;      // "Blelloch"
  const char *result;     // "exclusive scan", "reduction"
  const char *setting;    // What a title must add to n: "keep odd", "P = 4". May be NULL.
  const char *flags;      // The options that repeat the run, as a shell would take them.
  // The textbook's work and span, such as "2(n − 1)", or NULL. Labels only: never computed with.
  const char *work_formula, *span_formula;
  Op op;
  bool uses_op;
  bool reorders_operands;  // It needs a commutative operator.
  ValueType type;
  int n;
  int64_t processors;  // For steps on P; 0 is unlimited.
  int dropped_line;    // Of the __syncthreads() that was skipped, in source 0; 0 for none.
  Schedule schedule;   // SCHEDULE_DEFAULT unless one was asked for or sought.
  int schedule_seed;
  // With a dropped barrier on a GPU: runs of the plain, unrecorded build, and those that were
  // wrong.
  int plain_runs, plain_wrong;
  ToySizes toy;
  const char *folded_phases;  // Those drawn as one row at first, between commas; or NULL.
} RunDescription;

typedef struct {
  RunDescription run;
  Backend backend;
  const char *device;  // "NVIDIA H100 80GB HBM3" or "CPU emulation".
  bool recorded;       // Opened from a file: not run here and now.
  bool counts_only;    // There are no events, barriers or snapshots.

  Numbers input, with;
  Numbers output;    // Copied back from the device.
  Numbers expected;  // From the serial reference.
  // Where the output needs explaining: what it says, in a sentence, and the cells that it speaks
  // of, which are marked in the last step. NULL and empty otherwise.
  const char *conclusion;
  ARRAY(Cell) marked;
  ARRAY(PhaseMeaning) meanings;
  Interruption interruption;

  ARRAY(SourceFile) sources;
  ARRAY(const char *) labels;
  ARRAY(Buffer) buffers;
  ARRAY(Launch) launches;
  // Item 0 is a blank, so that 0 can mean "none". Every event follows those that it depends on,
  // in an order that does not depend on the back end.
  ARRAY(Event) events;
  ARRAY(Barrier) barriers;
  ARRAY(Snapshot) snapshots;

  // Counted by the recorder as it ran, with or without events. Item 0 is level 1.
  ARRAY(uint32_t) work_at_level;
  int wrapped_line, wrapped_launch;  // Where an integer did not fit; line 0 if none.
  int64_t peak_bytes;                // Global memory at once, at PLAIN_CELL_BYTES a cell.
  // NULL for the catalog's runs. With one, findings are taken from it and are not searched for,
  // there are no snapshots, and `expected` is empty unless something knew the answer.
  ProgramRecord *program;
  const struct ThreadRecord *threads;  // See thread_record.h. NULL unless they were watched.
} Trace;

// The cells of one block, or all of them in global memory.
static inline int buffer_period(const Buffer *buffer) {
  return buffer->block_length ? buffer->block_length : buffer->length;
}

// The index that the source would use for a cell, with any inner sizes multiplied out.
static inline int64_t buffer_true_index(const Buffer *buffer, int index) {
  if (buffer->block_length) index %= buffer->block_length;
  return buffer->indices ? buffer->indices[index] : index;
}

// The number in the grid of one of the blocks that are drawn.
static inline int64_t launch_true_block(const Launch *launch, int block) {
  return launch->block_numbers ? launch->block_numbers[block] : block;
}

static inline bool launch_has_several_blocks(const Launch *launch) {
  return launch->blocks > 1 || dim3_count(launch->grid) > 1;
}

// An operation that counts as a unit of work.
static inline bool event_is_work(const Event *event) {
  return event->kind == EVENT_OP && !(event->flags & EVENT_DERIVED);
}

static inline bool event_is_access(const Event *event) {
  return event->kind == EVENT_LOAD || event->kind == EVENT_STORE;
}

// A store that was made: one out of bounds is recorded, but changes no cell.
static inline bool event_writes_cell(const Event *event) {
  return event->kind == EVENT_STORE && !(event->flags & EVENT_OUT_OF_BOUNDS);
}

extern const char *const BACKEND_NAMES[3];   // "auto", "cuda", "cpu"
extern const char *const SCHEDULE_NAMES[4];  // NULL, "forward", "reverse", "random"

// A user's program that nothing knows the task of: it has no n, no operator and no serial answer.
static inline bool trace_is_whole_program(const Trace *trace) {
  return trace->program && !*trace->run.result && !trace->expected.count;
}

static inline int trace_warp_lanes(const Trace *trace) {
  return trace->run.toy.warp ? trace->run.toy.warp : WARP_LANES;
}

static inline int trace_banks(const Trace *trace) {
  return trace->run.toy.banks ? trace->run.toy.banks : SHARED_BANKS;
}

// "toy hardware: warps of 4, 4 banks", or NULL where both sizes are real.
const char *trace_toy_label(Arena *arena, const Trace *trace);
// "the reverse schedule" or "random schedule 3".
const char *trace_schedule_label(Arena *arena, const Trace *trace);

// "CUDA · NVIDIA H100 80GB HBM3", "CPU emulation" or "Recorded on NVIDIA H100 80GB HBM3", and
// then any toy sizes.
const char *trace_device_label(Arena *arena, const Trace *trace);
// The first position where the output is not the serial answer, or -1.
int trace_first_difference(const Trace *trace);
