// What a trace holds besides its events when it is of a user's program. The events may cover only
// a part of a large run; all that is here covers the whole.
#pragma once

#include <stdbool.h>

#include "base/array.h"
#include "trace/cause.h"
#include "trace/finding_kind.h"
#include "trace/place.h"

enum { FAULT_MOST_LINES = 8 };

// A finding that was made while the program ran.
typedef struct {
  FindingKind kind;
  bool is_warning;      // It does not fail the program.
  const char *message;  // Whole sentences: the cause, then its effects.
  // Every line that takes part, the chief one first. Those that are not used have line 0.
  SourceLine lines[FAULT_MOST_LINES];
  // Where it is drawn: in Trace.launches or -1, in Trace.events or 0, and a cell or NO_CELL. For
  // an access out of bounds the cell is the nearest that there is.
  int launch, event, other_event;
  Cell cell;
  Cause cause;  // Of a wrong result, if it was found.
} Fault;

// Its lines in the order of the files, each once. Returns how many.
int fault_sorted_lines(const Fault *fault, SourceLine sorted[FAULT_MOST_LINES]);

// One launch that the program made, whether or not it is drawn.
typedef struct {
  const char *kernel;
  SourceLine line;  // Of the <<<>>>.
  Dim3 grid, block;
  int64_t shared_bytes;    // The third number in the <<<>>>.
  int64_t blocks_checked;  // For races. Bounds are checked in all that ran.
  int64_t blocks_drawn;
  bool is_library;  // A kernel of CUB or Thrust, whose insides are neither checked nor drawn.
  bool ran_on_gpu;
  double gpu_seconds;
  int64_t gpu_differences;  // Cells in which the GPU and the interpreter disagree.
} LaunchReport;

typedef enum {
  HOST_ALLOCATE,
  HOST_COPY_IN,
  HOST_COPY_OUT,
  HOST_COPY_ACROSS,  // From the device to the device.
  HOST_FILL,
  HOST_LAUNCH,
  HOST_PRINT,
  HOST_FREE,
  HOST_EVENT_KIND_COUNT
} HostEventKind;

typedef struct {
  HostEventKind kind;
  SourceLine line;
  const char *name;  // Of the array or the kernel; NULL for HOST_PRINT.
  int64_t bytes;     // For HOST_PRINT, how many more bytes of `output` had been printed by then.
  int launch;        // What draws it, in Trace.launches; -1 if it is in step 0 or is not drawn.
} HostEvent;

typedef struct {
  const char *compiler;         // "nvcc 13.0"
  const char *output, *errors;  // What it printed. Never NULL.
  int status;                   // Its exit status, or 128 plus the signal that ended it.
  int64_t work, span, barriers, launch_count, global_reads, global_writes;
  int64_t blocks, blocks_checked;  // Over all launches but those of libraries.
  bool is_drawn_whole;
  bool has_stopped_launch;       // A fault or a limit ended one before all its threads had run.
  ARRAY(LaunchReport) launches;  // The first 1,000.
  ARRAY(HostEvent) host_events;  // The first 1,000.
  ARRAY(Fault) faults;           // Causes come before their effects.
  ARRAY(const char *) notes;     // Whole sentences: what was emulated, assumed or left out.
} ProgramRecord;

// The first that is no warning, or NULL.
const Fault *program_first_fault(const ProgramRecord *record);
