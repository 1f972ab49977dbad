// An emulated CUDA device: its memory, and launches that run to their end on the CPU. It searches
// for faults as it runs, and records as much as can be drawn. One thread calls it at a time.
#pragma once

#include "interpreter/requests.h"

typedef struct Machine Machine;

// NULL if the PTX cannot be read (a machine error), or breaks a limit that CUDA's assembler
// enforces, such as 48 KB of static shared memory (an input error; `at` is then its line).
// `compiled` must outlast the machine.
Machine *machine_new(const Compiled *compiled, MachineOptions options, SourceLine *at,
                     Error *error);
void machine_free(Machine *machine);
// Forgets all memory, faults and records, and gives variables their first values. It is quick.
void machine_reset(Machine *machine, MachineOptions options);

int machine_kernel_count(const Machine *machine);
const Kernel *machine_kernel(Machine *machine, int index);
// By the name in the PTX, looking in `module` first. NULL if there is none.
const Kernel *machine_find_kernel(Machine *machine, int module, const char *symbol);
Region *machine_find_variable(Machine *machine, int module, const char *symbol);
// Moves a __managed__ variable, with its value, to memory that the host can use.
void machine_map_variable(Machine *machine, Region *variable, void *bytes);

// `mapped` is the host's memory for a REGION_MAPPED, or NULL for a REGION_DEVICE. `name` may be
// NULL. Returns NULL when there is no memory.
Region *machine_allocate(Machine *machine, int64_t size, void *mapped, const char *name,
                         SourceLine line);
void machine_release(Machine *machine, Region *region, SourceLine line);
int machine_region_count(const Machine *machine);
Region *machine_region(Machine *machine, int number);
// The region, live or freed, that `address` is in or has strayed from; NULL for any other address.
Region *machine_region_at(Machine *machine, uint64_t address, int64_t *offset);
bool machine_is_function(const Machine *machine, uint64_t address);  // Whether it points to one.
// Says what an array is before any kernel does. It is then drawn even if nothing touches it.
void machine_describe(Machine *machine, Region *region, ValueType type, BufferRole role);

// Moves the bytes and records it. Copying out cells that nothing wrote is a warning.
void machine_transfer(Machine *machine, const Transfer *transfer);

const LaunchOutcome *machine_launch(Machine *machine, const MachineLaunch *launch);
// Whether every one of these bytes has been given a value.
bool machine_is_set(const Region *region, int64_t offset, int64_t size);

// The host's own. One of the same kind and chief line is not told twice. The message is copied.
void machine_add_fault(Machine *machine, FindingKind kind, bool is_warning, const char *message,
                       const SourceLine *lines, int line_count);
void machine_add_note(Machine *machine, const char *note);  // Copied, and not told twice.
// The program has printed this many more bytes.
void machine_add_print(Machine *machine, int64_t bytes);
// "line 12", or "line 12 of util.h" outside source 0. Good until the machine is reset.
const char *machine_line_text(Machine *machine, SourceLine line);
// "in[3]", "points[2].x". Good for as long.
const char *machine_cell_text(Machine *machine, const Region *region, int64_t offset);

// The run so far, as a valid trace with a `program` whose compiler, output and status the caller
// sets. If no launch is drawn it has one empty LAUNCH_UNDRAWN. Its input is the first array that
// the host filled and its output the last that it copied back, as far as they are drawn, unless
// machine_describe gave roles.
Trace *machine_trace(Machine *machine, Arena *arena);
