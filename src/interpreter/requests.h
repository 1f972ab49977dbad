// What the emulated device is asked to do, and what it answers.
#pragma once

#include "base/error.h"
#include "base/progress.h"
#include "compile/compile.h"
#include "ptx/types.h"
#include "trace/thread_choice.h"
#include "trace/trace.h"

enum { MACHINE_MOST_REPORTS = 1000 };  // Later launches are only counted.
enum { MACHINE_MOST_REGIONS = 1 << 20 };

// A zeroed one gives the defaults.
typedef struct {
  double check_seconds;  // For all launches; after it only some blocks are checked. 0 is 4.
  bool checks_all;       // Every block is checked, however long that takes.
  double block_seconds;  // A block that runs for longer is a timeout. 0 is 30.
  int64_t most_laps;     // Of the loops of one warp, after which it is a timeout; 0 for no limit.
  int most_events;       // That are recorded. 0 is the default, and -1 records none.
  int dropped_line;      // The barriers on this line of source 0 are skipped.
  Schedule schedule;
  int schedule_seed;
  ThreadWatch watch;
  Progress *progress;                            // Of the launch under way; it can cancel it.
  void (*print)(const char *text, size_t size);  // For a kernel's printf, as its launch ends.
  void (*complain)(const char *line);            // What CUDA writes to stderr for a failed assert.
} MachineOptions;

typedef enum {
  REGION_DEVICE,    // From cudaMalloc, or a kernel's malloc.
  REGION_VARIABLE,  // __device__ or __constant__.
  REGION_MAPPED,    // Managed or pinned: the host uses the same address.
} RegionKind;

// One array in global memory. Device addresses are far apart, and the host cannot follow them.
typedef struct {
  RegionKind kind;
  int number;  // For machine_region.
  uint64_t address;
  int64_t size;
  unsigned char *bytes;  // NULL once it is freed.
  SourceLine allocated, freed;
  const char *name;     // Never NULL. It gets better once a kernel has been given the array.
  const Type *element;  // NULL until it is known.
  const char *symbol;   // A variable's name in the PTX, and which of Compiled.ptx has it.
  int module;
} Region;

typedef struct {
  const char *name;  // May be "".
  const Type *type;  // Never NULL.
  int size;
} KernelParameter;

typedef struct {
  const char *name;    // "scan<128, int>"
  const char *symbol;  // In the PTX.
  int module;
  SourceLine line;  // Of its definition; line 0 for a kernel of CUB or Thrust.
  const KernelParameter *parameters;
  int parameter_count;
  int64_t shared_bytes, local_bytes;  // Static, with those of the functions that it calls.
  int most_threads;                   // From __launch_bounds__, or 0.
  // What it, or a function that it calls, makes use of.
  bool uses_block_index, uses_grid_size, uses_y, uses_z, uses_barriers, uses_atomics;
  bool uses_dynamic_shared;
  bool depends_on_machine;  // It reads a clock, an address or __activemask(), or calls malloc.
} Kernel;

// Bytes that the host moves. Each side is a live region and an offset that fits, or else host
// memory. There are `rows` runs of `size` bytes, a pitch apart; 0 rows means 1.
typedef struct {
  Region *region;
  int64_t offset;
  void *host;
  int64_t pitch;
} TransferSide;

typedef struct {
  LaunchKind kind;  // A copy, LAUNCH_FILL, or LAUNCH_LIBRARY for a library's result in host memory.
  const char *call;    // "cudaMemcpy"
  bool is_in_library;  // What stays on the device is then part of that call's one step.
  SourceLine line;
  TransferSide to, from;
  int64_t size, rows;
  unsigned char fill;
} Transfer;

enum { TOUCH_READ = 1, TOUCH_WRITE = 2, TOUCH_ATOMIC = 4 };

// The bytes of one region that a launch used.
typedef struct {
  Region *region;
  int64_t first, end;
  int touches;                       // All of its marks together.
  SourceLine read_line, write_line;  // One of each, where there is one.
  // If they were asked for, the TOUCH_ flags of each byte of the region, else NULL. The caller
  // gives them to pages_release, with the region's size.
  unsigned char *marks;
} Footprint;

// The shape must be one that CUDA accepts.
typedef struct {
  const Kernel *kernel;
  const char *call;  // For a library's kernel, what the user called: "thrust::sort". Or NULL.
  Dim3 grid, block;
  int64_t shared_bytes;
  void *const *arguments;  // A pointer to each.
  SourceLine line;
  bool is_cooperative, wants_marks;
  uint32_t environment[3];  // What %envreg3 to %envreg5 hold.
} MachineLaunch;

static inline const char *machine_launch_name(const MachineLaunch *launch) {
  return launch->call ? launch->call : launch->kernel->name;
}

typedef enum {
  STOPPED_NOT,
  // These leave a fault, and on a GPU they would spoil the context.
  STOPPED_BAD_ADDRESS,
  STOPPED_MISALIGNED,
  STOPPED_ASSERTION,
  STOPPED_TRAP,
  STOPPED_TIMEOUT,  // With a fault. On a GPU the program would hang.
  STOPPED_REFUSED,  // `error` names the instruction or function that we lack, and its line.
  STOPPED_CANCELLED,
} StopCause;

// Good until the next launch.
typedef struct {
  StopCause stopped;
  Error error;
  bool is_unsafe;  // It had a fault that could hang or crash a GPU.
  bool is_exact;   // A GPU must give the same bits: it had no race, atomic or approximate maths.
  LaunchReport *report;  // For the caller to add the GPU's part.
  ARRAY(Footprint) footprints;
} LaunchOutcome;
