// The one reader of numbers, for --input, --file, paste and drop.
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "trace/value.h"

enum { NUMBERS_MAX_BYTES = 256 << 20, NUMBERS_MAX_COUNT = 1 << 24 };

typedef enum { LINE_JUDGED, LINE_IS_DATA, LINE_IS_NOT_DATA } LineChoice;
typedef enum { DECIMAL_JUDGED, DECIMAL_POINT, DECIMAL_COMMA } DecimalMark;

// What the user has settled about a text that can be read in two ways.
typedef struct {
  LineChoice first_line, last_line;
  DecimalMark decimal;
} ReadingChoices;

typedef struct {
  ValueType type;      // VALUE_NONE: i32, unless the text has fractions.
  bool table;          // Keep rows, split by "/" or by lines; they may be ragged or empty.
  const char *column;  // Which of several columns, by name or from 1; NULL if not chosen.
  ReadingChoices chosen;
} NumbersFormat;

// All the values get one type. `*notice` says how something ambiguous was read, or is NULL.
bool numbers_read(Arena *arena, const char *text, size_t size, NumbersFormat format,
                  Numbers *numbers, const char **notice, Error *error);
// "3 1 7 0" or "1 2 / 3 4": reads back the same.
const char *numbers_text(Arena *arena, const Numbers *numbers);
