// One number as it is written.
#pragma once

#include "input/document.h"

typedef struct {
  char text[128];  // As C spells it: "-1234.5".
  bool has_point;
  bool grouped;        // Its digits were in threes: "1,234.5", "1 234".
  bool decimal_comma;  // "1,5"
  bool ambiguous;      // One comma or point before exactly three digits: "1,000".
} Literal;

// "3", "+3", "-1.5", "1e3".
bool literal_read_plain(Span span, Literal *literal);
// Those, and what spreadsheets write. An ambiguous mark is a decimal one if `prefer_decimal`.
bool literal_read_local(Span span, bool prefer_decimal, Literal *literal);
// "nan", "-inf", "Infinity".
bool literal_is_not_finite(Span span);
