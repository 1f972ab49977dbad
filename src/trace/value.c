#include "trace/value.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/integers.h"

const char *const VALUE_TYPE_NAMES[VALUE_TYPE_COUNT] = {
    NULL, "i32", "f32", "i8", "u8", "i16", "u16", "u32", "i64", "u64", "f16", "bf16", "f64"};

static const struct {
  int size;
  bool is_signed;
  int fraction_bits;  // 0 for an integer.
} TYPES[VALUE_TYPE_COUNT] = {
    [VALUE_I8] = {1, true, 0},   [VALUE_U8] = {1, false, 0},  [VALUE_I16] = {2, true, 0},
    [VALUE_U16] = {2, false, 0}, [VALUE_I32] = {4, true, 0},  [VALUE_U32] = {4, false, 0},
    [VALUE_I64] = {8, true, 0},  [VALUE_U64] = {8, false, 0}, [VALUE_F16] = {2, true, 10},
    [VALUE_BF16] = {2, true, 7}, [VALUE_F32] = {4, true, 23}, [VALUE_F64] = {8, true, 52}};

const char *const OP_NAMES[OP_COUNT] = {"add", "mul", "max", "min", "last", "sub", "div",
                                        "mod", "and", "or",  "xor", "shl",  "shr", "lt",
                                        "le",  "gt",  "ge",  "eq",  "ne",   "call"};

const char *op_symbol(Op op) {
  static const char *const symbols[OP_COUNT] = {"+", "×", NULL, NULL, NULL, "−",  "/",
                                                "%", "&", "|",  "^",  "<<", ">>", "<",
                                                "≤", ">", "≥",  "==", "≠"};
  return symbols[op];
}

const char *op_noun(Op op) {
  static const char *const nouns[] = {"addition",      "multiplication", "max operation",
                                      "min operation", "last operation", "subtraction",
                                      "division",      "remainder"};
  if (op <= OP_MOD) return nouns[op];
  if (op == OP_CALL) return "operation";
  return op < OP_LESS ? "bit operation" : "comparison";
}

Numbers numbers_new(Arena *arena, int count) {
  return (Numbers){.values = ARENA_ARRAY(arena, Value, count), .count = count};
}

bool numbers_have(const Numbers *numbers, Value value) {
  for (int i = 0; i < numbers->count; i++)
    if (value_equal(numbers->values[i], value)) return true;
  return false;
}

Value *values_filled(Arena *arena, int count, Value value) {
  Value *values = ARENA_ARRAY(arena, Value, count);
  for (int i = 0; i < count; i++) values[i] = value;
  return values;
}

int value_type_size(ValueType type) {
  return TYPES[type].size;
}

bool value_type_is_float(ValueType type) {
  return TYPES[type].fraction_bits > 0;
}

bool value_type_is_signed(ValueType type) {
  return TYPES[type].is_signed;
}

static uint64_t all_ones(ValueType type) {
  return TYPES[type].size == 8 ? UINT64_MAX : ((uint64_t)1 << 8 * TYPES[type].size) - 1;
}

Value value_of_bits(ValueType type, uint64_t bits) {
  return (Value){.bits = bits & all_ones(type), .type = type};
}

// A float of 16 bits: a sign, an exponent, then `fraction_bits`.
static uint64_t short_float_bits(double number, int fraction_bits) {
  int bias = (1 << (14 - fraction_bits)) - 1;
  uint64_t sign = signbit(number) ? 0x8000 : 0;
  uint64_t infinity = (uint64_t)(2 * bias + 1) << fraction_bits;
  if (isnan(number)) return 0x7FFF;
  if (number == 0) return sign;
  if (fabs(number) >= ldexp(1, bias + 1)) return sign | infinity;
  int exponent = int_max(ilogb(number), 1 - bias);
  // The leading one, and any carry from rounding, add to the exponent.
  uint64_t units = (uint64_t)rint(ldexp(fabs(number), fraction_bits - exponent));
  return sign | (((uint64_t)(exponent + bias - 1) << fraction_bits) + units);
}

static double short_float_number(uint64_t bits, int fraction_bits) {
  int bias = (1 << (14 - fraction_bits)) - 1, one = 1 << fraction_bits;
  int exponent = (int)(bits & 0x7FFF) / one, fraction = (int)(bits & 0x7FFF) % one;
  double size = ldexp(fraction + (exponent ? one : 0), int_max(exponent, 1) - bias - fraction_bits);
  if (exponent == 2 * bias + 1) size = fraction ? NAN : INFINITY;
  return bits & 0x8000 ? -size : size;
}

static uint64_t integer_bits(ValueType type, double number) {
  bool is_signed = TYPES[type].is_signed;
  uint64_t largest = all_ones(type) >> is_signed;
  double limit = ldexp(1, 8 * TYPES[type].size - is_signed);
  if (number >= limit) return largest;
  if (number > 0) return (uint64_t)number;
  if (!is_signed || isnan(number)) return 0;
  return number <= -limit ? ~largest : (uint64_t)(int64_t)number;
}

Value value_of_number(ValueType type, double number) {
  if (type == VALUE_F32) return value_f32((float)number);
  uint64_t bits;
  if (type == VALUE_F64)
    memcpy(&bits, &number, sizeof bits);
  else if (value_type_is_float(type))
    bits = short_float_bits(number, TYPES[type].fraction_bits);
  else
    bits = integer_bits(type, number);
  return value_of_bits(type, bits);
}

static bool is_negative_integer(Value value) {
  return TYPES[value.type].is_signed && value.bits > all_ones(value.type) >> 1;
}

static uint64_t integer_magnitude(Value value) {
  return is_negative_integer(value) ? (0 - value.bits) & all_ones(value.type) : value.bits;
}

double value_number(Value value) {
  double number;
  switch (value.type) {
    case VALUE_I32: return value.i;
    case VALUE_F32: return value.f;
    case VALUE_F64: memcpy(&number, &value.bits, sizeof number); return number;
    case VALUE_F16:
    case VALUE_BF16: return short_float_number(value.bits, TYPES[value.type].fraction_bits);
    default:
      number = (double)integer_magnitude(value);
      return is_negative_integer(value) ? -number : number;
  }
}

bool value_equal(Value a, Value b) {
  if (a.type == VALUE_NONE || b.type == VALUE_NONE) return a.type == b.type;
  if (!value_type_is_float(a.type) && !value_type_is_float(b.type))
    return integer_magnitude(a) == integer_magnitude(b) &&
           is_negative_integer(a) == is_negative_integer(b);
  double x = value_number(a), y = value_number(b);
  return x == y || (isnan(x) && isnan(y));
}

static bool reads_back(const char *text, Value value) {
  if (value.type == VALUE_F32) return strtof(text, NULL) == value.f;
  return value_of_number(value.type, strtod(text, NULL)).bits == value.bits;
}

static ValueText float_text(Value value) {
  double number = value_number(value);
  if (isnan(number)) return (ValueText){"nan"};
  if (isinf(number)) return number < 0 ? (ValueText){"-inf"} : (ValueText){"inf"};
  ValueText shown;
  // %g would write 100 as 1e+02.
  if (number == trunc(number) && fabs(number) < (value.type == VALUE_F64 ? 1e15 : 1e9)) {
    snprintf(shown.text, sizeof shown.text, "%.0f", number);
    return shown;
  }
  for (int digits = 1; digits <= 17; digits++) {
    snprintf(shown.text, sizeof shown.text, "%.*g", digits, number);
    if (reads_back(shown.text, value)) break;
  }
  return shown;
}

ValueText value_text(Value value) {
  if (value_type_is_float(value.type)) return float_text(value);
  ValueText shown = {"null"};
  if (value.type != VALUE_NONE)
    snprintf(shown.text, sizeof shown.text, "%s%" PRIu64, is_negative_integer(value) ? "-" : "",
             integer_magnitude(value));
  return shown;
}
