// Moves, choices and comparisons, which work on every type.
#include <math.h>

#include "interpreter/arithmetic/arithmetic.h"

static bool compare(const Instruction *instruction, PtxType type, uint64_t a, uint64_t b) {
  bool is_less, is_equal, is_unordered = false;
  if (ptx_is_float(type)) {
    bool flushes = instruction->with & WITH_FTZ;
    double x = float_number(type, a, flushes), y = float_number(type, b, flushes);
    is_less = x < y;
    is_equal = x == y;
    is_unordered = isnan(x) || isnan(y);
  } else {
    a = ptx_extended(type, a);
    b = ptx_extended(type, b);
    is_less = ptx_is_signed(type) ? (int64_t)a < (int64_t)b : a < b;
    is_equal = a == b;
  }
  PtxMode mode = instruction->mode;
  if (mode == MODE_NUM || mode == MODE_NAN) return is_unordered == (mode == MODE_NAN);
  if (is_unordered) return mode >= MODE_EQU;
  switch (mode >= MODE_EQU ? mode - MODE_EQU + MODE_EQ : mode) {
    case MODE_EQ: return is_equal;
    case MODE_NE: return !is_equal;
    case MODE_LT: return is_less;
    case MODE_LE: return is_less || is_equal;
    case MODE_GT: return !is_less && !is_equal;
    default: return !is_less;
  }
}

static bool combined(const Instruction *instruction, bool outcome, uint64_t predicate) {
  bool other = (predicate ^ instruction->negated >> 2) & 1;
  switch (instruction->combine) {
    case MODE_AND: return outcome && other;
    case MODE_OR: return outcome || other;
    case MODE_XOR: return outcome != other;
    default: return outcome;
  }
}

static void set_predicates(const Instruction *instruction, Calculation *lane) {
  const uint64_t *in = lane->in;
  PtxType type = half_of(instruction->type);
  bool first = compare(instruction, type, in[0], in[1]);
  bool second =
      type == instruction->type ? !first : compare(instruction, type, in[0] >> 16, in[1] >> 16);
  lane->out[0] = combined(instruction, first, in[2]);
  lane->out[1] = combined(instruction, second, in[2]);
}

static uint64_t set_number(const Instruction *instruction, const uint64_t *in) {
  PtxType from = half_of(instruction->second_type), to = half_of(instruction->type);
  bool is_pair = from != instruction->second_type;
  uint64_t truth = ptx_is_float(to) ? float_bits(to, 1, ROUND_NEAREST)
                   : is_pair        ? 0xFFFF
                                    : UINT64_MAX;
  uint64_t result = 0;
  for (int shift = 0; shift <= (is_pair ? 16 : 0); shift += 16)
    if (combined(instruction, compare(instruction, from, in[0] >> shift, in[1] >> shift), in[2]))
      result |= truth << shift;
  return result;
}

static bool is_not_negative(const Instruction *instruction, uint64_t bits) {
  return instruction->second_type == PTX_F32
             ? float_number(PTX_F32, bits, instruction->with & WITH_FTZ) >= 0
             : (int32_t)bits >= 0;
}

void calculate(const Instruction *instruction, Calculation *lane) {
  const uint64_t *in = lane->in;
  uint64_t *out = lane->out;
  int bits = 8 * PTX_TYPE_BYTES[instruction->type];
  switch (instruction->opcode) {
    case DO_MOV: *out = ptx_extended(instruction->type, in[0]); break;
    case DO_CVT: *out = convert(instruction, in); break;
    case DO_PACK:
      bits /= instruction->operand_count;
      *out = 0;
      for (int i = 0; i < instruction->operand_count; i++)
        *out |= (in[i] & ((UINT64_C(1) << bits) - 1)) << bits * i;
      break;
    case DO_UNPACK:
      bits /= instruction->result_count;
      for (int i = 0; i < instruction->result_count; i++)
        out[i] = in[0] >> bits * i & ((UINT64_C(1) << bits) - 1);
      break;
    case DO_SELP: *out = (in[2] ^ instruction->negated >> 2) & 1 ? in[0] : in[1]; break;
    case DO_SLCT: *out = is_not_negative(instruction, in[2]) ? in[0] : in[1]; break;
    case DO_SET: *out = set_number(instruction, in); break;
    case DO_SETP: set_predicates(instruction, lane); break;
    case DO_MATHS: *out = maths_call(instruction, in); break;
    default:
      *out = ptx_is_float(instruction->type) ? calculate_float(instruction, in)
                                             : calculate_integer(instruction, lane);
  }
}
