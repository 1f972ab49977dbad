#include "interpreter/arithmetic/arithmetic.h"

static uint64_t low_bits(uint64_t count) {
  return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

static uint64_t least(uint64_t a, uint64_t b) {
  return a < b ? a : b;
}

static uint64_t saturated(int64_t number) {
  return (uint64_t)(number > INT32_MAX ? INT32_MAX : number < INT32_MIN ? INT32_MIN : number);
}

static uint64_t high_half(PtxType type, uint64_t a, uint64_t b) {
  int bits = 8 * PTX_TYPE_BYTES[type];
  if (bits < 64) return ptx_extended(type, a * b >> bits);
  uint64_t low = (a & UINT32_MAX) * (b & UINT32_MAX);
  uint64_t one = (a >> 32) * (b & UINT32_MAX) + (low >> 32);
  uint64_t other = (a & UINT32_MAX) * (b >> 32) + (one & UINT32_MAX);
  uint64_t high = (a >> 32) * (b >> 32) + (one >> 32) + (other >> 32);
  return ptx_is_signed(type) ? high - (a >> 63 ? b : 0) - (b >> 63 ? a : 0) : high;
}

static uint64_t product(const Instruction *instruction, uint64_t a, uint64_t b) {
  if (instruction->opcode != DO_MUL24 && instruction->opcode != DO_MAD24)
    return instruction->mode == MODE_HI ? high_half(instruction->type, a, b) : a * b;
  int64_t whole = ptx_is_signed(instruction->type)
                      ? ((int64_t)(a << 40) >> 40) * ((int64_t)(b << 40) >> 40)
                      : (int64_t)((a & 0xFFFFFF) * (b & 0xFFFFFF));
  return (uint64_t)(instruction->mode == MODE_HI ? whole >> 16 : whole);
}

// The flag that a subtraction leaves and takes is a carry too: it is set when nothing is borrowed.
static uint64_t sum(const Instruction *instruction, Calculation *lane, uint64_t a, uint64_t b) {
  Opcode opcode = instruction->opcode;
  bool subtracts = opcode == DO_SUB || opcode == DO_SUBC;
  if (instruction->with & WITH_SAT) return saturated((int64_t)(subtracts ? a - b : a + b));
  bool takes_carry = opcode == DO_ADDC || opcode == DO_SUBC || opcode == DO_MADC;
  uint64_t carry = takes_carry ? lane->carry : subtracts;
  uint64_t all =
      instruction->mode == MODE_WIDE ? UINT64_MAX : low_bits(8 * PTX_TYPE_BYTES[instruction->type]);
  uint64_t result = (a + (subtracts ? ~b : b) + carry) & all;
  if (instruction->with & WITH_CC) lane->carry = carry ? result <= (a & all) : result < (a & all);
  return result;
}

// Dividing by zero is a finding; the result is then what an H100 gives.
static uint64_t divide(const Instruction *instruction, uint64_t a, uint64_t b) {
  bool is_rest = instruction->opcode == DO_REM;
  if (b == 0) return UINT64_MAX;
  if (!ptx_is_signed(instruction->type)) return is_rest ? a % b : a / b;
  if (b == UINT64_MAX) return is_rest ? 0 : -a;
  return (uint64_t)(is_rest ? (int64_t)a % (int64_t)b : (int64_t)a / (int64_t)b);
}

static uint64_t find_top_bit(const Instruction *instruction, uint64_t a, int bits) {
  if (ptx_is_signed(instruction->type) && (int64_t)a < 0) a = ~a;
  if (!a) return UINT32_MAX;
  int position = 63 - __builtin_clzll(a);
  return (uint64_t)(instruction->with & WITH_SHIFTAMT ? bits - 1 - position : position);
}

static uint64_t find_nth_bit(uint32_t mask, uint32_t base, int64_t offset) {
  if (offset == 0) return base < 32 && mask >> base & 1 ? base : UINT32_MAX;
  int64_t left = offset < 0 ? -offset : offset;
  for (uint32_t at = base; at < 32; at += offset < 0 ? UINT32_MAX : 1)
    if (mask >> at & 1 && --left == 0) return at;
  return UINT32_MAX;
}

static uint64_t reversed(uint64_t a, int bits) {
  uint64_t result = 0;
  for (int i = 0; i < bits; i++) result |= (a >> i & 1) << (bits - 1 - i);
  return result;
}

static uint64_t extract(PtxType type, uint64_t a, uint64_t position, uint64_t length) {
  uint64_t bits = 8 * PTX_TYPE_BYTES[type];
  if (length == 0) return 0;
  uint64_t kept = low_bits(position < bits ? least(length, bits - position) : 0);
  bool sign = ptx_is_signed(type) && a >> least(position + length - 1, bits - 1) & 1;
  return (a >> least(position, 63) & kept) | (sign ? ~kept : 0);
}

static uint64_t insert(uint64_t a, uint64_t b, uint64_t position, uint64_t length) {
  if (position >= 64) return b;
  uint64_t field = low_bits(length) << position;
  return (b & ~field) | (a << position & field);
}

static uint64_t amount(const Instruction *instruction, uint64_t count) {
  return instruction->with & WITH_WRAP ? count & 31 : least((uint32_t)count, 32);
}

static uint64_t dot(const Instruction *instruction, const uint64_t *in) {
  bool is_wide = instruction->opcode == DO_DP2A;
  PtxType first = ptx_is_signed(instruction->type) ? PTX_S8 : PTX_U8;
  PtxType second = ptx_is_signed(instruction->second_type) ? PTX_S8 : PTX_U8;
  uint64_t total = in[2], b = instruction->mode == MODE_HI ? in[1] >> 16 : in[1];
  for (int i = 0; i < (is_wide ? 2 : 4); i++)
    total += ptx_extended(first + is_wide, in[0] >> (8 << is_wide) * i) *
             ptx_extended(second, b >> 8 * i);
  return total;
}

static uint64_t look_up(const uint64_t *in) {
  uint64_t result = 0;
  for (int row = 0; row < 8; row++)
    if (in[3] >> row & 1)
      result |=
          (row & 4 ? in[0] : ~in[0]) & (row & 2 ? in[1] : ~in[1]) & (row & 1 ? in[2] : ~in[2]);
  return result;
}

static uint64_t permute(PtxMode mode, uint64_t bytes, uint64_t selector) {
  static const uint16_t SELECTORS[][4] = {
      {0x3210, 0x4321, 0x5432, 0x6543}, {0x5670, 0x6701, 0x7012, 0x0123},
      {0x0000, 0x1111, 0x2222, 0x3333}, {0x3210, 0x3211, 0x3222, 0x3333},
      {0x0000, 0x1110, 0x2210, 0x3210}, {0x1010, 0x3232, 0x1010, 0x3232}};
  if (mode >= MODE_F4E) selector = SELECTORS[mode - MODE_F4E][selector & 3];
  uint64_t result = 0;
  for (int i = 0; i < 4; i++, selector >>= 4) {
    uint64_t byte = bytes >> 8 * (selector & 7) & 255;
    result |= (selector & 8 ? (byte >> 7) * 255 : byte) << 8 * i;
  }
  return result;
}

uint64_t calculate_integer(const Instruction *instruction, Calculation *lane) {
  const uint64_t *in = lane->in;
  PtxType type = instruction->type;
  int bits = 8 * PTX_TYPE_BYTES[type];
  uint64_t a = ptx_extended(type, in[0]), b = ptx_extended(type, in[1]);
  uint64_t joined = in[1] << 32 | (uint32_t)in[0], shift = (uint32_t)in[1];
  bool is_less = ptx_is_signed(type) ? (int64_t)a < (int64_t)b : a < b;
  switch (instruction->opcode) {
    case DO_ADD:
    case DO_SUB:
    case DO_ADDC:
    case DO_SUBC: return sum(instruction, lane, a, b);
    case DO_MUL:
    case DO_MUL24: return product(instruction, a, b);
    case DO_MAD:
    case DO_MADC:
    case DO_MAD24:
      return sum(instruction, lane, product(instruction, a, b),
                 instruction->mode == MODE_WIDE ? in[2] : ptx_extended(type, in[2]));
    case DO_SAD: return in[2] + (is_less ? b - a : a - b);
    case DO_DIV:
    case DO_REM: return divide(instruction, a, b);
    case DO_ABS: return (int64_t)a < 0 ? -a : a;
    case DO_NEG: return -a;
    case DO_MIN: return is_less ? a : b;
    case DO_MAX: return is_less ? b : a;
    case DO_POPC: return (uint64_t)__builtin_popcountll(a);
    case DO_CLZ: return (uint64_t)(a ? __builtin_clzll(a) - (64 - bits) : bits);
    case DO_BFIND: return find_top_bit(instruction, a, bits);
    case DO_FNS: return find_nth_bit((uint32_t)a, (uint32_t)b, (int32_t)in[2]);
    case DO_BREV: return reversed(a, bits);
    case DO_BFE: return extract(type, a, in[1] & 255, in[2] & 255);
    case DO_BFI: return insert(a, b, in[2] & 255, in[3] & 255);
    case DO_BMSK: return low_bits(amount(instruction, b)) << amount(instruction, a);
    case DO_SZEXT: return extract(type, a, 0, amount(instruction, b));
    case DO_DP4A:
    case DO_DP2A: return dot(instruction, in);
    case DO_AND: return a & b;
    case DO_OR: return a | b;
    case DO_XOR: return a ^ b;
    case DO_NOT: return type == PTX_PRED ? ~a & 1 : ~a;
    case DO_CNOT: return a == 0;
    case DO_LOP3: return look_up(in);
    case DO_SHF:
      return instruction->mode == MODE_LEFT ? joined << amount(instruction, in[2]) >> 32
                                            : joined >> amount(instruction, in[2]);
    case DO_SHL: return shift < 64 ? a << shift : 0;
    case DO_SHR:
      if (ptx_is_signed(type)) return (uint64_t)((int64_t)a >> least(shift, 63));
      return shift < 64 ? a >> shift : 0;
    default: return permute(instruction->mode, joined, in[2]);
  }
}
