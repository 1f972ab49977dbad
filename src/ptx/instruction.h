// One PTX instruction, decoded. The meanings are those of NVIDIA's "Parallel Thread Execution ISA".
#pragma once

#include <stdbool.h>

#include "base/array.h"
#include "trace/place.h"

typedef enum {
  PTX_UNTYPED,
  PTX_PRED,
  PTX_B8,
  PTX_B16,
  PTX_B32,
  PTX_B64,
  PTX_U8,
  PTX_U16,
  PTX_U32,
  PTX_U64,
  PTX_S8,
  PTX_S16,
  PTX_S32,
  PTX_S64,
  PTX_F16,
  PTX_F16X2,
  PTX_BF16,
  PTX_BF16X2,
  PTX_TF32,
  PTX_F32,
  PTX_F64,
  PTX_TYPE_COUNT
} PtxType;

extern const uint8_t PTX_TYPE_BYTES[PTX_TYPE_COUNT];

static inline bool ptx_is_signed(PtxType type) {
  return type >= PTX_S8 && type <= PTX_S64;
}

static inline bool ptx_is_float(PtxType type) {
  return type >= PTX_F16;
}

// The low bits that the type has, with zeros or copies of its sign above them.
static inline uint64_t ptx_extended(PtxType type, uint64_t bits) {
  int spare = (64 - 8 * PTX_TYPE_BYTES[type]) & 63;
  return ptx_is_signed(type) ? (uint64_t)((int64_t)(bits << spare) >> spare)
                             : bits << spare >> spare;
}

typedef enum {
  // Each lane's result depends only on its own operands.
  DO_MOV,
  DO_CVT,
  DO_TO_GENERIC,
  DO_FROM_GENERIC,
  DO_ISSPACEP,
  DO_PACK,
  DO_UNPACK,
  DO_SELP,
  DO_SLCT,
  DO_ADD,
  DO_SUB,
  DO_MUL,
  DO_MAD,
  DO_ADDC,
  DO_SUBC,
  DO_MADC,
  DO_MUL24,
  DO_MAD24,
  DO_SAD,
  DO_DIV,
  DO_REM,
  DO_ABS,
  DO_NEG,
  DO_MIN,
  DO_MAX,
  DO_POPC,
  DO_CLZ,
  DO_BFIND,
  DO_FNS,
  DO_BREV,
  DO_BFE,
  DO_BFI,
  DO_BMSK,
  DO_SZEXT,
  DO_DP4A,
  DO_DP2A,
  DO_AND,
  DO_OR,
  DO_XOR,
  DO_NOT,
  DO_CNOT,
  DO_LOP3,
  DO_SHF,
  DO_SHL,
  DO_SHR,
  DO_PRMT,
  DO_TESTP,
  DO_COPYSIGN,
  DO_RCP,
  DO_SQRT,
  DO_RSQRT,
  DO_SIN,
  DO_COS,
  DO_LG2,
  DO_EX2,
  DO_TANH,
  DO_SET,
  DO_SETP,
  DO_MATHS,  // A call of a function that the interpreter has itself; `target` says which.
  DO_LAST_ARITHMETIC = DO_MATHS,

  DO_SPECIAL,        // Reads the special register `target`.
  DO_LOCAL_ADDRESS,  // Of the local variable `target`, plus `offset`.
  DO_LD,
  DO_ST,
  DO_ATOM,  // Also `red`, which has no result.
  DO_FENCE,
  DO_SHFL,
  DO_VOTE,
  DO_MATCH,
  DO_REDUX,
  DO_SYNCWARP,
  DO_ACTIVEMASK,
  DO_BAR,
  DO_GRID_SYNC,
  DO_BRA,
  DO_BRX,
  DO_CALL,
  DO_PRINTF,
  DO_ASSERT,
  DO_MALLOC,
  DO_FREE,
  DO_RET,
  DO_EXIT,
  DO_TRAP,
  DO_SLEEP,
  DO_NOTHING,
  DO_REFUSE,  // We lack it; `name` says what it is.
  OPCODE_COUNT
} Opcode;

// The word that chooses among an instruction's forms.
typedef enum {
  MODE_NONE,
  MODE_EQ,
  MODE_NE,
  MODE_LT,
  MODE_LE,
  MODE_GT,
  MODE_GE,
  MODE_EQU,
  MODE_NEU,
  MODE_LTU,
  MODE_LEU,
  MODE_GTU,
  MODE_GEU,
  MODE_NUM,
  MODE_NAN,
  MODE_LO,  // In a comparison these four are read as LT, LE, GT and GE.
  MODE_LS,
  MODE_HI,
  MODE_HS,
  MODE_WIDE,
  MODE_AND,
  MODE_OR,
  MODE_XOR,
  MODE_ADD,
  MODE_MIN,
  MODE_MAX,
  MODE_INC,
  MODE_DEC,
  MODE_EXCH,
  MODE_CAS,
  MODE_POPC,
  MODE_UP,
  MODE_DOWN,
  MODE_BFLY,
  MODE_IDX,
  MODE_ALL,
  MODE_ANY,
  MODE_UNI,
  MODE_BALLOT,
  MODE_LEFT,
  MODE_RIGHT,
  MODE_FINITE,
  MODE_INFINITE,
  MODE_NUMBER,
  MODE_NOTANUMBER,
  MODE_NORMAL,
  MODE_SUBNORMAL,
  MODE_F4E,
  MODE_B4E,
  MODE_RC8,
  MODE_ECL,
  MODE_ECR,
  MODE_RC16,
  MODE_COUNT
} PtxMode;

typedef enum { ROUND_NEAREST, ROUND_ZERO, ROUND_DOWN, ROUND_UP, ROUND_AWAY } Rounding;
// IN_FRAME is the running function's own local memory, at `offset`.
typedef enum { IN_GENERIC, IN_GLOBAL, IN_CONST, IN_SHARED, IN_LOCAL, IN_PARAM, IN_FRAME } PtxSpace;

enum {
  WITH_FTZ = 1 << 0,
  WITH_SAT = 1 << 1,
  WITH_CC = 1 << 2,
  WITH_APPROX = 1 << 3,
  WITH_WHOLE = 1 << 4,  // Rounds to a whole number.
  WITH_RELU = 1 << 5,
  WITH_NAN = 1 << 6,
  WITH_SHIFTAMT = 1 << 7,
  WITH_WRAP = 1 << 8,
  WITH_SATFINITE = 1 << 9,
  WITH_VOLATILE = 1 << 10,
  WITH_RELAXED = 1 << 11,
  WITH_ACQUIRE = 1 << 12,
  WITH_RELEASE = 1 << 13,
  WITH_BLOCK_SCOPE = 1 << 14,
  WITH_FULL = 1 << 15,
};

// What the code around an instruction makes of it.
enum {
  IS_WORK = 1 << 0,  // When an operand is data.
  DECIDES = 1 << 1,  // Its result reaches a branch.
  POLLS = 1 << 2,    // It reads memory in a loop that its result can end.
  GUESSES = 1 << 3,  // A load that comes before a compare-and-swap.
  PACKS = 1 << 4,    // It puts two halves together.
  RETURNS = 1 << 5,  // A branch that is the source's `return`.
  IS_OWN = 1 << 6,   // It is in one of the user's functions, not a library's.
  ONLY_DECIDES = 1 << 7,
};

typedef enum {
  SPECIAL_TID,  // Each of these four is followed by its y and z.
  SPECIAL_NTID = SPECIAL_TID + 3,
  SPECIAL_CTAID = SPECIAL_NTID + 3,
  SPECIAL_NCTAID = SPECIAL_CTAID + 3,
  SPECIAL_LANEID = SPECIAL_NCTAID + 3,
  SPECIAL_WARPID,
  SPECIAL_NWARPID,
  SPECIAL_LANEMASK_EQ,
  SPECIAL_LANEMASK_LE,
  SPECIAL_LANEMASK_LT,
  SPECIAL_LANEMASK_GE,
  SPECIAL_LANEMASK_GT,
  SPECIAL_DYNAMIC_SMEM_SIZE,
  SPECIAL_TOTAL_SMEM_SIZE,
  SPECIAL_ENVREG1,
  SPECIAL_ENVREG2,
  SPECIAL_ENVREG3,
  SPECIAL_ENVREG4,
  SPECIAL_ENVREG5,
  SPECIAL_SMID,  // From here on they differ between machines.
  SPECIAL_NSMID,
  SPECIAL_GRIDID,
  SPECIAL_CLOCK,
  SPECIAL_CLOCK64,
  SPECIAL_GLOBALTIMER,
  SPECIAL_COUNT
} Special;

// A register's number, or the complement of a constant's.
typedef int Operand;

// A parameter or a result: a number is in a register, and a struct is in the frame.
typedef struct {
  bool in_frame;
  int at, size;
} Slot;

typedef ARRAY(Slot) SlotArray;

typedef struct {
  struct PtxFunction *callee;  // NULL if operand 0 points to it.
  SlotArray arguments, results;
} Call;

enum { MOST_RESULTS = 4, MOST_OPERANDS = 5 };

typedef struct {
  uint8_t opcode, type, second_type;  // Opcode, PtxType
  uint8_t mode, combine;              // PtxMode; the second is setp's `and`, `or` or `xor`.
  uint8_t rounding, space;            // Rounding, PtxSpace
  uint8_t result_count, operand_count;
  uint8_t negated;  // A bit for each operand with a `!`.
  bool has_guard, guard_is_negated;
  uint16_t with;
  uint8_t traits;
  uint8_t quick;     // The interpreter's own.
  uint16_t column;   // Of its line, from 1; or 0.
  bool is_unplaced;  // The compiler gave it no place, so it has the line of the one before.
  int ordinal;       // Its position as it was read, which is what the debug information speaks of.
  int guard;
  int results[MOST_RESULTS];
  Operand operands[MOST_OPERANDS];  // An access has its address first.
  int target;
  int64_t offset;
  SourceLine line;  // Line 0 in a library's function.
  union {
    Call *call;
    const IntArray *targets;  // Of DO_BRX.
    const char *name;         // Of DO_REFUSE and DO_MATHS.
  };
} Instruction;

// PTX_UNTYPED if `word`, such as "u32", names none.
PtxType ptx_type_named(const char *word, int length);
int ptx_special_named(const char *word, int length);  // -1 if it is none.
// Reads a word such as `cvt.rn.f32.s32`. False if we lack it or any of its parts.
bool ptx_read_mnemonic(const char *word, int length, Instruction *instruction);
const char *ptx_mnemonic(Opcode opcode);
bool ptx_has_result(const Instruction *instruction, const char *word);
// Whether it has as many results and operands as its kind takes.
bool ptx_is_well_formed(const Instruction *instruction);
