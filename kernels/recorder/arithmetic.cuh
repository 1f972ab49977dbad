// The operators themselves, on words that carry their type. Nothing here records.
#pragma once

#include <stddef.h>

#ifdef __CUDACC__
#include "platform_gpu.cuh"
#else
#include "platform_cpu.cuh"
#endif

namespace RECORDER_NAMESPACE {

RECORDER_INLINE ValueType type_of(Word word) {
  return ValueType(word.tag >> TAG_TYPE_SHIFT);
}
RECORDER_INLINE uint32_t note_of(Word word) {
  return word.tag & TAG_NOTE_MASK;
}

RECORDER_INLINE Word with_note(Word word, uint32_t note) {
  return {word.bits, (word.tag & ~uint32_t(TAG_NOTE_MASK)) | note};
}

union FloatBits {
  float number;
  uint32_t bits;
};

RECORDER_INLINE Word int_word(int32_t number) {
  return {uint32_t(number), uint32_t(VALUE_I32) << TAG_TYPE_SHIFT};
}

// Processors disagree on the bits of a NaN, so all become one.
RECORDER_INLINE Word float_word(float number) {
  FloatBits both = {number};
  bool is_nan = (both.bits & 0x7FFFFFFFU) > 0x7F800000U;
  return {is_nan ? 0x7FC00000U : both.bits, uint32_t(VALUE_F32) << TAG_TYPE_SHIFT};
}

RECORDER_INLINE float as_float(Word word) {
  if (type_of(word) != VALUE_F32) return float(int32_t(word.bits));
  FloatBits both;
  both.bits = word.bits;
  return both.number;
}

// A float is cut towards zero, and held within the range of an int.
RECORDER_INLINE int32_t as_int(Word word) {
  if (type_of(word) != VALUE_F32) return int32_t(word.bits);
  float number = as_float(word);
  return number >= 0x1p31F ? INT32_MAX : number > -0x1p31F ? int32_t(number) : INT32_MIN;
}

RECORDER_INLINE Word identity_word(Op op, ValueType type) {
  if (type == VALUE_F32) {
    if (op == OP_MAX || op == OP_MIN)
      return {op == OP_MAX ? 0xFF800000U : 0x7F800000U, float_word(0).tag};
    return float_word(op == OP_MUL ? 1 : 0);
  }
  return int_word(op == OP_MAX ? INT32_MIN : op == OP_MIN ? INT32_MAX : op == OP_MUL ? 1 : 0);
}

// The operators that mean the same for both types.
template <class Number>
RECORDER_INLINE Number apply_shared(Op op, Number a, Number b) {
  switch (op) {
    case OP_ADD: return a + b;
    case OP_MUL: return a * b;
    case OP_MAX: return a < b ? b : a;
    case OP_MIN: return b < a ? b : a;
    case OP_LAST: return b != 0 ? b : a;
    case OP_SUB: return a - b;
    case OP_LESS: return a < b;
    case OP_LESS_EQUAL: return a <= b;
    case OP_GREATER: return a > b;
    case OP_GREATER_EQUAL: return a >= b;
    case OP_EQUAL: return a == b;
    default: return a != b;
  }
}

// In 64 bits, where nothing overflows. Dividing by zero gives 0, and does not stop the program.
RECORDER_INLINE int64_t apply_integer(Op op, int64_t a, int64_t b) {
  switch (op) {
    case OP_DIV: return b ? a / b : 0;
    case OP_MOD: return b ? a % b : 0;
    case OP_AND: return a & b;
    case OP_OR: return a | b;
    case OP_XOR: return a ^ b;
    case OP_SHIFT_LEFT: return int32_t(uint32_t(a) << (b & 31));
    case OP_SHIFT_RIGHT: return a >> (b & 31);
    default: return apply_shared(op, a, b);
  }
}

// The libraries of the host and the GPU differ in the last bit, and the two traces must not. So it
// is summed here, in doubles: e^x is (e^(x/256))^256.
RECORDER_INLINE float exponential(float x) {
  double small = (x < -128 ? -128 : x > 128 ? 128 : x) / 256.0, sum = 1;
  for (int term = 16; term > 0; term--) sum = 1 + sum * small / term;
  for (int i = 0; i < 8; i++) sum *= sum;
  return float(sum);
}

struct Outcome {
  Word word;
  bool wrapped;
};

// As in C, a float makes the result a float. An unwritten operand makes it unwritten.
RECORDER_INLINE Outcome apply(Op op, Word a, Word b) {
  if (type_of(a) == VALUE_NONE || type_of(b) == VALUE_NONE) return {{0, 0}, false};
  bool integers_only = op >= OP_MOD && op <= OP_SHIFT_RIGHT;
  if (!integers_only && (type_of(a) == VALUE_F32 || type_of(b) == VALUE_F32)) {
    float x = as_float(a), y = as_float(b);
    float result = op == OP_DIV ? x / y : apply_shared(op, x, y);
    return {op >= OP_LESS ? int_word(result != 0) : float_word(result), false};
  }
  int64_t exact = apply_integer(op, as_int(a), as_int(b));
  return {int_word(int32_t(exact)), exact != int32_t(exact)};
}

}  // namespace RECORDER_NAMESPACE
