// A function's body, decoded.
#pragma once

#include "base/error.h"
#include "ptx/instruction.h"
#include "ptx/types.h"

// CUDA's limit on a thread's local memory.
enum { MOST_LOCAL_BYTES = 512 << 10 };

// A number, plus the address of the variable or function if there is one.
typedef struct {
  uint64_t bits;
  struct PtxVariable *variable;
  struct PtxFunction *function;
  bool is_generic;  // A shared variable's address, converted as cvta does.
} Constant;

// A stretch of the frame that an address can point into.
typedef struct {
  const char *name;  // NULL if it is not one variable of the source's.
  const Type *type;
  int offset, size;
} Local;

// What a value ends up in.
enum { USED_AS_VALUE = 1, USED_TO_BRANCH = 2, USED_TO_LOOP = 4, USED_AS_ADDRESS = 8 };

typedef struct {
  const char *name;  // Of the source's variable that it holds, or NULL.
  const Type *type;
  uint8_t uses;
  int frame_offset, frame_bytes;  // The stretch of the frame that it replaces, if any.
} RegisterInfo;

// Instructions by their ordinals: from `first` up to `end`.
typedef struct {
  int first, end;
} OrdinalRange;

// Where one of the source's variables is kept.
typedef struct {
  const struct DebugVariable *debug;
  OrdinalRange scope;
  int inlined;  // One more than the place in Code.inlined of its function; 0 for the code's own.
  int frame_offset;    // Or -1.
  int parameter;       // The register that has it as the function begins, or -1.
  IntArray registers;  // The one that was written last holds it.
} VariablePlace;

// One of the user's functions, where it was inlined.
typedef struct {
  const char *name;
  OrdinalRange body;
  SourceLine call;
} InlinedCall;

typedef struct {
  ARRAY(Instruction) instructions;  // The last is a return, and every branch stays among them.
  ARRAY(Constant) constants;
  ARRAY(RegisterInfo) registers;
  ARRAY(Local) locals;
  const char *name;
  ARRAY(VariablePlace) variables;
  ARRAY(InlinedCall) inlined;  // An outer one comes before those inside it.
  SlotArray parameters, results;
  int frame_size;
  IntArray unset_registers;  // Those that may be read before they are written.
  bool is_own;               // It is in the user's files.
  bool swaps;                // It, or a function that it calls, has a compare-and-swap.
  void *constant_registers;  // The interpreter's own.
} Code;

// Decodes the body. An instruction that we lack becomes DO_REFUSE, so that the program is refused
// only if it gets there.
Code *code_decode(Arena *arena, struct PtxFunction *function, Error *error);
// Gives the source's variables in `depot` their own addresses, and moves the numbers whose address
// is never taken into registers. `pointers` are the registers that point to it, or -1.
void code_split_frame(Arena *arena, Code *code, const struct PtxFunction *function, int depot,
                      const int pointers[2]);
// The first part of that: a word that is several fields of a struct is moved as several numbers.
// The locals from `first_variable` on are the source's.
void code_split_copies(Arena *arena, Code *code, int depot, int first_variable,
                       const int pointers[2]);
// Takes out the instructions that do nothing.
void code_tidy(Arena *arena, Code *code);
// Makes one mad.wide of the three instructions that add an index to an address. After the analysis.
void code_fuse_indices(Arena *arena, Code *code);
// Makes a constant of each conversion of a shared variable's address. After the analysis too.
void code_fold_shared_addresses(Arena *arena, Code *code);
// Sets `uses`, `traits` and `unset_registers`. Do the functions that it calls first.
void code_analyse(Arena *arena, Code *code);

static inline int code_add_register(Arena *arena, Code *code) {
  ARRAY_PUSH(arena, code->registers, (RegisterInfo){0});
  return code->registers.count - 1;
}

// Whether the operand is a plain number, which then goes to `bits`.
static inline bool code_number(const Code *code, Operand operand, uint64_t *bits) {
  const Constant *constant = operand < 0 ? &code->constants.items[~operand] : NULL;
  if (!constant || constant->variable || constant->function) return false;
  *bits = constant->bits;
  return true;
}
