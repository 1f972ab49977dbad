// Decodes the text, and reads it as an array in brackets or as a sheet. One late fraction changes
// the type of every number, and one decimal comma the meaning of "1,000", so it may be read again.
#include "input/numbers.h"

#include <string.h>

#include "base/text.h"
#include "input/brackets.h"
#include "input/spreadsheet.h"

static bool read_once(NumbersReader *reading) {
  const char *array = brackets_find(reading->text);
  return array ? brackets_read(reading, array) : spreadsheet_read(reading);
}

static bool read_until_settled(NumbersReader *reading) {
  NumbersReader fresh = *reading;
  while (read_once(reading)) {
    if (!fresh.shown && reading->saw_ambiguous &&
        (reading->saw_decimal_comma || reading->saw_decimal_point))
      fresh.shown = reading->saw_decimal_comma ? DECIMAL_COMMA : DECIMAL_POINT;
    else if (reading->saw_fraction)
      fresh.format.type = VALUE_F32;
    else
      return !reading->too_large.begin || reading_refuse_too_large(reading, reading->too_large);
    *reading = fresh;
  }
  return false;
}

static Numbers numbers_of(Arena *arena, const NumbersReader *reading) {
  Numbers numbers = {.count = reading->values.count};
  numbers.values = ARENA_ARRAY(arena, Value, numbers.count);
  for (int i = 0; i < numbers.count; i++) numbers.values[i] = reading->values.items[i];
  if (!reading->format.table) return numbers;
  numbers.rows = reading->row_ends.count;
  numbers.row_starts = ARENA_ARRAY(arena, int, numbers.rows + 1);
  for (int i = 0; i < numbers.rows; i++) numbers.row_starts[i + 1] = reading->row_ends.items[i];
  return numbers;
}

static const char *joined_notices(Arena *arena, const NumbersReader *reading) {
  Text text = {.arena = arena};
  for (int kind = 0; kind < NOTICE_KIND_COUNT; kind++)
    if (reading->notices[kind])
      text_printf(&text, "%s%s", text.length ? "; " : "", reading->notices[kind]);
  return text.bytes;
}

bool numbers_read(Arena *arena, const char *text, size_t size, NumbersFormat format,
                  Numbers *numbers, const char **notice, Error *error) {
  *notice = NULL;
  if (size > NUMBERS_MAX_BYTES)
    return error_set(error, ERROR_INPUT, "the text is larger than the limit of %s bytes",
                     text_grouped(arena, NUMBERS_MAX_BYTES));
  NumbersReader reading = {.arena = arena_new(), .error = error, .format = format};
  bool read = document_decode(reading.arena, text, size, &reading.text, error) &&
              read_until_settled(&reading);
  if (read && !reading.values.count && !(format.table && reading.row_ends.count))
    read = error_set(error, ERROR_INPUT, "there are no numbers");
  if (read) {
    *numbers = numbers_of(arena, &reading);
    *notice = joined_notices(arena, &reading);
  }
  arena_free(reading.arena);
  return read;
}

const char *numbers_text(Arena *arena, const Numbers *numbers) {
  if (numbers->rows == 1 && !numbers->count) return "[]";
  Text text = {.arena = arena};
  int next_row = 1;
  for (int i = 0; i <= numbers->count; i++) {
    for (; next_row < numbers->rows && numbers->row_starts[next_row] == i; next_row++)
      text_append(&text, text.length ? " /" : "/");
    if (i == numbers->count) break;
    ValueText shown = value_text(numbers->values[i]);
    // A point keeps a whole f32 from reading back as an i32.
    char *exponent = strchr(shown.text, 'e');
    int digits = exponent ? (int)(exponent - shown.text) : (int)strlen(shown.text);
    bool needs_point = numbers->values[i].type == VALUE_F32 && !strpbrk(shown.text, ".n");
    text_printf(&text, "%s%.*s%s%s", text.length ? " " : "", digits, shown.text,
                needs_point ? ".0" : "", shown.text + digits);
  }
  return text_string(&text);
}
