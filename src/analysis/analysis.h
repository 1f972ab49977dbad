// What a trace means: its steps, the writes in each, where their values came from, the counters
// and the findings. All of it is a pure function of the trace, and read-only once made.
#pragma once

#include "analysis/counters.h"
#include "analysis/findings.h"
#include "analysis/memory.h"
#include "analysis/shapes.h"
#include "base/grouping.h"
#include "trace/trace.h"

typedef enum { ARROW_OPERAND, ARROW_COPY, ARROW_ADDRESS } ArrowKind;

// One arrow into a write. Operands come first, in the order in which they were combined.
typedef struct {
  Cell from;
  // The write that was read: in an earlier step, or in an earlier row of the same step. -1 if
  // nothing had written the cell.
  int write;
  ArrowKind kind;
  bool
      kept;  // Not read: the thread wrote that cell earlier, and still had the value in a register.
} Source;

typedef enum {
  WRITE_INPUT,  // Put there by the host.
  WRITE_COPY,
  WRITE_COMPUTED,
  WRITE_CONSTANT,  // The identity or a plain number.
} WriteKind;

// The cells of the first input that a value was made from.
typedef struct {
  int first, last;  // Lowest and highest index.
  int count;        // 0 for none; last - first + 1 when it is one unbroken range.
} Coverage;

// A cell getting a value. Where one thread writes a cell twice in a step, only the last is kept.
typedef struct {
  Cell cell;
  Value value;
  WriteKind kind;
  int step, row;      // `row` is in Analysis.rows.
  int event;          // 0 for WRITE_INPUT, which has no thread or line either.
  int block, thread;  // The thread in its block.
  int line, level;
  int first_source, source_count;
  Coverage coverage;
  bool identity;  // Made from the operator's identity alone.
  bool padding;   // An identity that only fills the input up to a convenient length.
  bool folded;    // Made from inputs and the identity by the run's operator, and by nothing else.
  bool atomic;
  bool has_more_sources;  // Than are listed: following them all would take too long.
  bool collided;          // Another thread wrote this cell in the same step, and it may matter.
  bool lost;              // Another thread's write in the same step stayed, equal or not.
  WriteMemory memory;
} Write;

// The writes of one step to one buffer, sorted by index.
typedef struct {
  int step, buffer;
  int first_write, write_count;
  // Not -1 when the row only repeats that buffer cell for cell (with any padding), as a copy into
  // shared memory or back out does. A figure draws the two as one row, with no arrows.
  int echo_of;
} Row;

// The phases of steps that no drawn thread took.
#define PHASE_HOST "host"
#define PHASE_UNDRAWN "other blocks"

// What separates a step from the next.
typedef enum { BOUNDARY_NONE, BOUNDARY_BARRIER, BOUNDARY_LAUNCH } Boundary;

typedef struct {
  const char *phase;    // "input", "up-sweep", ...
  const char *detail;   // "stride 2", or "".
  const char *overlap;  // Without a barrier, the several phases that it holds, in words; or NULL.
  const char *caption;  // A sentence or two.
  int collisions_at;    // Where the caption begins to tell of writes that collide; or 0.
  int launch;
  int source;                    // The file that `lines` are in.
  IntArray lines;                // Ascending.
  int first_row, row_count;      // In the order written.
  int first_write, write_count;  // Of all its rows.
  // Threads of the grid that operated on data or wrote, ascending. One that only copies while
  // others compute is idle.
  IntArray active_threads;
  IntArray
      tested_buffers;     // Those whose cells decided a branch, as flags do, and so have no arrows.
  int64_t work;           // In this step alone.
  Counters so_far;        // Up to and including this step.
  MemoryCounters memory;  // In this step alone.
  MemoryExamples memory_examples;
  Boundary boundary;
} Step;

// Steps that are one sub-algorithm, and can be drawn as one row.
typedef struct {
  int first, last;
  const char *name;
  bool starts_closed, is_phase;
  bool is_queue;  // Its steps are atomics that take turns, so each is worth a stop.
} Fold;

typedef struct Analysis {
  const Trace *trace;
  Counters counters;
  bool correct;  // The output is exactly the serial answer or, where none is known, nothing failed.
  FindingArray findings;
  FindingArray warnings;  // Right programs can have these too.
  // Why the output is wrong; NULL if it is right, or if no cause was found.
  const Cause *cause;
  const struct Analysis *explained;  // Then this one again, with the cause as a last finding.

  // Empty for a run that was only counted.
  MemoryCounters memory;
  ARRAY(Step) steps;
  ARRAY(Row) rows;
  ARRAY(Write) writes;
  ARRAY(Source) sources;
  ARRAY(Fold) folds;          // By their first steps; one comes before those inside it.
  const bool *critical_path;  // For each write: whether it is on one longest chain.
  int *event_steps;           // The step of each event of the trace.
  EventRequest *event_requests;
  const BufferShape *shapes;  // Of each buffer.
  bool is_2d;                 // It is best seen as matrices.

  // The writes of each cell in order, for analysis_write_at.
  int *buffer_first_cell;
  Grouping history;
} Analysis;

// Keeps a pointer to `trace`.
Analysis *analysis_of(Arena *arena, const Trace *trace);

// Whether the host or a library made a step's writes, and not threads that are drawn.
static inline bool analysis_is_host_step(const Analysis *analysis, int step) {
  return analysis->trace->launches.items[analysis->steps.items[step].launch].kind != LAUNCH_KERNEL;
}

// The one to draw with a finding in focus, from 1. The number after the last is the cause's.
static inline const Analysis *analysis_with_focus(const Analysis *analysis, int finding) {
  return analysis->explained && finding > analysis->findings.count ? analysis->explained : analysis;
}

// Whether it turns matrices into a matrix, so that its use of memory is what matters most.
bool analysis_makes_matrix(const Analysis *analysis);
// The write whose value `cell` holds after `step`, or -1.
int analysis_write_at(const Analysis *analysis, Cell cell, int step);
// VALUE_NONE if nothing has written the cell by then.
Value analysis_value_at(const Analysis *analysis, Cell cell, int step);
// Whether any cell was given a value that was never set.
bool analysis_has_garbage(const Analysis *analysis);
// The model's time on `processors` (0 is unlimited) by the end of each step.
int64_t *analysis_steps_on_p(Arena *arena, const Analysis *analysis, int64_t processors);
