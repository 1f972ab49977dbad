// The names that a file gives to whole numbers, as `#define N (1 << 20)` and `int block = 256;` do.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/array.h"

typedef struct {
  const char *name;
  int64_t value;
  int start, end;  // The bytes of the text that spell the value.
} Constant;

typedef ARRAY(Constant) ConstantArray;

// In the text's order. A value, or the last choice of a `?:`, must be made of numbers alone.
// Variables of device code are left out.
ConstantArray constants_read(Arena *arena, const char *text);
// The text with these values in place of those that it spells. Every line stays where it is.
const char *constants_write(Arena *arena, const char *text, ConstantArray constants);
bool constants_have(ConstantArray constants, int64_t value);
