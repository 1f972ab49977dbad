// Between the formats of floats, and between floats and integers.
#include <math.h>

#include "interpreter/arithmetic/arithmetic.h"

typedef struct {
  int exponent_bits, fraction_bits, padding;
} FloatFormat;

static FloatFormat format_of(PtxType type) {
  switch (type) {
    case PTX_F16: return (FloatFormat){5, 10, 0};
    case PTX_BF16: return (FloatFormat){8, 7, 0};
    case PTX_TF32: return (FloatFormat){8, 10, 13};
    case PTX_F64: return (FloatFormat){11, 52, 0};
    default: return (FloatFormat){8, 23, 0};
  }
}

static uint64_t infinity_of(FloatFormat format) {
  return ((UINT64_C(1) << format.exponent_bits) - 1) << (format.fraction_bits + format.padding);
}

static uint64_t sign_of(FloatFormat format) {
  return UINT64_C(1) << (format.exponent_bits + format.fraction_bits + format.padding);
}

PtxType half_of(PtxType type) {
  return type == PTX_F16X2 ? PTX_F16 : type == PTX_BF16X2 ? PTX_BF16 : type;
}

double float_number(PtxType type, uint64_t bits, bool flushes) {
  if (flushes && !(bits & infinity_of(format_of(type)))) bits &= sign_of(format_of(type));
  if (type == PTX_F64) return f64_of(bits);
  if (type == PTX_BF16) return f32_of(bits << 16);
  if (type != PTX_F16) return f32_of(bits);
  // The same bits in a float's places are 2^112 too small.
  float size = (bits & 0x7C00) == 0x7C00 ? (bits & 0x3FF ? NAN : INFINITY)
                                         : f32_of((bits & 0x7FFF) << 13) * 0x1p112F;
  return bits & 0x8000 ? -size : size;
}

static double whole(double number, Rounding rounding) {
  switch (rounding) {
    case ROUND_NEAREST: return nearbyint(number);
    case ROUND_ZERO: return trunc(number);
    case ROUND_DOWN: return floor(number);
    case ROUND_UP: return ceil(number);
    default: return round(number);
  }
}

uint64_t float_bits(PtxType type, double number, Rounding rounding) {
  if (type == PTX_F64) return bits_of_f64(number);
  if (type == PTX_F32 && rounding == ROUND_NEAREST) return bits_of_f32((float)number);
  FloatFormat format = format_of(type);
  uint64_t sign = signbit(number) ? sign_of(format) : 0, infinity = infinity_of(format);
  if (isnan(number)) return (sign_of(format) - 1) >> format.padding << format.padding;
  if (isinf(number) || number == 0) return sign | (number == 0 ? 0 : infinity);
  int lowest = 2 - (1 << (format.exponent_bits - 1)), exponent = ilogb(number);
  if (exponent < lowest) exponent = lowest;
  // The leading 1 of the digits lands in the exponent, as does a carry out of them.
  uint64_t digits = (uint64_t)fabs(whole(ldexp(number, format.fraction_bits - exponent), rounding));
  uint64_t size = (((uint64_t)(exponent - lowest) << format.fraction_bits) + digits)
                  << format.padding;
  if (size < infinity) return sign | size;
  bool stays_finite = rounding == ROUND_ZERO || rounding == (sign ? ROUND_UP : ROUND_DOWN);
  return sign | (infinity - ((uint64_t)stays_finite << format.padding));
}

uint64_t float_finished(PtxType type, uint64_t bits, int with) {
  if (!(with & (WITH_FTZ | WITH_SAT | WITH_RELU | WITH_SATFINITE))) return bits;
  FloatFormat format = format_of(type);
  if (with & WITH_FTZ && !(bits & infinity_of(format))) bits &= sign_of(format);
  double number = float_number(type, bits, false);
  if (with & WITH_SAT && !(number > 0)) return 0;
  if (with & WITH_SAT && number > 1) return float_bits(type, 1, ROUND_NEAREST);
  if (with & WITH_RELU && number <= 0) return 0;
  return with & WITH_SATFINITE && isinf(number) ? bits - (UINT64_C(1) << format.padding) : bits;
}

// A number is flushed if it would be below the least normal one were the exponent unbounded, so
// the test rounds twice the number, which keeps all its digits.
uint64_t float_result(PtxType type, double number, Rounding rounding, int with) {
  uint64_t bits = float_bits(type, number, rounding);
  FloatFormat format = format_of(type);
  uint64_t least = UINT64_C(1) << format.fraction_bits, sign = bits & sign_of(format);
  if (with & WITH_FTZ && bits - sign == least &&
      float_bits(type, 2 * number, rounding) - sign < 2 * least)
    bits = sign;
  return float_finished(type, bits, with);
}

static uint64_t largest_of(PtxType type) {
  return UINT64_MAX >> (64 - 8 * PTX_TYPE_BYTES[type] + ptx_is_signed(type));
}

static uint64_t integer_to_integer(const Instruction *instruction, uint64_t bits) {
  PtxType to = instruction->type;
  uint64_t largest = largest_of(to);
  if (!(instruction->with & WITH_SAT)) return ptx_extended(to, bits);
  if (!ptx_is_signed(instruction->second_type) || (int64_t)bits >= 0)
    return bits > largest ? largest : bits;
  return !ptx_is_signed(to) ? 0 : bits < ~largest ? ~largest : bits;
}

static uint64_t float_to_integer(const Instruction *instruction, double number) {
  PtxType to = instruction->type;
  uint64_t largest = largest_of(to);
  int bits = 8 * PTX_TYPE_BYTES[to];
  if (isnan(number)) {
    bool is_wide = instruction->second_type == PTX_F64 || bits == 64;
    return is_wide ? ptx_extended(to, UINT64_C(1) << (bits - 1)) : 0;
  }
  double limit = ldexp(1, bits - ptx_is_signed(to));
  number = whole(number, instruction->rounding);
  if (number >= limit) return largest;
  if (number >= 0) return (uint64_t)number;
  return !ptx_is_signed(to) ? 0 : number < -limit ? ~largest : (uint64_t)(int64_t)number;
}

// The digits that the result lacks are rounded away here, so that it is exact as a double.
static double integer_to_float(const Instruction *instruction, uint64_t bits) {
  bool is_negative = ptx_is_signed(instruction->second_type) && (int64_t)bits < 0;
  uint64_t size = is_negative ? -bits : bits;
  int excess = 63 - __builtin_clzll(size | 1) - format_of(instruction->type).fraction_bits;
  double number = (double)size;
  if (excess > 0) {
    uint64_t kept = size >> excess, rest = size << (64 - excess), half = UINT64_C(1) << 63;
    if (instruction->rounding == ROUND_NEAREST)
      kept += rest > half || (rest == half && kept & 1);
    else
      kept += rest && instruction->rounding == (is_negative ? ROUND_DOWN : ROUND_UP);
    number = ldexp((double)kept, excess);
  }
  return is_negative ? -number : number;
}

// Only these keep a NaN's sign and first digits; false for any other.
static bool convert_nan(PtxType to, PtxType from, uint64_t *bits) {
  FloatFormat format = format_of(to);
  if (from == PTX_BF16) {
    *bits <<= 16;
  } else if (to == PTX_TF32) {
    *bits = *bits >> format.padding << format.padding;
  } else if (from == PTX_F64) {
    uint64_t fraction = (*bits << 12 | UINT64_C(1) << 63) >> (64 - format.fraction_bits);
    *bits = (*bits >> 63 ? sign_of(format) : 0) | infinity_of(format) | fraction;
  } else {
    return false;
  }
  return true;
}

// Here .ftz is only for the side that is a float, and does nothing on the way to a half.
static uint64_t convert_one(const Instruction *instruction, uint64_t bits) {
  PtxType to = half_of(instruction->type), from = instruction->second_type;
  int with = to == PTX_F16 ? instruction->with & ~WITH_FTZ : instruction->with;
  bits = ptx_extended(from, bits);
  if (!ptx_is_float(from) && !ptx_is_float(to)) return integer_to_integer(instruction, bits);
  double number = ptx_is_float(from) ? float_number(from, bits, with & WITH_FTZ && from == PTX_F32)
                                     : integer_to_float(instruction, bits);
  if (!ptx_is_float(to)) return float_to_integer(instruction, number);
  if (isnan(number) && !(with & WITH_SAT) && convert_nan(to, from, &bits)) return bits;
  if (with & WITH_WHOLE) number = whole(number, instruction->rounding);
  return float_result(to, number, instruction->rounding, to == PTX_F32 ? with : with & ~WITH_FTZ);
}

uint64_t convert(const Instruction *instruction, const uint64_t *in) {
  uint64_t first = convert_one(instruction, in[0]);
  return instruction->operand_count == 2 ? first << 16 | convert_one(instruction, in[1]) : first;
}
