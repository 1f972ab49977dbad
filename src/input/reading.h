// One pass over a text: the values, rows and notices gathered so far. brackets.c and spreadsheet.c
// find where the numbers are, and hand each piece to these functions.
#pragma once

#include "base/array.h"
#include "input/document.h"
#include "input/numbers.h"

// Each kind is told once, for its first case.
typedef enum {
  NOTICE_HEADING,
  NOTICE_LAYOUT,
  NOTICE_TOTAL,
  NOTICE_SEPARATOR,
  NOTICE_EMPTY,
  NOTICE_ROUNDED,
  NOTICE_KIND_COUNT
} NoticeKind;

typedef struct {
  Arena *arena;
  Error *error;
  Span text;
  NumbersFormat format;
  DecimalMark shown;  // By another number of the text, which settles "1,000" and "1.000".

  ARRAY(Value) values;
  IntArray row_ends;
  const char *notices[NOTICE_KIND_COUNT];
  // What a later number showed about earlier ones, and so calls for a second pass.
  bool saw_fraction, saw_decimal_comma, saw_decimal_point, saw_ambiguous;
  Span too_large;  // The first whole number that is no i32, when the type was left open.
} NumbersReader;

// One number, as C spells it.
bool reading_add_word(NumbersReader *reading, Span word);
// Numbers between blanks, commas and semicolons, and in a table "/" between rows. With
// `commas_separate`, "1,5" is not worth a notice.
bool reading_add_words(NumbersReader *reading, Span words, bool commas_separate);
// A spreadsheet's cell: one number in any local form, or failing that several words. `delimiter` is
// what stands between cells.
bool reading_add_cell(NumbersReader *reading, Span cell, char delimiter);
void reading_end_row(NumbersReader *reading);

// Both put `place`, quoted, before `predicate`.
bool reading_refuse(NumbersReader *reading, Span place, const char *predicate);
void reading_notice(NumbersReader *reading, NoticeKind kind, Span place, const char *predicate);
bool reading_refuse_too_large(NumbersReader *reading, Span place);
