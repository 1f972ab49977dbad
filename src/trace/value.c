#include "trace/value.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

const char *const VALUE_TYPE_NAMES[3] = {NULL, "i32", "f32"};

const char *const OP_NAMES[OP_COUNT] = {"add", "mul", "max", "min", "last", "sub", "div",
                                        "mod", "and", "or",  "xor", "shl",  "shr", "lt",
                                        "le",  "gt",  "ge",  "eq",  "ne"};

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

double value_number(Value value) {
  return value.type == VALUE_F32 ? (double)value.f : (double)value.i;
}

bool value_equal(Value a, Value b) {
  if (a.type == VALUE_NONE || b.type == VALUE_NONE) return a.type == b.type;
  double x = value_number(a), y = value_number(b);
  return x == y || (isnan(x) && isnan(y));
}

static ValueText float_text(float number) {
  ValueText shown;
  if (!isfinite(number)) {
    snprintf(shown.text, sizeof shown.text, "%s",
             isnan(number) ? "nan"
             : number < 0  ? "-inf"
                           : "inf");
    return shown;
  }
  for (int digits = 1; digits <= 9; digits++) {
    snprintf(shown.text, sizeof shown.text, "%.*g", digits, (double)number);
    if (strtof(shown.text, NULL) == number) break;
  }
  // %g would write 100 as 1e+02.
  if (number == truncf(number) && fabsf(number) < 1e9F)
    snprintf(shown.text, sizeof shown.text, "%.0f", (double)number);
  return shown;
}

ValueText value_text(Value value) {
  if (value.type == VALUE_F32) return float_text(value.f);
  ValueText shown = {"null"};
  if (value.type == VALUE_I32) snprintf(shown.text, sizeof shown.text, "%d", value.i);
  return shown;
}
