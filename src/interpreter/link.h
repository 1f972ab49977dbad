// The program's modules joined: kernels with all that they call, decoded and ready to run.
#pragma once

#include "interpreter/areas.h"
#include "ptx/module.h"

// A warp's values of one register.
typedef struct {
  _Alignas(64) uint64_t values[WARP_LANES];
  uint32_t data;                 // The lanes whose value came from memory or is a float's.
  uint32_t unset;                // Those whose value was never set.
  uint32_t events[WARP_LANES];   // In a recorded block, what made each value that is data.
  uint32_t garbage[WARP_LANES];  // Why each one that is unset is so.
} Register;

typedef struct {
  const char *name;
  const Type *type;
  int number;    // In its address.
  int64_t size;  // -1 for the dynamic array.
  SourceLine line;
  bool is_reserved;  // It starts as zeros, and is not the user's.
} SharedVariable;

typedef struct {
  Kernel kernel;
  PtxFunction *function;
  bool is_linked;
  Error error;  // If it could not be.
  ARRAY(SharedVariable) shared;
  ARRAY(PtxFunction *) functions;
  bool runs_in_order;  // Its blocks may wait for each other, print or allocate.
  bool uses_fences, uses_heap, is_approximate;
  bool calls_pointers;
  bool was_doubted;   // It could not be checked on all cores, and is not tried again.
  int pointers_seen;  // Of Linker.pointed_to, when it was linked.
  int launches;
} LinkedKernel;

typedef struct {
  Arena *arena;
  const Compiled *compiled;
  ARRAY(PtxModule *) modules;
  ARRAY(LinkedKernel) kernels;
  // In global memory. A variable's number is one more than its place here, and than its region's.
  ARRAY(PtxVariable *) variables;
  ARRAY(PtxFunction *) pointed_to;  // Likewise for functions whose address is taken.
  int shared_count;
} Linker;

bool linker_open(Linker *linker, const Compiled *compiled, Error *error);
void linker_close(Linker *linker);
// Links the kernel, if that has not been done.
LinkedKernel *linker_kernel(Linker *linker, int index);
// The definition that a declaration stands for; itself if there is none.
PtxVariable *linker_variable(const Linker *linker, PtxVariable *variable);
PtxFunction *linker_function(const Linker *linker, PtxFunction *function);
// The address of a symbol in a variable's first contents; 0 if there is no such thing.
uint64_t linker_address(Linker *linker, const Areas *areas, const PtxModule *module,
                        const char *symbol);
// Gives the constants of the kernel's functions the addresses that variables now have.
void linker_fill_constants(Linker *linker, const LinkedKernel *kernel, const Areas *areas);
const DebugVariable *linker_describe(const PtxVariable *variable);  // NULL if it is not known.
