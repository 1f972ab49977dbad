// A number as a kernel holds it: up to 64 bits with a run-time type, or nothing yet.
#pragma once

#include <stdbool.h>
#include <string.h>

#include "base/arena.h"
#include "trace/event.h"

// Make one with the functions below, which keep the bits above its size zero.
typedef struct {
  union {
    uint64_t bits;
    int32_t i;
    float f;
  };
  ValueType type;
} Value;

// A list, or a table whose rows may differ in length.
typedef struct {
  Value *values;
  int count;
  int rows;         // 0 for a plain list.
  int *row_starts;  // rows + 1 positions in `values`.
} Numbers;

// Returned by value, so that it can stand in a printf call.
typedef struct {
  char text[32];
} ValueText;

static inline Value value_i32(int32_t number) {
  return (Value){.bits = (uint32_t)number, .type = VALUE_I32};
}

static inline Value value_f32(float number) {
  uint32_t bits;
  memcpy(&bits, &number, sizeof bits);
  return (Value){.bits = bits, .type = VALUE_F32};
}

static inline Value value_of_event(const Event *event) {
  return (Value){.bits = event->bits, .type = (ValueType)event->type};
}

int value_type_size(ValueType type);  // In bytes; 0 for VALUE_NONE.
bool value_type_is_float(ValueType type);
bool value_type_is_signed(ValueType type);  // Floats are.

// Bits above the type's size are dropped.
Value value_of_bits(ValueType type, uint64_t bits);
// A float is rounded to the nearest, ties to even. An integer is rounded towards zero and held to
// its range, and NaN gives 0.
Value value_of_number(ValueType type, double number);

// A list of `count` cells that nothing has written.
Numbers numbers_new(Arena *arena, int count);
bool numbers_have(const Numbers *numbers, Value value);
Value *values_filled(Arena *arena, int count, Value value);

double value_number(Value value);  // Exact but for integers above 2^53.
// Numerically; two NaNs are equal, and so are two cells that nothing has written.
bool value_equal(Value a, Value b);
// The shortest form that reads back the same; "inf", "-inf", "nan"; "null" for VALUE_NONE.
ValueText value_text(Value value);

extern const char *const VALUE_TYPE_NAMES[VALUE_TYPE_COUNT];  // NULL, "i32", "f32", "i8", ...
extern const char *const OP_NAMES[OP_COUNT];                  // "add", "mul", ...
// "+", "×", ...; NULL for those written as a call, such as max(a, b).
const char *op_symbol(Op op);
// "addition", "multiplication", "max operation", ...: takes a plural s.
const char *op_noun(Op op);
