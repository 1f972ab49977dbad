// Every type is computed in double. For the narrower ones an inexact result is first rounded to
// odd, so that rounding it again to its own type gives what one rounding would.
#include <fenv.h>
#include <math.h>

#include "interpreter/arithmetic/arithmetic.h"

static double basic(Opcode opcode, double x, double y, double z) {
  switch (opcode) {
    case DO_ADD: return x + y;
    case DO_SUB: return x - y;
    case DO_MUL: return x * y;
    case DO_MAD: return fma(x, y, z);
    case DO_DIV: return x / y;
    case DO_RCP: return 1 / x;
    default: return sqrt(x);
  }
}

// The volatiles keep the compiler from moving the arithmetic out from between the two calls.
static double basic_rounded(Opcode opcode, const double *in, int direction) {
  volatile double x = in[0], y = in[1], z = in[2];
  fesetround(direction);
  volatile double result = basic(opcode, x, y, z);
  fesetround(FE_TONEAREST);
  return result;
}

static double rounded(const Instruction *instruction, PtxType type, const double *in) {
  static const int DIRECTIONS[] = {FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
  Opcode opcode = instruction->opcode;
  Rounding rounding = instruction->rounding & 3;
  // A double has more than twice a float's digits, which is enough unless a product is added.
  if (rounding == ROUND_NEAREST && (type == PTX_F64 || opcode != DO_MAD))
    return basic(opcode, in[0], in[1], in[2]);
  if (type == PTX_F64) return basic_rounded(opcode, in, DIRECTIONS[rounding]);
  double below = basic_rounded(opcode, in, FE_DOWNWARD);
  double above = basic_rounded(opcode, in, FE_UPWARD);
  if (below == above) return rounding == ROUND_DOWN ? below : above;
  return bits_of_f64(below) & 1 ? below : above;
}

static double extreme(const Instruction *instruction, double x, double y) {
  if (isnan(x) || isnan(y)) return instruction->with & WITH_NAN ? NAN : isnan(x) ? y : x;
  bool is_less = x < y || (x == y && signbit(x));
  return is_less == (instruction->opcode == DO_MIN) ? x : y;
}

static bool has_property(const Instruction *instruction, double x) {
  bool is_subnormal = x != 0 && fabs(x) < (instruction->type == PTX_F64 ? 0x1p-1022 : 0x1p-126);
  switch (instruction->mode) {
    case MODE_FINITE: return isfinite(x);
    case MODE_INFINITE: return isinf(x);
    case MODE_NUMBER: return !isnan(x);
    case MODE_NOTANUMBER: return isnan(x);
    case MODE_NORMAL: return isfinite(x) && !is_subnormal;
    default: return is_subnormal;
  }
}

static uint64_t calculate_one(const Instruction *instruction, PtxType type, const uint64_t *bits) {
  double in[3] = {0}, result;
  for (int i = 0; i < instruction->operand_count && i < 3; i++)
    in[i] = float_number(type, bits[i], instruction->with & WITH_FTZ);
  uint64_t sign = UINT64_C(1) << (8 * PTX_TYPE_BYTES[type] - 1);
  switch (instruction->opcode) {
    case DO_TESTP: return has_property(instruction, in[0]);
    case DO_COPYSIGN: return (bits[0] & sign) | (bits[1] & (sign - 1));
    case DO_ABS: result = fabs(in[0]); break;
    case DO_NEG: result = -in[0]; break;
    case DO_MIN:
    case DO_MAX: result = extreme(instruction, in[0], in[1]); break;
    case DO_RSQRT: result = 1 / sqrt(in[0]); break;
    case DO_SIN: result = sin(in[0]); break;
    case DO_COS: result = cos(in[0]); break;
    case DO_LG2: result = log2(in[0]); break;
    case DO_EX2: result = exp2(in[0]); break;
    case DO_TANH: result = tanh(in[0]); break;
    default: result = rounded(instruction, type, in);
  }
  uint64_t finished = float_result(type, result, instruction->rounding, instruction->with);
  // rcp.approx.ftz.f64 and rsqrt.approx.ftz.f64 give only the upper word.
  return type == PTX_F64 && instruction->with & WITH_FTZ ? finished >> 32 << 32 : finished;
}

uint64_t calculate_float(const Instruction *instruction, const uint64_t *in) {
  PtxType type = half_of(instruction->type);
  uint64_t low = calculate_one(instruction, type, in);
  if (type == instruction->type) return low;
  uint64_t upper[3] = {in[0] >> 16, in[1] >> 16, in[2] >> 16};
  return low | calculate_one(instruction, type, upper) << 16;
}
