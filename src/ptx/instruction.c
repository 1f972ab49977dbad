#include "ptx/instruction.h"

#include <string.h>

const uint8_t PTX_TYPE_BYTES[PTX_TYPE_COUNT] = {8, 1, 1, 2, 4, 8, 1, 2, 4, 8, 1,
                                                2, 4, 8, 2, 4, 2, 4, 4, 4, 8};

static const char *const TYPE_NAMES[PTX_TYPE_COUNT] = {
    "",    "pred", "b8",  "b16", "b32",   "b64",  "u8",     "u16",  "u32", "u64", "s8",
    "s16", "s32",  "s64", "f16", "f16x2", "bf16", "bf16x2", "tf32", "f32", "f64"};

static const char *const MODE_NAMES[MODE_COUNT] = {
    "",       "eq",        "ne",     "lt",   "le",  "gt",     "ge",       "equ",    "neu",
    "ltu",    "leu",       "gtu",    "geu",  "num", "nan",    "lo",       "ls",     "hi",
    "hs",     "wide",      "and",    "or",   "xor", "add",    "min",      "max",    "inc",
    "dec",    "exch",      "cas",    "popc", "up",  "down",   "bfly",     "idx",    "all",
    "any",    "uni",       "ballot", "l",    "r",   "finite", "infinite", "number", "notanumber",
    "normal", "subnormal", "f4e",    "b4e",  "rc8", "ecl",    "ecr",      "rc16"};

static const char *const SPECIAL_NAMES[SPECIAL_COUNT] = {"%tid.x",
                                                         "%tid.y",
                                                         "%tid.z",
                                                         "%ntid.x",
                                                         "%ntid.y",
                                                         "%ntid.z",
                                                         "%ctaid.x",
                                                         "%ctaid.y",
                                                         "%ctaid.z",
                                                         "%nctaid.x",
                                                         "%nctaid.y",
                                                         "%nctaid.z",
                                                         "%laneid",
                                                         "%warpid",
                                                         "%nwarpid",
                                                         "%lanemask_eq",
                                                         "%lanemask_le",
                                                         "%lanemask_lt",
                                                         "%lanemask_ge",
                                                         "%lanemask_gt",
                                                         "%dynamic_smem_size",
                                                         "%total_smem_size",
                                                         "%envreg1",
                                                         "%envreg2",
                                                         "%envreg3",
                                                         "%envreg4",
                                                         "%envreg5",
                                                         "%smid",
                                                         "%nsmid",
                                                         "%gridid",
                                                         "%clock",
                                                         "%clock64",
                                                         "%globaltimer"};

enum { INTEGERS = 1, FLOATS = 2, BOTH = 3 };

// The first row of an opcode gives its limits.
static const struct {
  const char *name;
  Opcode opcode;
  uint8_t most_results, least_operands, most_operands, types;
} MNEMONICS[] = {
    {"mov", DO_MOV, 1, 1, 1, BOTH},
    {"ld", DO_LD, 4, 1, 1, BOTH},
    {"st", DO_ST, 0, 2, 5, BOTH},
    {"bra", DO_BRA, 0, 0, 0, BOTH},
    {"add", DO_ADD, 1, 2, 2, BOTH},
    {"cvt", DO_CVT, 1, 1, 2, BOTH},
    {"call", DO_CALL, 0, 0, 1, BOTH},
    {"ret", DO_RET, 0, 0, 0, BOTH},
    {"setp", DO_SETP, 2, 2, 3, BOTH},
    {"cvta", DO_TO_GENERIC, 1, 1, 1, INTEGERS},
    {"cvta.to", DO_FROM_GENERIC, 1, 1, 1, INTEGERS},
    {"isspacep", DO_ISSPACEP, 1, 1, 1, INTEGERS},
    {"mov", DO_PACK, 1, 2, 4, BOTH},
    {"mov", DO_UNPACK, 4, 1, 1, BOTH},
    {"selp", DO_SELP, 1, 3, 3, BOTH},
    {"slct", DO_SLCT, 1, 3, 3, BOTH},
    {"sub", DO_SUB, 1, 2, 2, BOTH},
    {"mul", DO_MUL, 1, 2, 2, BOTH},
    {"fma", DO_MAD, 1, 3, 3, BOTH},
    {"mad", DO_MAD, 1, 3, 3, BOTH},
    {"addc", DO_ADDC, 1, 2, 2, INTEGERS},
    {"subc", DO_SUBC, 1, 2, 2, INTEGERS},
    {"madc", DO_MADC, 1, 3, 3, INTEGERS},
    {"mul24", DO_MUL24, 1, 2, 2, INTEGERS},
    {"mad24", DO_MAD24, 1, 3, 3, INTEGERS},
    {"sad", DO_SAD, 1, 3, 3, INTEGERS},
    {"div", DO_DIV, 1, 2, 2, BOTH},
    {"rem", DO_REM, 1, 2, 2, INTEGERS},
    {"abs", DO_ABS, 1, 1, 1, BOTH},
    {"neg", DO_NEG, 1, 1, 1, BOTH},
    {"min", DO_MIN, 1, 2, 2, BOTH},
    {"max", DO_MAX, 1, 2, 2, BOTH},
    {"popc", DO_POPC, 1, 1, 1, INTEGERS},
    {"clz", DO_CLZ, 1, 1, 1, INTEGERS},
    {"bfind", DO_BFIND, 1, 1, 1, INTEGERS},
    {"fns", DO_FNS, 1, 3, 3, INTEGERS},
    {"brev", DO_BREV, 1, 1, 1, INTEGERS},
    {"bfe", DO_BFE, 1, 3, 3, INTEGERS},
    {"bfi", DO_BFI, 1, 4, 4, INTEGERS},
    {"bmsk", DO_BMSK, 1, 2, 2, INTEGERS},
    {"szext", DO_SZEXT, 1, 2, 2, INTEGERS},
    {"dp4a", DO_DP4A, 1, 3, 3, INTEGERS},
    {"dp2a", DO_DP2A, 1, 3, 3, INTEGERS},
    {"and", DO_AND, 1, 2, 2, INTEGERS},
    {"or", DO_OR, 1, 2, 2, INTEGERS},
    {"xor", DO_XOR, 1, 2, 2, INTEGERS},
    {"not", DO_NOT, 1, 1, 1, INTEGERS},
    {"cnot", DO_CNOT, 1, 1, 1, INTEGERS},
    {"lop3", DO_LOP3, 1, 4, 4, INTEGERS},
    {"shf", DO_SHF, 1, 3, 3, INTEGERS},
    {"shl", DO_SHL, 1, 2, 2, INTEGERS},
    {"shr", DO_SHR, 1, 2, 2, INTEGERS},
    {"prmt", DO_PRMT, 1, 3, 3, INTEGERS},
    {"testp", DO_TESTP, 1, 1, 1, FLOATS},
    {"copysign", DO_COPYSIGN, 1, 2, 2, FLOATS},
    {"rcp", DO_RCP, 1, 1, 1, FLOATS},
    {"sqrt", DO_SQRT, 1, 1, 1, FLOATS},
    {"rsqrt", DO_RSQRT, 1, 1, 1, FLOATS},
    {"sin", DO_SIN, 1, 1, 1, FLOATS},
    {"cos", DO_COS, 1, 1, 1, FLOATS},
    {"lg2", DO_LG2, 1, 1, 1, FLOATS},
    {"ex2", DO_EX2, 1, 1, 1, FLOATS},
    {"tanh", DO_TANH, 1, 1, 1, FLOATS},
    {"set", DO_SET, 1, 2, 3, BOTH},
    {"ldu", DO_LD, 4, 1, 1, BOTH},
    {"atom", DO_ATOM, 1, 2, 3, BOTH},
    {"red", DO_ATOM, 0, 2, 2, BOTH},
    {"membar", DO_FENCE, 0, 0, 0, BOTH},
    {"fence", DO_FENCE, 0, 0, 0, BOTH},
    {"shfl", DO_SHFL, 2, 4, 4, BOTH},
    {"vote", DO_VOTE, 1, 1, 2, BOTH},
    {"match", DO_MATCH, 2, 2, 2, BOTH},
    {"redux", DO_REDUX, 1, 2, 2, INTEGERS},
    {"bar.warp", DO_SYNCWARP, 0, 1, 1, BOTH},
    {"activemask", DO_ACTIVEMASK, 1, 0, 0, BOTH},
    {"bar", DO_BAR, 1, 1, 2, BOTH},
    {"barrier", DO_BAR, 1, 1, 2, BOTH},
    {"brx", DO_BRX, 0, 1, 1, BOTH},
    {"exit", DO_EXIT, 0, 0, 0, BOTH},
    {"trap", DO_TRAP, 0, 0, 0, BOTH},
    {"brkpt", DO_TRAP, 0, 0, 0, BOTH},
    {"nanosleep", DO_SLEEP, 0, 1, 1, BOTH},
    {"prefetch", DO_NOTHING, 0, 0, 2, BOTH},
    {"pmevent", DO_NOTHING, 0, 0, 2, BOTH},
};

// Those with no effect are hints to the hardware, or say what is already the default.
static const struct {
  const char *name;
  uint16_t with;
  uint8_t rounding, space;
} MODIFIERS[] = {
    {.name = "param", .space = IN_PARAM},
    {.name = "global", .space = IN_GLOBAL},
    {.name = "const", .space = IN_CONST},
    {.name = "shared", .space = IN_SHARED},
    {.name = "shared::cta", .space = IN_SHARED},
    {.name = "local", .space = IN_LOCAL},
    {.name = "rn"},
    {.name = "rz", .rounding = ROUND_ZERO},
    {.name = "rm", .rounding = ROUND_DOWN},
    {.name = "rp", .rounding = ROUND_UP},
    {.name = "rna", .rounding = ROUND_AWAY},
    {.name = "rni", .with = WITH_WHOLE},
    {.name = "rzi", .with = WITH_WHOLE, .rounding = ROUND_ZERO},
    {.name = "rmi", .with = WITH_WHOLE, .rounding = ROUND_DOWN},
    {.name = "rpi", .with = WITH_WHOLE, .rounding = ROUND_UP},
    {.name = "ftz", .with = WITH_FTZ},
    {.name = "sat", .with = WITH_SAT},
    {.name = "cc", .with = WITH_CC},
    {.name = "approx", .with = WITH_APPROX},
    {.name = "full", .with = WITH_FULL},
    {.name = "relu", .with = WITH_RELU},
    {.name = "NaN", .with = WITH_NAN},
    {.name = "shiftamt", .with = WITH_SHIFTAMT},
    {.name = "wrap", .with = WITH_WRAP},
    {.name = "satfinite", .with = WITH_SATFINITE},
    {.name = "volatile", .with = WITH_VOLATILE},
    {.name = "relaxed", .with = WITH_RELAXED},
    {.name = "acquire", .with = WITH_ACQUIRE},
    {.name = "release", .with = WITH_RELEASE},
    {.name = "acq_rel", .with = WITH_ACQUIRE | WITH_RELEASE},
    {.name = "cta", .with = WITH_BLOCK_SCOPE},
};

static const char *const HINTS[] = {"sync", "aligned", "v2", "v4", "to",   "warp",  "red",
                                    "gpu",  "sys",     "gl", "sc", "weak", "clamp", "noftz",
                                    "nc",   "ca",      "cg", "cs", "lu",   "cv",    "wb",
                                    "wt",   "mmio",    "L1", "L2"};

static bool is_word(const char *name, const char *word, int length) {
  return name[0] == word[0] && strncmp(name, word, (size_t)length) == 0 && !name[length];
}

static int position_of(const char *const *names, int count, const char *word, int length) {
  for (int i = 0; i < count; i++)
    if (is_word(names[i], word, length)) return i;
  return -1;
}

PtxType ptx_type_named(const char *word, int length) {
  int type = position_of(TYPE_NAMES, PTX_TYPE_COUNT, word, length);
  return type < 0 ? PTX_UNTYPED : (PtxType)type;
}

int ptx_special_named(const char *word, int length) {
  return position_of(SPECIAL_NAMES, SPECIAL_COUNT, word, length);
}

static bool read_part(const char *part, int length, Instruction *instruction) {
  PtxType type = ptx_type_named(part, length);
  if (type) {
    *(instruction->type ? &instruction->second_type : &instruction->type) = type;
    return true;
  }
  for (int i = 0; i < COUNT_OF(MODIFIERS); i++) {
    if (!is_word(MODIFIERS[i].name, part, length)) continue;
    instruction->with |= MODIFIERS[i].with;
    instruction->rounding |= MODIFIERS[i].rounding;
    if (MODIFIERS[i].space) instruction->space = MODIFIERS[i].space;
    return true;
  }
  int mode = position_of(MODE_NAMES, MODE_COUNT, part, length);
  if (mode > 0) *(instruction->mode ? &instruction->combine : &instruction->mode) = (uint8_t)mode;
  bool is_cache_hint = length > 4 && part[0] == 'L' && part[2] == ':';
  return mode > 0 || is_cache_hint || position_of(HINTS, COUNT_OF(HINTS), part, length) >= 0;
}

bool ptx_read_mnemonic(const char *word, int length, Instruction *instruction) {
  const char *end = word + length, *dot = memchr(word, '.', (size_t)length);
  int row = 0, stem = dot ? (int)(dot - word) : length;
  while (row < COUNT_OF(MNEMONICS) && !is_word(MNEMONICS[row].name, word, stem)) row++;
  if (row == COUNT_OF(MNEMONICS)) return false;
  instruction->opcode = MNEMONICS[row].opcode;
  if (strncmp(word, "cvta.to.", 8) == 0) instruction->opcode = DO_FROM_GENERIC;
  if (strncmp(word, "bar.warp.", 9) == 0) instruction->opcode = DO_SYNCWARP;
  while (dot) {
    const char *part = dot + 1;
    dot = memchr(part, '.', (size_t)(end - part));
    if (!read_part(part, (int)((dot ? dot : end) - part), instruction)) return false;
  }
  bool compares = instruction->opcode == DO_SET || instruction->opcode == DO_SETP;
  if (compares && instruction->mode >= MODE_LO && instruction->mode <= MODE_HS)
    instruction->mode += MODE_LT - MODE_LO;
  return MNEMONICS[row].types & (ptx_is_float(instruction->type) ? FLOATS : INTEGERS);
}

static int row_of(Opcode opcode) {
  int row = 0;
  while (row < COUNT_OF(MNEMONICS) - 1 && MNEMONICS[row].opcode != opcode) row++;
  return row;
}

const char *ptx_mnemonic(Opcode opcode) {
  return MNEMONICS[row_of(opcode)].name;
}

bool ptx_has_result(const Instruction *instruction, const char *word) {
  if (instruction->opcode == DO_BAR) return instruction->mode != MODE_NONE;
  if (instruction->opcode == DO_ATOM) return word[0] == 'a';
  return MNEMONICS[row_of(instruction->opcode)].most_results > 0;
}

bool ptx_is_well_formed(const Instruction *instruction) {
  int row = row_of(instruction->opcode);
  // A barrier for a given number of threads has one operand more.
  if (instruction->opcode == DO_BAR)
    return instruction->operand_count == 1 + instruction->result_count;
  return instruction->result_count <= MNEMONICS[row].most_results &&
         instruction->operand_count >= MNEMONICS[row].least_operands &&
         instruction->operand_count <= MNEMONICS[row].most_operands;
}
