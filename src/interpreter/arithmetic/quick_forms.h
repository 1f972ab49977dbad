// The commonest instructions, as loops over a warp that the compiler turns into vector
// instructions. Each must give the bits that calculate() gives, and must be harmless in lanes that
// are not active.
#pragma once

#include <math.h>

#include "interpreter/areas.h"
#include "interpreter/arithmetic/arithmetic.h"

// A wide product whose second operand is a constant power of two.
enum { MODE_BY_POWER = MODE_COUNT };

#define LANE_U(row) ((row)[i] & UINT32_MAX)
// Spelled so, it needs no instruction that AVX2 lacks.
#define LANE_S(row) ((int64_t)(LANE_U(row) ^ 0x80000000) - 0x80000000)
#define LANE_F(row) f32_of((row)[i])
#define LANE_D(row) f64_of((row)[i])

// A name, the instruction's opcode, mode, types and second types, and a lane's result.
// clang-format off
#define QUICK_FORMS(X) \
  X(move_32, DO_MOV, MODE_NONE, WORDS, 0, LANE_U(a)) \
  X(move_64, DO_MOV, MODE_NONE, LONGS | DOUBLE | PREDICATE, 0, a[i]) \
  X(move_signed, DO_MOV, MODE_NONE, ONLY(S32), 0, LANE_S(a)) \
  X(move_byte, DO_MOV, MODE_NONE, ONLY(U8) | ONLY(B8), 0, a[i] & 255) \
  X(from_shared, DO_TO_GENERIC, MODE_NONE, LONGS, 0, address_from_shared(a[i])) \
  X(to_shared, DO_FROM_GENERIC, MODE_NONE, LONGS, 0, address_to_shared(a[i])) \
  X(widen_signed, DO_CVT, MODE_NONE, LONGS, ONLY(S32), LANE_S(a)) \
  X(widen, DO_CVT, MODE_NONE, LONGS, ONLY(U32), LANE_U(a)) \
  X(narrow, DO_CVT, MODE_NONE, ONLY(U32), INTEGERS, LANE_U(a)) \
  X(to_float, DO_CVT, MODE_NONE, FLOAT, ONLY(S32), bits_of_f32((float)(int32_t)a[i])) \
  X(to_double, DO_CVT, MODE_NONE, DOUBLE, FLOAT, bits_of_f64(LANE_F(a))) \
  X(add, DO_ADD, MODE_NONE, INTEGERS, 0, a[i] + b[i]) \
  X(subtract, DO_SUB, MODE_NONE, INTEGERS, 0, a[i] - b[i]) \
  X(multiply_32, DO_MUL, MODE_LO, INTS, 0, LANE_U(a) * LANE_U(b)) \
  X(multiply_64, DO_MUL, MODE_LO, LONGS, 0, a[i] * b[i]) \
  X(multiply_signed, DO_MUL, MODE_WIDE, ONLY(S32), 0, LANE_S(a) * LANE_S(b)) \
  X(multiply_wide, DO_MUL, MODE_WIDE, ONLY(U32), 0, LANE_U(a) * LANE_U(b)) \
  X(multiply_add, DO_MAD, MODE_LO, INTS, 0, LANE_U(a) * LANE_U(b) + c[i]) \
  X(index_signed, DO_MAD, MODE_WIDE, ONLY(S32), 0, (uint64_t)(LANE_S(a) * LANE_S(b)) + c[i]) \
  X(scale_signed, DO_MAD, MODE_BY_POWER, ONLY(S32), 0, ((uint64_t)LANE_S(a) << power) + c[i]) \
  X(index_unsigned, DO_MAD, MODE_WIDE, ONLY(U32), 0, LANE_U(a) * LANE_U(b) + c[i]) \
  X(both, DO_AND, MODE_NONE, SHORTS | INTEGERS | PREDICATE, 0, a[i] & b[i]) \
  X(either, DO_OR, MODE_NONE, SHORTS | INTEGERS | PREDICATE, 0, a[i] | b[i]) \
  X(differ, DO_XOR, MODE_NONE, SHORTS | INTEGERS | PREDICATE, 0, a[i] ^ b[i]) \
  X(opposite, DO_NEG, MODE_NONE, INTEGERS, 0, -a[i]) \
  X(negate, DO_NOT, MODE_NONE, PREDICATE, 0, ~a[i] & 1) \
  X(shift_left, DO_SHL, MODE_NONE, INTEGERS, 0, (a[i] << (b[i] & 63)) & -(uint64_t)(LANE_U(b) < 64)) \
  X(shift_right, DO_SHR, MODE_NONE, ONLY(U32) | ONLY(B32), 0, (LANE_U(a) >> (b[i] & 63)) & -(uint64_t)(LANE_U(b) < 64)) \
  X(shift_signed, DO_SHR, MODE_NONE, ONLY(S32), 0, (int32_t)a[i] >> ((uint32_t)b[i] < 31 ? (uint32_t)b[i] : 31)) \
  X(least, DO_MIN, MODE_NONE, ONLY(S32), 0, LANE_S(a) < LANE_S(b) ? LANE_S(a) : LANE_S(b)) \
  X(greatest, DO_MAX, MODE_NONE, ONLY(S32), 0, LANE_S(a) > LANE_S(b) ? LANE_S(a) : LANE_S(b)) \
  X(choose, DO_SELP, MODE_NONE, SHORTS | INTEGERS | FLOAT | DOUBLE, 0, b[i] ^ ((a[i] ^ b[i]) & -(c[i] & 1))) \
  X(add_floats, DO_ADD, MODE_NONE, FLOAT, 0, bits_of_f32(LANE_F(a) + LANE_F(b))) \
  X(add_doubles, DO_ADD, MODE_NONE, DOUBLE, 0, bits_of_f64(LANE_D(a) + LANE_D(b))) \
  X(subtract_floats, DO_SUB, MODE_NONE, FLOAT, 0, bits_of_f32(LANE_F(a) - LANE_F(b))) \
  X(subtract_doubles, DO_SUB, MODE_NONE, DOUBLE, 0, bits_of_f64(LANE_D(a) - LANE_D(b))) \
  X(multiply_floats, DO_MUL, MODE_NONE, FLOAT, 0, bits_of_f32(LANE_F(a) * LANE_F(b))) \
  X(multiply_doubles, DO_MUL, MODE_NONE, DOUBLE, 0, bits_of_f64(LANE_D(a) * LANE_D(b))) \
  X(divide_floats, DO_DIV, MODE_NONE, FLOAT, 0, bits_of_f32(LANE_F(a) / LANE_F(b))) \
  X(divide_doubles, DO_DIV, MODE_NONE, DOUBLE, 0, bits_of_f64(LANE_D(a) / LANE_D(b))) \
  X(least_float, DO_MIN, MODE_NONE, FLOAT, 0, LANE_F(a) == LANE_F(b) ? LANE_U(a) | LANE_U(b) : bits_of_f32(LANE_F(a) < LANE_F(b) || isnan(LANE_F(b)) ? LANE_F(a) : LANE_F(b))) \
  X(greatest_float, DO_MAX, MODE_NONE, FLOAT, 0, LANE_F(a) == LANE_F(b) ? LANE_U(a) & LANE_U(b) : bits_of_f32(LANE_F(a) > LANE_F(b) || isnan(LANE_F(b)) ? LANE_F(a) : LANE_F(b))) \
  X(fuse_floats, DO_MAD, MODE_NONE, FLOAT, 0, bits_of_f32(fmaf(LANE_F(a), LANE_F(b), LANE_F(c)))) \
  X(eq_16, DO_SETP, MODE_EQ, SHORTS, 0, !((a[i] ^ b[i]) & 0xFFFF)) \
  X(ne_16, DO_SETP, MODE_NE, SHORTS, 0, ((a[i] ^ b[i]) & 0xFFFF) != 0) \
  X(not_gt_floats, DO_SETP, MODE_LEU, FLOAT, 0, !(LANE_F(a) > LANE_F(b))) \
  X(not_lt_floats, DO_SETP, MODE_GEU, FLOAT, 0, !(LANE_F(a) < LANE_F(b))) \
  X(eq_32, DO_SETP, MODE_EQ, INTS, 0, LANE_U(a) == LANE_U(b)) \
  X(eq_64, DO_SETP, MODE_EQ, LONGS, 0, a[i] == b[i]) \
  X(ne_32, DO_SETP, MODE_NE, INTS, 0, LANE_U(a) != LANE_U(b)) \
  X(ne_64, DO_SETP, MODE_NE, LONGS, 0, a[i] != b[i]) \
  X(lt_signed, DO_SETP, MODE_LT, ONLY(S32), 0, LANE_S(a) < LANE_S(b)) \
  X(lt_unsigned, DO_SETP, MODE_LT, ONLY(U32), 0, LANE_U(a) < LANE_U(b)) \
  X(lt_floats, DO_SETP, MODE_LT, FLOAT, 0, LANE_F(a) < LANE_F(b)) \
  X(lt_64, DO_SETP, MODE_LT, ONLY(U64), 0, a[i] < b[i]) \
  X(le_signed, DO_SETP, MODE_LE, ONLY(S32), 0, LANE_S(a) <= LANE_S(b)) \
  X(le_unsigned, DO_SETP, MODE_LE, ONLY(U32), 0, LANE_U(a) <= LANE_U(b)) \
  X(le_floats, DO_SETP, MODE_LE, FLOAT, 0, LANE_F(a) <= LANE_F(b)) \
  X(le_64, DO_SETP, MODE_LE, ONLY(U64), 0, a[i] <= b[i]) \
  X(gt_signed, DO_SETP, MODE_GT, ONLY(S32), 0, LANE_S(a) > LANE_S(b)) \
  X(gt_unsigned, DO_SETP, MODE_GT, ONLY(U32), 0, LANE_U(a) > LANE_U(b)) \
  X(gt_floats, DO_SETP, MODE_GT, FLOAT, 0, LANE_F(a) > LANE_F(b)) \
  X(gt_64, DO_SETP, MODE_GT, ONLY(U64), 0, a[i] > b[i]) \
  X(ge_signed, DO_SETP, MODE_GE, ONLY(S32), 0, LANE_S(a) >= LANE_S(b)) \
  X(ge_unsigned, DO_SETP, MODE_GE, ONLY(U32), 0, LANE_U(a) >= LANE_U(b)) \
  X(ge_floats, DO_SETP, MODE_GE, FLOAT, 0, LANE_F(a) >= LANE_F(b)) \
  X(ge_64, DO_SETP, MODE_GE, ONLY(U64), 0, a[i] >= b[i])
// clang-format on

// A lane's result depends on no other lane, so it may replace an operand.
#ifdef __clang__
#define QUICK_LANES
#else
#define QUICK_LANES _Pragma("GCC ivdep")
#endif

#define QUICK_NAME(name, ...) QUICK_##name,
enum { QUICK_NONE, QUICK_FORMS(QUICK_NAME) };

#define QUICK_CASE(name, opcode, mode, types, second_types, result)               \
  case QUICK_##name:                                                              \
    QUICK_LANES for (int i = 0; i < WARP_LANES; i++) out[i] = (uint64_t)(result); \
    break;

// It is inlined, so that it takes on the vector instructions of its caller.
__attribute__((always_inline)) static inline void quick_apply(int form, uint64_t *out,
                                                              const uint64_t *a, const uint64_t *b,
                                                              const uint64_t *c) {
  int power = form == QUICK_scale_signed ? __builtin_ctzll(b[0]) : 0;
  switch (form) {
    QUICK_FORMS(QUICK_CASE)
    default: __builtin_unreachable();
  }
}
