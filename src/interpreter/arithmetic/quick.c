// Loops that the compiler turns into vector instructions. Each must give the bits that calculate()
// gives, and must be harmless in lanes that are not active.
#include <math.h>

#include "interpreter/areas.h"
#include "interpreter/arithmetic/arithmetic.h"

#define ONLY(type) (1 << PTX_##type)

enum {
  INTS = ONLY(B32) | ONLY(U32) | ONLY(S32),
  LONGS = ONLY(B64) | ONLY(U64) | ONLY(S64),
  SHORTS = ONLY(B16) | ONLY(U16) | ONLY(S16),
  INTEGERS = INTS | LONGS,
  WORDS = ONLY(B32) | ONLY(U32) | ONLY(F32),
  FLOAT = ONLY(F32),
  DOUBLE = ONLY(F64),
  PREDICATE = ONLY(PRED),
};

#define U(row) ((row)[i] & UINT32_MAX)
#define S(row) ((int64_t)(int32_t)(row)[i])
#define F(row) f32_of((row)[i])
#define D(row) f64_of((row)[i])

// A name, the instruction's opcode, mode, types and second types, and a lane's result.
// clang-format off
#define FORMS(X) \
  X(move_32, DO_MOV, MODE_NONE, WORDS, 0, U(a)) \
  X(move_64, DO_MOV, MODE_NONE, LONGS | DOUBLE | PREDICATE, 0, a[i]) \
  X(move_signed, DO_MOV, MODE_NONE, ONLY(S32), 0, S(a)) \
  X(move_byte, DO_MOV, MODE_NONE, ONLY(U8) | ONLY(B8), 0, a[i] & 255) \
  X(from_shared, DO_TO_GENERIC, MODE_NONE, LONGS, 0, address_from_shared(a[i])) \
  X(to_shared, DO_FROM_GENERIC, MODE_NONE, LONGS, 0, address_to_shared(a[i])) \
  X(widen_signed, DO_CVT, MODE_NONE, LONGS, ONLY(S32), S(a)) \
  X(widen, DO_CVT, MODE_NONE, LONGS, ONLY(U32), U(a)) \
  X(narrow, DO_CVT, MODE_NONE, ONLY(U32), INTEGERS, U(a)) \
  X(to_float, DO_CVT, MODE_NONE, FLOAT, ONLY(S32), bits_of_f32((float)(int32_t)a[i])) \
  X(to_double, DO_CVT, MODE_NONE, DOUBLE, FLOAT, bits_of_f64(F(a))) \
  X(add, DO_ADD, MODE_NONE, INTEGERS, 0, a[i] + b[i]) \
  X(subtract, DO_SUB, MODE_NONE, INTEGERS, 0, a[i] - b[i]) \
  X(multiply_32, DO_MUL, MODE_LO, INTS, 0, U(a) * U(b)) \
  X(multiply_64, DO_MUL, MODE_LO, LONGS, 0, a[i] * b[i]) \
  X(multiply_signed, DO_MUL, MODE_WIDE, ONLY(S32), 0, S(a) * S(b)) \
  X(multiply_wide, DO_MUL, MODE_WIDE, ONLY(U32), 0, U(a) * U(b)) \
  X(multiply_add, DO_MAD, MODE_LO, INTS, 0, U(a) * U(b) + c[i]) \
  X(index_signed, DO_MAD, MODE_WIDE, ONLY(S32), 0, (uint64_t)(S(a) * S(b)) + c[i]) \
  X(index_unsigned, DO_MAD, MODE_WIDE, ONLY(U32), 0, U(a) * U(b) + c[i]) \
  X(both, DO_AND, MODE_NONE, SHORTS | INTEGERS | PREDICATE, 0, a[i] & b[i]) \
  X(either, DO_OR, MODE_NONE, SHORTS | INTEGERS | PREDICATE, 0, a[i] | b[i]) \
  X(differ, DO_XOR, MODE_NONE, SHORTS | INTEGERS | PREDICATE, 0, a[i] ^ b[i]) \
  X(opposite, DO_NEG, MODE_NONE, INTEGERS, 0, -a[i]) \
  X(negate, DO_NOT, MODE_NONE, PREDICATE, 0, ~a[i] & 1) \
  X(shift_left, DO_SHL, MODE_NONE, INTEGERS, 0, (a[i] << (b[i] & 63)) & -(uint64_t)(U(b) < 64)) \
  X(shift_right, DO_SHR, MODE_NONE, ONLY(U32) | ONLY(B32), 0, (U(a) >> (b[i] & 63)) & -(uint64_t)(U(b) < 64)) \
  X(shift_signed, DO_SHR, MODE_NONE, ONLY(S32), 0, (int32_t)a[i] >> ((uint32_t)b[i] < 31 ? (uint32_t)b[i] : 31)) \
  X(least, DO_MIN, MODE_NONE, ONLY(S32), 0, S(a) < S(b) ? S(a) : S(b)) \
  X(greatest, DO_MAX, MODE_NONE, ONLY(S32), 0, S(a) > S(b) ? S(a) : S(b)) \
  X(choose, DO_SELP, MODE_NONE, SHORTS | INTEGERS | FLOAT | DOUBLE, 0, b[i] ^ ((a[i] ^ b[i]) & -(c[i] & 1))) \
  X(add_floats, DO_ADD, MODE_NONE, FLOAT, 0, bits_of_f32(F(a) + F(b))) \
  X(add_doubles, DO_ADD, MODE_NONE, DOUBLE, 0, bits_of_f64(D(a) + D(b))) \
  X(subtract_floats, DO_SUB, MODE_NONE, FLOAT, 0, bits_of_f32(F(a) - F(b))) \
  X(subtract_doubles, DO_SUB, MODE_NONE, DOUBLE, 0, bits_of_f64(D(a) - D(b))) \
  X(multiply_floats, DO_MUL, MODE_NONE, FLOAT, 0, bits_of_f32(F(a) * F(b))) \
  X(multiply_doubles, DO_MUL, MODE_NONE, DOUBLE, 0, bits_of_f64(D(a) * D(b))) \
  X(divide_floats, DO_DIV, MODE_NONE, FLOAT, 0, bits_of_f32(F(a) / F(b))) \
  X(divide_doubles, DO_DIV, MODE_NONE, DOUBLE, 0, bits_of_f64(D(a) / D(b))) \
  X(least_float, DO_MIN, MODE_NONE, FLOAT, 0, F(a) == F(b) ? U(a) | U(b) : bits_of_f32(F(a) < F(b) || isnan(F(b)) ? F(a) : F(b))) \
  X(greatest_float, DO_MAX, MODE_NONE, FLOAT, 0, F(a) == F(b) ? U(a) & U(b) : bits_of_f32(F(a) > F(b) || isnan(F(b)) ? F(a) : F(b))) \
  X(fuse_floats, DO_MAD, MODE_NONE, FLOAT, 0, bits_of_f32(fmaf(F(a), F(b), F(c)))) \
  X(eq_16, DO_SETP, MODE_EQ, SHORTS, 0, !((a[i] ^ b[i]) & 0xFFFF)) \
  X(ne_16, DO_SETP, MODE_NE, SHORTS, 0, ((a[i] ^ b[i]) & 0xFFFF) != 0) \
  X(not_gt_floats, DO_SETP, MODE_LEU, FLOAT, 0, !(F(a) > F(b))) \
  X(not_lt_floats, DO_SETP, MODE_GEU, FLOAT, 0, !(F(a) < F(b))) \
  X(eq_32, DO_SETP, MODE_EQ, INTS, 0, U(a) == U(b)) \
  X(eq_64, DO_SETP, MODE_EQ, LONGS, 0, a[i] == b[i]) \
  X(ne_32, DO_SETP, MODE_NE, INTS, 0, U(a) != U(b)) \
  X(ne_64, DO_SETP, MODE_NE, LONGS, 0, a[i] != b[i]) \
  X(lt_signed, DO_SETP, MODE_LT, ONLY(S32), 0, S(a) < S(b)) \
  X(lt_unsigned, DO_SETP, MODE_LT, ONLY(U32), 0, U(a) < U(b)) \
  X(lt_floats, DO_SETP, MODE_LT, FLOAT, 0, F(a) < F(b)) \
  X(lt_64, DO_SETP, MODE_LT, ONLY(U64), 0, a[i] < b[i]) \
  X(le_signed, DO_SETP, MODE_LE, ONLY(S32), 0, S(a) <= S(b)) \
  X(le_unsigned, DO_SETP, MODE_LE, ONLY(U32), 0, U(a) <= U(b)) \
  X(le_floats, DO_SETP, MODE_LE, FLOAT, 0, F(a) <= F(b)) \
  X(le_64, DO_SETP, MODE_LE, ONLY(U64), 0, a[i] <= b[i]) \
  X(gt_signed, DO_SETP, MODE_GT, ONLY(S32), 0, S(a) > S(b)) \
  X(gt_unsigned, DO_SETP, MODE_GT, ONLY(U32), 0, U(a) > U(b)) \
  X(gt_floats, DO_SETP, MODE_GT, FLOAT, 0, F(a) > F(b)) \
  X(gt_64, DO_SETP, MODE_GT, ONLY(U64), 0, a[i] > b[i]) \
  X(ge_signed, DO_SETP, MODE_GE, ONLY(S32), 0, S(a) >= S(b)) \
  X(ge_unsigned, DO_SETP, MODE_GE, ONLY(U32), 0, U(a) >= U(b)) \
  X(ge_floats, DO_SETP, MODE_GE, FLOAT, 0, F(a) >= F(b)) \
  X(ge_64, DO_SETP, MODE_GE, ONLY(U64), 0, a[i] >= b[i])
// clang-format on

#define DEFINE_LOOP(name, opcode, mode, types, second_types, result)                    \
  WIDE_LOOPS static void name(uint64_t *restrict out, const uint64_t *restrict a,       \
                              const uint64_t *restrict b, const uint64_t *restrict c) { \
    (void)b, (void)c;                                                                   \
    for (int i = 0; i < WARP_LANES; i++) out[i] = (uint64_t)(result);                   \
  }
#define LIST_LOOP(name, ...) name,
#define LIST_FORM(name, opcode, mode, types, second_types, result) \
  {opcode, mode, types, second_types},

FORMS(DEFINE_LOOP)

QuickLoop *const QUICK_LOOPS[] = {NULL, FORMS(LIST_LOOP)};

int quick_find(const Instruction *instruction) {
  static const struct { int opcode, mode, types, second_types; } FORM_LIST[] = {FORMS(LIST_FORM)};
  if (instruction->with || instruction->rounding || instruction->combine || instruction->negated ||
      instruction->result_count != 1)
    return 0;
  for (int i = 0; i < COUNT_OF(FORM_LIST); i++)
    if (FORM_LIST[i].opcode == instruction->opcode && FORM_LIST[i].mode == instruction->mode &&
        FORM_LIST[i].types >> instruction->type & 1 &&
        (!instruction->second_type || FORM_LIST[i].second_types >> instruction->second_type & 1))
      return i + 1;
  return 0;
}

bool quick_divide(const Instruction *instruction, uint64_t *restrict out, const uint64_t *a,
                  const uint64_t *b) {
  bool is_rest = instruction->opcode == DO_REM, is_signed = instruction->type == PTX_S32;
  if ((!is_rest && instruction->opcode != DO_DIV) || (!is_signed && instruction->type != PTX_U32))
    return false;
  // A double's quotient of two such numbers never rounds up to a whole one.
  for (int i = 0; i < WARP_LANES; i++) {
    int64_t x = is_signed ? S(a) : (int64_t)U(a), y = is_signed ? S(b) : (int64_t)U(b);
    int64_t quotient = (int64_t)((double)x / (double)(y + !y));
    out[i] = (uint64_t)(!y ? -1 : is_rest ? x - quotient * y : quotient);
  }
  return true;
}

WIDE_LOOPS uint32_t quick_mask(const uint64_t *predicate) {
  uint64_t mask = 0;
  for (uint64_t i = 0; i < WARP_LANES; i++) mask |= (predicate[i] & 1) << i;
  return (uint32_t)mask;
}

WIDE_LOOPS void quick_blend(uint64_t *restrict to, const uint64_t *restrict from, uint32_t lanes) {
  for (uint64_t i = 0; i < WARP_LANES; i++)
    to[i] ^= (to[i] ^ from[i]) & -((uint64_t)lanes >> i & 1);
}
