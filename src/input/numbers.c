#include "input/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/text.h"

bool numbers_read(Arena *arena, const char *text, size_t size, NumbersFormat format,
                  Numbers *numbers, const char **notice, Error *error) {
  while (size && strchr(" \t\r\n", text[size - 1])) size--;
  const char *at = arena_strndup(arena, text, size);
  ValueType type = format.type ? format.type : strchr(at, '.') ? VALUE_F32 : VALUE_I32;
  ARRAY(Value) values = {0};
  IntArray starts = {0};
  ARRAY_PUSH(arena, starts, 0);
  *notice = NULL;
  while (*(at += strspn(at, format.table ? " \t\r,;" : " \t\r\n,;"))) {
    if (format.table && strchr("/\n", *at)) {
      ARRAY_PUSH(arena, starts, values.count);
      at++;
      continue;
    }
    char *end;
    double number = strtod(at, &end);
    bool fits = type == VALUE_F32 || (number == trunc(number) && fabs(number + 0.5) < 0x1p31);
    if (end == at || !isfinite(number) || !fits)
      return error_set(error, ERROR_INPUT, "\"%.*s\" is not an %s", (int)strcspn(at, " \n"), at,
                       VALUE_TYPE_NAMES[type]);
    ARRAY_PUSH(arena, values, type == VALUE_F32 ? value_f32(number) : value_i32(number));
    at = end;
  }
  if (!values.count && starts.count == 1)
    return error_set(error, ERROR_INPUT, "there are no numbers");
  ARRAY_PUSH(arena, starts, values.count);
  *numbers = (Numbers){values.items, values.count, format.table ? starts.count - 1 : 0,
                       format.table ? starts.items : NULL};
  return true;
}

const char *numbers_text(Arena *arena, const Numbers *numbers) {
  Text text = {.arena = arena};
  int next_row = 1;
  for (int i = 0; i <= numbers->count; i++) {
    for (; next_row < numbers->rows && numbers->row_starts[next_row] == i; next_row++)
      text_append(&text, text.length ? " /" : "/");
    if (i < numbers->count)
      text_printf(&text, "%s%s", text.length ? " " : "", value_text(numbers->values[i]).text);
  }
  return text_string(&text);
}
